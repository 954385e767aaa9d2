// The files of the classic Bayesian networks, which are not ours to ship.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { build } from "./products.ts";

const folder = process.env["FORKWISE_NETWORKS"] ?? join(build, "../../shared/reference/networks");

/** If not, it says where to put them. */
export function hasClassics(): boolean {
  const isThere = existsSync(folder);
  if (!isThere) console.log("Set FORKWISE_NETWORKS to a folder of the bnlearn repository's BIF files.");
  return isThere;
}

export function unpack(name: string, scratch: string): string {
  const plain = join(folder, `${name}.bif`);
  if (existsSync(plain)) return plain;
  writeFileSync(join(scratch, `${name}.bif`), gunzipSync(readFileSync(`${plain}.gz`)));
  return join(scratch, `${name}.bif`);
}

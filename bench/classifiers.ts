// The reference tables for classifiers, which are not ours to ship, and our timer on them.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { build } from "./products.ts";

const folder = process.env["FORKWISE_TABLES"] ?? join(build, "../../shared/reference/classify");

export interface ReferenceSet {
  file: string;
  results: Record<string, { accuracy?: number } | undefined>;
}

/** By name. Says so if there are none. */
export function referenceSets(): Record<string, ReferenceSet> | undefined {
  const file = join(folder, "baselines.json");
  if (existsSync(file))
    return (JSON.parse(readFileSync(file, "utf8")) as { sets: Record<string, ReferenceSet> }).sets;
  console.log("Set FORKWISE_TABLES to a folder of the UCI tables, with the peers' baselines.json.");
  return undefined;
}

/** The path of the table as plain text. */
export function unpacked({ file }: ReferenceSet, scratch: string): string {
  if (!file.endsWith(".gz")) return join(folder, file);
  const plain = join(scratch, file.slice(0, -".gz".length));
  writeFileSync(plain, gunzipSync(readFileSync(join(folder, file))));
  return plain;
}

export interface Run {
  ms: number;
  accuracy: number;
  loss: number;
}

/** Runs classify_timer.cpp in a new process, once for each seed. */
export function runClassifier(
  file: string,
  method: string,
  { folds = 10, seeds = 1, missed = 1 } = {},
): Run[] {
  const command = [join(build, "wasm/forkwise-bench-classify.cjs"), file, folds, seeds, method, missed].map(
    String,
  );
  return JSON.parse(execFileSync(process.execPath, command, { encoding: "utf8" })) as Run[];
}

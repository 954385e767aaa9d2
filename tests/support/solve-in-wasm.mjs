// solve FILE [--evidence NODE=STATE]... --json, as the command line has it, but through the npm package.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { open } from "../../build/npm/index.js";

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { evidence: { type: "string", multiple: true, default: [] }, json: { type: "boolean" } },
});
const [, file] = positionals;
const evidence = Object.fromEntries(values.evidence.map((finding) => finding.split(/=(.*)/s, 2)));
console.log(JSON.stringify((await open(readFileSync(file), file)).solve({ evidence })));

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";

const program = join(import.meta.dirname, "../../build/native/forkwise");

/** Runs the command line. Gives `status`, `stdout` and `stderr`. */
export function forkwise(...args) {
  const result = spawnSync(program, args, { encoding: "utf8", maxBuffer: 2 ** 28 });
  assert.ifError(result.error);
  return result;
}

/** What a run prints, which must succeed without complaint. */
export function printed(...args) {
  const { status, stdout, stderr } = forkwise(...args);
  assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
  return stdout;
}

/** The `models` of `solve --json`. */
export function solved(...args) {
  return JSON.parse(printed("solve", ...args, "--json")).models;
}

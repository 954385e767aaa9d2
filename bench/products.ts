// The built forms of Forkwise that the benchmarks time.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type * as Package from "../wasm-bindings/index.ts";
import { median } from "./timing.ts";

export const build = join(import.meta.dirname, "../build");

export interface CoreTimes {
  /** Before any edit. */
  value: number;
  openMs: number;
  peakBytes: number;
  editMs: number;
}

/** Runs core_timer.cpp in a new process. The first half of the edits only warm it up. */
export function timeCore(file: string, edits: number): CoreTimes {
  const command = [join(build, "wasm/forkwise-bench.cjs"), file, String(2 * edits)];
  const printed = JSON.parse(execFileSync(process.execPath, command, { encoding: "utf8" })) as Omit<
    CoreTimes,
    "value" | "editMs"
  > & { value: number | null; editMs: (number | null)[] };
  const times = printed.editMs.filter((each) => each !== null);
  if (printed.value === null || times.length < 2 * edits) throw new Error(`${file} has problems.`);
  return { ...printed, value: printed.value, editMs: median(times.slice(edits)) };
}

export function solveWithCli(file: string): string {
  return execFileSync(join(build, "native/forkwise"), ["solve", file, "--json"], {
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
}

export async function loadPackage(): Promise<typeof Package> {
  return (await import(pathToFileURL(join(build, "npm/index.js")).href)) as typeof Package;
}

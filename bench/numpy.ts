// Runs a simulation that is written in NumPy, and holds ours to its answers.
import { execFileSync } from "node:child_process";
import { join } from "node:path";

import type { Simulation } from "../wasm-bindings/analyses.ts";
import { build } from "./products.ts";

interface NumPyRun {
  ms: number;
  draws_ms?: number;
  means: number[];
  evpi: number;
}

export function runNumPy(script: string, draws: number): NumPyRun {
  const python = join(build, "../.toolchain/bench/bin/python");
  return JSON.parse(
    execFileSync(python, ["-B", join(import.meta.dirname, script), String(draws)], { encoding: "utf8" }),
  ) as NumPyRun;
}

export function checkAgreement(ours: Simulation, theirs: NumPyRun, evpiTolerance: number): void {
  ours.options.forEach(({ name, mean, standard_error: error }, i) => {
    if (!(Math.abs(mean - (theirs.means[i] ?? NaN)) < 6 * (error ?? 0)))
      throw new Error(`NumPy disagrees about ${name}.`);
  });
  if (!(Math.abs((ours.evpi ?? NaN) / theirs.evpi - 1) < evpiTolerance))
    throw new Error("NumPy disagrees about the EVPI.");
}

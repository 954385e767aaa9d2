// Baum-Welch and Viterbi on a million steps of a made-up hidden Markov model, beside hmmlearn.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "./products.ts";
import { seeded } from "./random.ts";
import { beside, type Figure, type Suite } from "./suite.ts";
import { median } from "./timing.ts";

const steps = 1_000_000;
const kinds = 6;
const sizes = [3, 4, 7, 16, 40];
const runs = 3;

interface Case {
  start: number[];
  transitions: number[][];
  emissions: number[][];
  symbols: number[];
}

interface Found {
  baumWelch: number[];
  viterbi: number[];
  logLikelihood: number;
  reestimated: number[];
  pathLogProbability: number;
  path: number[];
}

/** Rows are from a flat Dirichlet distribution, but 0.8 of each state's chance goes to staying. */
function caseOf(states: number): Case {
  const whole = seeded(1 + (Date.now() % 2 ** 30));
  const uniform = (): number => whole(1, 2 ** 30 - 1) / 2 ** 30;
  const flat = (length: number): number[] => {
    const weights = Array.from({ length }, () => -Math.log(uniform()));
    const total = weights.reduce((sum, weight) => sum + weight);
    return weights.map((weight) => weight / total);
  };
  const draw = (chances: number[] = []): number => {
    let left = uniform();
    return Math.max(
      0,
      chances.findIndex((chance) => (left -= chance) < 0),
    );
  };
  const start = Array.from({ length: states }, () => 1 / states);
  const transitions = start.map((_, from) =>
    flat(states).map((chance, to) => 0.2 * chance + (from === to ? 0.8 : 0)),
  );
  const emissions = start.map(() => flat(kinds));
  let next = start;
  const symbols = Array.from({ length: steps }, () => {
    const state = draw(next);
    next = transitions[state] ?? [];
    return draw(emissions[state]);
  });
  return { start, transitions, emissions, symbols };
}

function logProbabilityOf(path: number[], { start, transitions, emissions, symbols }: Case): number {
  return symbols.reduce((sum, symbol, step) => {
    const state = path[step] ?? NaN;
    const moves = step === 0 ? start : transitions[path[step - 1] ?? NaN];
    return sum + Math.log((moves?.[state] ?? NaN) * (emissions[state]?.[symbol] ?? NaN));
  }, 0);
}

/** Paths can tie, so each is scored from the definition. */
function agree(ours: Found, peer: Found, given: Case): boolean {
  const near = (a: number, b: number): boolean => Math.abs(a / b - 1) < 1e-10;
  return (
    near(ours.logLikelihood, peer.logLikelihood) &&
    near(ours.pathLogProbability, peer.pathLogProbability) &&
    near(logProbabilityOf(ours.path, given), logProbabilityOf(peer.path, given)) &&
    peer.reestimated.every((chance, place) => Math.abs(chance - (ours.reestimated[place] ?? NaN)) < 1e-9)
  );
}

function compare(states: number, scratch: string): Figure[] {
  const given = caseOf(states);
  const file = join(scratch, "hidden.json");
  writeFileSync(file, JSON.stringify(given));
  const found = (program: string, script: string, count: number): Found =>
    JSON.parse(
      execFileSync(program, [script, file, String(count)], { encoding: "utf8", maxBuffer: 2 ** 26 }),
    ) as Found;
  const peer = found(
    join(build, "../.toolchain/bench/bin/python"),
    join(import.meta.dirname, "hmmlearn_timer.py"),
    runs,
  );
  // The first half of the runs only warm it up.
  const ours = found(process.execPath, join(build, "wasm/forkwise-bench-hidden.cjs"), 2 * runs);
  if (!agree(ours, peer, given)) throw new Error(`Forkwise and hmmlearn disagree on ${states} states.`);
  const figure = (what: string, work: "baumWelch" | "viterbi"): Figure =>
    beside(`${what}, ${states} states`, median(ours[work].slice(runs)), median(peer[work]), 2);
  return [figure("a Baum-Welch iteration", "baumWelch"), figure("Viterbi", "viterbi")];
}

export const hiddenSuite: Suite = {
  name: "hidden",
  about:
    "a hidden Markov model on a million steps as WebAssembly, beside native hmmlearn's faster implementation",
  run: (scratch) => sizes.flatMap((states) => compare(states, scratch)),
};

// Learning the classic networks back from freshly drawn records, beside pyAgrum and bnlearn.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { LearnedNetwork } from "../wasm-bindings/learned-network.ts";
import { hasClassics, unpack } from "./classic-networks.ts";
import { build } from "./products.ts";
import type { Figure, Suite } from "./suite.ts";
import { median } from "./timing.ts";

const samples = {
  asia: 5000,
  sachs: 2000,
  child: 5000,
  insurance: 10_000,
  water: 5000,
  alarm: 10_000,
  hailfinder: 20_000,
  hepar2: 5000,
  win95pts: 5000,
};

type Arcs = LearnedNetwork["arcs"];
interface Found {
  ms: number;
  arcs: Arcs;
}
type Peer = Record<"climb" | "tabu", Found>;

function printed(program: string, ...rest: string[]): unknown {
  return JSON.parse(execFileSync(program, rest, { encoding: "utf8" }));
}

/** The sum of n ln n over the counts of equal keys. */
function countsTerm(keys: string[]): number {
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return [...counts.values()].reduce((sum, count) => sum + count * Math.log(count), 0);
}

/** One function scores everyone's arcs, from the definition of BIC. */
function scorerOf(file: string): (arcs: Arcs) => number {
  const [names = [], ...rows] = readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  const sizes = names.map((_, column) => new Set(rows.map((row) => row[column])).size);
  const setScore = (columns: number[]): number =>
    countsTerm(rows.map((row) => columns.map((column) => row[column]).join())) -
    (columns.reduce((entries, column) => entries * (sizes[column] ?? NaN), 1) * Math.log(rows.length)) / 2;
  return (arcs) =>
    names.reduce((sum, name, column) => {
      const parents = arcs.filter(([, to]) => to === name).map(([from]) => names.indexOf(from));
      return sum + setScore([...parents, column]) - setScore(parents);
    }, 0);
}

/** The first half of the runs only warm it up. */
function timeOurs(target: "wasm" | "native", file: string, search: string): { ms: number } & LearnedNetwork {
  const runs = target === "wasm" ? 10 : 3;
  const rest = [file, search, String(2 * runs)];
  const { ms, learned } = (
    target === "wasm"
      ? printed(process.execPath, join(build, "wasm/forkwise-bench-learn.cjs"), ...rest)
      : printed(join(build, "native/forkwise-bench-learn"), ...rest)
  ) as { ms: number[]; learned: LearnedNetwork };
  return { ms: median(ms.slice(runs)), ...learned };
}

function compare(name: string, rows: number, scratch: string): { quality: object; figures: Figure[] } {
  const file = join(scratch, `${name}.csv`);
  // pyAgrum's reader of BIF refuses some of the states' names.
  const network = join(scratch, `${name}.bifxml`);
  execFileSync(join(build, "native/forkwise"), ["convert", unpack(name, scratch), network]);
  const agrum = printed(
    join(build, "../.toolchain/bench/bin/python"),
    join(import.meta.dirname, "pyagrum_learn_timer.py"),
    ...[network, String(rows), String(1 + (Date.now() % 2 ** 30)), file],
  ) as Peer & { truth: Arcs };
  const rscript = join(build, "../.toolchain/bnlearn/bin/Rscript");
  const peers = [agrum, printed(rscript, join(import.meta.dirname, "bnlearn_timer.R"), file) as Peer];
  const climb = timeOurs("wasm", file, "hill-climb");
  const auto = timeOurs("native", file, "auto");

  const score = scorerOf(file);
  for (const { arcs, bic } of [climb, auto]) {
    if (!(Math.abs(score(arcs) - bic) < 1e-3)) throw new Error(`Forkwise's BIC is wrong on ${name}.`);
  }
  const truth = score(agrum.truth);
  const best = Math.max(...peers.flatMap((peer) => [score(peer.climb.arcs), score(peer.tabu.arcs)]));
  const above = (bic: number): number => Math.round(bic - truth) || 0;
  const beside = (what: string, value: number, search: keyof Peer, times: number): Figure => {
    const peer = Math.min(...peers.map((each) => each[search].ms));
    const target = { most: peer / times, text: times === 1 ? "1" : `1/${times}` };
    return { what: `${what} on ${name}`, value, unit: "ms", peer, target };
  };
  return {
    quality: {
      name,
      rows,
      "best peer": above(best),
      "hill-climb": above(climb.bic),
      auto: above(auto.bic),
      target: auto.bic > Math.max(best, (best + truth) / 2) - 1e-3 ? "met" : "MISSED",
    },
    figures: [
      beside("hill-climb as WebAssembly", climb.ms, "climb", 2),
      beside("auto natively, beside tabu,", auto.ms, "tabu", 1),
    ],
  };
}

export const learnSuite: Suite = {
  name: "learn",
  about: "searching for a network's arcs, beside the faster of native pyAgrum and bnlearn",
  run(scratch) {
    if (!hasClassics()) return [];
    const results = Object.entries(samples).map(([name, rows]) => compare(name, rows, scratch));
    console.log(
      "BIC above the true network's. auto must match the best peer, and halve any gap that it leaves.",
    );
    console.table(results.map(({ quality }) => quality));
    return results.flatMap(({ figures }) => figures);
  },
};

// The classic Bayesian networks, beside pyAgrum.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Book, NetworkResult } from "../wasm-bindings/index.ts";
import { hasClassics, unpack } from "./classic-networks.ts";
import { build, loadPackage } from "./products.ts";
import { beside, type Figure, type Suite } from "./suite.ts";
import { median, timeAsync } from "./timing.ts";

const classics =
  "alarm insurance hailfinder hepar2 win95pts andes pigs water pathfinder mildew barley diabetes munin".split(
    " ",
  );
const hardest = ["munin1", "link"];

interface Case {
  evidence: Record<string, string>;
  ms: number;
  /** Each node's first state. */
  firsts: Record<string, number>;
}

/** With evidence that no one has seen before. */
function runTimer(file: string, ...rest: string[]): unknown {
  const python = join(build, "../.toolchain/bench/bin/python");
  const command = [join(import.meta.dirname, "pyagrum_timer.py"), file, String(Date.now()), ...rest];
  return JSON.parse(execFileSync(python, command, { encoding: "utf8", maxBuffer: 2 ** 28 }));
}

/** pyAgrum reads probabilities to single precision. */
function checkAgreement(book: Book, { evidence, firsts }: Case): void {
  const { posteriors } = book.solve({ evidence }).models[0] as NetworkResult;
  for (const [node, theirs] of Object.entries(firsts)) {
    if (!Object.values(posteriors[node] ?? {}).some((ours) => Math.abs(ours - theirs) < 1e-4))
      throw new Error(`pyAgrum disagrees about ${node}.`);
  }
}

/** Each call observes other nodes than the last did, so that nothing of an answer can be kept. */
function timeCases(book: Book, cases: Case[]): number[] {
  const rounds = cases.every(({ ms }) => ms < 20) ? 41 : 3;
  const times = cases.map((): number[] => []);
  for (let turn = 0; turn < rounds * cases.length; turn++) {
    const place = (5 * turn) % cases.length;
    const start = performance.now();
    book.solve({ evidence: cases[place]?.evidence });
    times[place]?.push(performance.now() - start);
  }
  return times.map(median);
}

const geometricMean = (values: number[]): number =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

async function classicFigures(scratch: string): Promise<Figure[]> {
  const { open } = await loadPackage();
  const solving: Figure[] = [];
  const opening: Figure[] = [];
  for (const name of classics) {
    const file = unpack(name, scratch);
    const peer = runTimer(file) as { openMs: number; cases: Case[] };
    const bytes = readFileSync(file);
    opening.push(
      beside(
        `Open ${name}`,
        await timeAsync(peer.openMs < 5 ? 50 : 3, () => open(bytes, file)),
        peer.openMs,
        2,
      ),
    );
    const book = await open(bytes, file);
    for (const each of peer.cases) checkAgreement(book, each);
    const ours = timeCases(book, peer.cases);
    solving.push(
      beside(
        `New evidence on ${name}`,
        geometricMean(ours),
        geometricMean(peer.cases.map(({ ms }) => ms)),
        2,
      ),
    );
  }
  const mean = beside(
    "  geometric mean",
    geometricMean(solving.map(({ value }) => value)),
    geometricMean(solving.map(({ peer }) => peer ?? NaN)),
    10,
  );
  return [...solving, mean, ...opening];
}

function hardFigures(name: string, scratch: string): Figure[] {
  const { ms, megabytes } = runTimer(unpack(name, scratch), join(build, "native/forkwise")) as {
    ms: number;
    megabytes: number;
  };
  return [
    {
      what: `Command line on ${name}, slowest case`,
      value: ms,
      unit: "ms",
      target: { most: 5000, text: "5 s" },
    },
    { what: "  peak memory", value: megabytes, unit: "MB", target: { most: 2000, text: "2 GB" } },
  ];
}

export const networkSuite: Suite = {
  name: "networks",
  about: "from evidence to every posterior through the JavaScript package, beside native pyAgrum",
  async run(scratch) {
    if (!hasClassics()) return [];
    return [...(await classicFigures(scratch)), ...hardest.flatMap((name) => hardFigures(name, scratch))];
  },
};

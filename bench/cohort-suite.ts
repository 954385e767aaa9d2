// Markov cohorts and links, beside NumPy.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { checkAgreement, runNumPy } from "./numpy.ts";
import { build, loadPackage } from "./products.ts";
import type { Figure, Suite } from "./suite.ts";
import { time, timeAsync } from "./timing.ts";

const draws = 100_000;
const example = (name: string): string => join(import.meta.dirname, `../public/examples/${name}.fw.json`);

async function sickSickerFigures(): Promise<Figure[]> {
  const file = example("sick-sicker");
  const book = await (await loadPackage()).open(readFileSync(file));
  const numPy = runNumPy("numpy_cohort.py", draws);
  checkAgreement(await book.simulate({ draws }), numPy, 0.05);
  const ours = await timeAsync(7, (seed) => book.simulate({ draws, seed }));
  const command = ["simulate", file, "--json", "--draws", String(draws), "--workers", "1"];
  return [
    {
      what: "Sick-Sicker, 100,000 draws, beside NumPy",
      value: ours,
      unit: "ms",
      peer: numPy.ms,
      target: { most: numPy.ms / 2, text: "1/2" },
    },
    { what: "  beside NumPy's draws and means alone", value: ours, unit: "ms", peer: numPy.draws_ms ?? NaN },
    {
      what: "  command line, start to exit",
      value: time(5, () => execFileSync(join(build, "native/forkwise"), command)),
      unit: "ms",
      peer: numPy.ms,
    },
    {
      what: "Sick-Sicker, solved after a change, as JSON",
      value: time(25, (run) => book.solve({ set: { c_A: 12_000 + run } })),
      unit: "ms",
    },
  ];
}

/** A ladder of states over a lifetime of months, whose chance of death changes in every cycle. */
function ladder(count: number): string {
  const states = Array.from({ length: count }, (_, from) => ({
    cost: 100 + from,
    transitions: Array.from({ length: count }, (__, to) =>
      to === count - 1 ? "dying" : to === from + 1 ? "p" : null,
    ),
  }));
  const parameters = [{ name: "dying", values: ["prob_from_rate(0.0001 * exp(cycle / 140), 1 / 12)"] }];
  const variables = [{ name: "p", value: 0.02, distribution: "beta(20, 980)" }];
  const model = { kind: "markov", cycles: 1200, parameters, states: [...states.slice(0, -1), {}] };
  return JSON.stringify({ forkwise: 1, variables, models: [model] });
}

async function otherFigures(): Promise<Figure[]> {
  const { open } = await loadPackage();
  const figures: Figure[] = [];
  for (const count of [10, 100]) {
    const book = await open(ladder(count));
    figures.push({
      what: `${count} states, 1,200 changing cycles: 1,000 draws`,
      value: await timeAsync(3, (seed) => book.simulate({ draws: 1000, seed })),
      unit: "ms",
    });
  }
  const clinic = await open(readFileSync(example("clinic")));
  return [
    ...figures,
    {
      what: "A tree, a network and a cohort, linked: every threshold",
      value: await timeAsync(5, () => clinic.sensitivity()),
      unit: "ms",
    },
    {
      what: "  100,000 draws",
      value: await timeAsync(5, (seed) => clinic.simulate({ draws, seed })),
      unit: "ms",
    },
  ];
}

export const cohortSuite: Suite = {
  name: "cohort",
  about: "Markov cohorts and linked models, through the JavaScript package, on one thread",
  run: async () => [...(await sickSickerFigures()), ...(await otherFigures())],
};

// Simulation and What if, beside NumPy and SilverDecisions.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { launchInputs, launchTree, launchWorkbook } from "./launch.ts";
import { checkAgreement, runNumPy } from "./numpy.ts";
import { build, loadPackage } from "./products.ts";
import { simulateInPeer } from "./silver-decisions.ts";
import type { Figure, Suite } from "./suite.ts";
import { time, timeAsync } from "./timing.ts";
import { irregularTree } from "./trees.ts";

const million = 1_000_000;

/** Of a new process that does nothing else. Its `maxRSS` would start from this process's size. */
function peakMegabytes(draws: number): number {
  const script = `const { open } = await import(${JSON.stringify(pathToFileURL(join(build, "npm/index.js")).href)});
    await (await open(process.argv[1])).simulate({ draws: ${draws} });
    const status = (await import("node:fs")).readFileSync("/proc/self/status", "utf8");
    console.log(parseInt(status.split("VmHWM:")[1]) / 1000);`;
  return Number(
    execFileSync(process.execPath, ["--input-type=module", "-e", script, launchWorkbook], {
      encoding: "utf8",
    }),
  );
}

async function launchFigures(scratch: string): Promise<Figure[]> {
  const book = await (await loadPackage()).open(launchWorkbook);
  const numPy = runNumPy("numpy_simulation.py", million);
  checkAgreement(await book.simulate({ draws: million }), numPy, 0.02);
  const one = await timeAsync(7, (seed) => book.simulate({ draws: million, seed }));
  const [alone, paired] = [
    await timeAsync(3, (seed) => book.simulate({ draws: 10 * million, seed })),
    await timeAsync(3, (seed) => book.simulate({ draws: 10 * million, seed, workers: 2 })),
  ];
  const peerDraws = 100;
  const peer = await simulateInPeer(launchTree, launchInputs, peerDraws);
  const file = join(scratch, "launch.fw.json");
  writeFileSync(file, launchWorkbook);
  const command = ["simulate", file, "--json", "--draws", "1e6", "--workers", "1"];
  const small = peakMegabytes(million);
  return [
    {
      what: "A million draws, one thread, beside NumPy",
      value: one,
      unit: "ms",
      peer: numPy.ms,
      target: { most: numPy.ms / 2, text: "1/2" },
    },
    {
      what: `  beside SilverDecisions, from its ${peerDraws} draws`,
      value: one,
      unit: "ms",
      peer: (peer * million) / peerDraws,
    },
    {
      what: "  command line, start to exit",
      value: time(5, () => execFileSync(join(build, "native/forkwise"), command)),
      unit: "ms",
      peer: numPy.ms,
    },
    {
      what: "Ten million on two workers, beside one",
      value: paired,
      unit: "ms",
      peer: alone,
      target: { most: alone / 1.8, text: "1/1.8" },
    },
    {
      what: "Peak memory at 100 million, beside a million",
      value: peakMegabytes(100 * million),
      unit: "MB",
      peer: small,
      target: { most: 1.25 * small, text: "within a quarter" },
    },
    {
      what: "Every threshold, and a 200 by 200 map, as JSON",
      value: await timeAsync(15, () => book.sensitivity({ map: ["p_high", "high"] })),
      unit: "ms",
    },
  ];
}

async function largeFigures(nodes: number): Promise<Figure[]> {
  const { root } = irregularTree(nodes, 11);
  const variables = [
    { name: "price", value: 12, low: 0, high: 40, distribution: "gamma(mean = 12, sd = 4)" },
    { name: "cost", value: 130, low: 0, high: 400, distribution: "pert(60, 120, 260)" },
    { name: "p", value: 0.25, low: 0, high: 0.4, distribution: "uniform(0.1, 0.4)" },
    { name: "fee", value: 5, low: -200, high: 200 },
  ];
  const book = await (
    await loadPackage()
  ).open(JSON.stringify({ forkwise: 1, variables, models: [{ kind: "tree", root }] }));
  const size = `${nodes.toLocaleString("en-US")} nodes`;
  return [
    {
      what: `${size}: every threshold of four variables`,
      value: await timeAsync(1, () => book.sensitivity()),
      unit: "ms",
    },
    {
      what: `${size}: 10,000 draws`,
      value: await timeAsync(1, (seed) => book.simulate({ draws: 10_000, seed })),
      unit: "ms",
    },
  ];
}

export const analysisSuite: Suite = {
  name: "analysis",
  about: "a 30-node tree with six uncertain inputs, and then large trees, through the JavaScript package",
  run: async (scratch) => [
    ...(await launchFigures(scratch)),
    ...(await largeFigures(10_000)),
    ...(await largeFigures(100_000)),
  ],
};

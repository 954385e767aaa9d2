// node bench/run.ts [SUITE...]: runs the named suites, or all. ./dev bench builds what they need.
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { accuracySuite } from "./accuracy-suite.ts";
import { analysisSuite } from "./analysis-suite.ts";
import { classifySuite } from "./classify-suite.ts";
import { cohortSuite } from "./cohort-suite.ts";
import { dataSuite } from "./data-suite.ts";
import { desktopSuite } from "./desktop-suite.ts";
import { hiddenSuite } from "./hidden-suite.ts";
import { largeSuite } from "./large-suite.ts";
import { learnSuite } from "./learn-suite.ts";
import { networkSuite } from "./network-suite.ts";
import { pageSuite } from "./page-suite.ts";
import type { Suite } from "./suite.ts";
import { tableOf } from "./table.ts";
import { treeSuite } from "./tree-suite.ts";

const suites: Suite[] = [
  treeSuite,
  largeSuite,
  analysisSuite,
  cohortSuite,
  networkSuite,
  dataSuite,
  learnSuite,
  classifySuite,
  accuracySuite,
  hiddenSuite,
  pageSuite,
  desktopSuite,
];

const known = suites.map((suite) => suite.name);
const names = process.argv.slice(2);
if (names.some((name) => !known.includes(name))) {
  console.error(`usage: ./dev bench [${known.join("] [")}]`);
  process.exit(2);
}

const machine = `${cpus().length} cores of ${cpus()[0]?.model ?? "an unknown processor"}`;
console.log(
  `${machine}, load ${loadavg()[0]?.toFixed(1) ?? "unknown"}, Node ${process.version}. Repeated times are medians.`,
);
for (const suite of suites.filter(({ name }) => names.length === 0 || names.includes(name))) {
  const scratch = mkdtempSync(join(tmpdir(), "forkwise-bench-"));
  try {
    console.log(`\n${suite.name}: ${suite.about}\n`);
    console.log(tableOf(await suite.run(scratch)));
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

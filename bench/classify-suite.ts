// The speed of classifiers, beside Weka and scikit-learn.
import { execFileSync } from "node:child_process";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { referenceSets, runClassifier, unpacked } from "./classifiers.ts";
import { build } from "./products.ts";
import { seeded } from "./random.ts";
import { beside, type Figure, type Suite } from "./suite.ts";

const weka = process.env["FORKWISE_WEKA"] ?? "/usr/share/java/weka.jar";
const common = "vote car credit-g soybean vehicle kr-vs-kp segment mushroom nursery letter".split(" ");
const contests = [
  { method: "naive-bayes", times: 2, names: common },
  { method: "tan", times: 2, names: common },
  { method: "c45", times: 2, names: common },
  { method: "nbtree", times: 10, names: "diabetes vote car credit-g mushroom vehicle".split(" ") },
];

/** The fastest of enough runs to warm up, as for the peers. */
function ours(file: string, method: string, peerMs: number, folds = 10): number {
  const seeds = Math.min(Math.max(Math.round(1500 / peerMs), statSync(file).size < 100_000 ? 8 : 4), 100);
  return Math.min(...runClassifier(file, method, { folds, seeds }).map(({ ms }) => ms));
}

function wekaFigures(
  { method, times, names }: (typeof contests)[number],
  fileOf: (name: string) => string,
): Figure[] {
  const command = [
    "-cp",
    weka,
    join(import.meta.dirname, "WekaTimer.java"),
    method,
    "700",
    ...names.map(fileOf),
  ];
  const peers = JSON.parse(execFileSync("java", command, { encoding: "utf8", stdio: "pipe" })) as number[];
  return names.map((name, place) => {
    const peer = peers[place] ?? NaN;
    return beside(`${method} on ${name}`, ours(fileOf(name), method, peer), peer, times);
  });
}

function ldaFigure(what: string, file: string, folds: number): Figure {
  const command = [join(import.meta.dirname, "sklearn_timer.py"), String(folds), file];
  const peer = Number(
    execFileSync(join(build, "../.toolchain/bench/bin/python"), command, { encoding: "utf8" }),
  );
  return beside(`lda on ${what}`, ours(file, "lda", peer, folds), peer, 2);
}

/** Three classes whose means differ a little in each of 20 numbers. */
function madeUpTable(rows: number, scratch: string): string {
  const whole = seeded(1);
  const random = (): number => whole(0, 9999) / 10_000;
  const means = ["a", "b", "c"].map((name) => ({
    name,
    centers: Array.from({ length: 20 }, () => random()),
  }));
  const lines = [
    "@relation made-up",
    ...Array.from({ length: 20 }, (_, i) => `@attribute x${i} numeric`),
    "@attribute class {a,b,c}",
    "@data",
  ];
  while (lines.length < rows) {
    for (const { name, centers } of means)
      lines.push(
        [...centers.map((center) => (center + random() + random() + random()).toFixed(4)), name].join(","),
      );
  }
  const file = join(scratch, "made-up.arff");
  writeFileSync(file, lines.join("\n"));
  return file;
}

export const classifySuite: Suite = {
  name: "classify",
  about:
    "the fastest ten-fold cross-validation as WebAssembly, beside warmed-up Weka, and scikit-learn for lda",
  run(scratch) {
    const sets = referenceSets();
    if (!sets) return [];
    const fileOf = (name: string): string => {
      const set = sets[name];
      if (!set) throw new Error(`There is no table named ${name}.`);
      return unpacked(set, scratch);
    };
    const large = madeUpTable(200_000, scratch);
    return [
      ...contests.flatMap((contest) => wekaFigures(contest, fileOf)),
      ...["diabetes", "vehicle", "segment", "letter"].map((name) => ldaFigure(name, fileOf(name), 10)),
      ldaFigure("200,000 made-up rows", large, 10),
      ldaFigure("the same, fitted and predicted once", large, 0),
    ];
  },
};

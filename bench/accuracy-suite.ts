// Every classifier on every reference table. It prints the table of docs/classifier-methods.md.
import { referenceSets, runClassifier, unpacked, type Run } from "./classifiers.ts";
import type { Suite } from "./suite.ts";

const methods = "naive-bayes tan c45 bayes-tree hybrid relabeled nbtree ttree lda qda boosted-lda auto".split(
  " ",
);
const namesakes: Record<string, string | undefined> = {
  "naive-bayes": "weka_NaiveBayes",
  tan: "weka_TAN",
  c45: "weka_J48",
  nbtree: "weka_NBTree",
  lda: "sklearn_LDA",
  qda: "sklearn_QDA",
};

interface Score {
  ours: number;
  peer: number | undefined;
}

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
const meanOf = (runs: Run[], key: keyof Run): number => mean(runs.map((run) => run[key]));
const percent = (share: number): string => (100 * share).toFixed(1);
const cellOf = ({ ours, peer }: Score): string =>
  percent(ours) + (peer === undefined ? "" : ` (${percent(peer)})`);
const lineOf = (cells: string[]): string => `| ${cells.join(" | ")} |`;

/** Over the tables on which the peer has a figure. */
function sharedMean(scores: Score[]): string {
  const shared = scores.flatMap(({ ours, peer }) => (peer === undefined ? [] : [{ ours, peer }]));
  if (shared.length === 0) return "";
  return cellOf({ ours: mean(shared.map(({ ours }) => ours)), peer: mean(shared.map(({ peer }) => peer)) });
}

export const accuracySuite: Suite = {
  name: "accuracy",
  about: "percent right in ten-fold cross-validation, with Weka's or scikit-learn's in brackets",
  run(scratch) {
    const sets = referenceSets();
    if (!sets) return [];
    const columns = methods.map((method) => ({ method, scores: [] as Score[] }));
    console.log(`${lineOf(["", ...methods])}\n|---${"|--:".repeat(methods.length)}|`);
    for (const [name, set] of Object.entries(sets)) {
      const file = unpacked(set, scratch);
      const cells = columns.map(({ method, scores }) => {
        const score = {
          ours: meanOf(runClassifier(file, method), "accuracy"),
          peer: set.results[namesakes[method] ?? ""]?.accuracy,
        };
        scores.push(score);
        return cellOf(score);
      });
      console.log(lineOf([name, ...cells]));
    }
    console.log(
      lineOf(["**Mean**", ...columns.map(({ scores }) => percent(mean(scores.map(({ ours }) => ours))))]),
    );
    console.log(
      lineOf(["Mean where the peer ran", ...columns.map(({ scores }) => sharedMean(scores))]) + "\n",
    );

    const credit = sets["credit-g"];
    if (!credit) return [];
    return ["naive-bayes", "auto"].map((method) => ({
      what: `Cost of ${method} on credit-g at 5 to 1, over ten seeds`,
      value: meanOf(runClassifier(unpacked(credit, scratch), method, { seeds: 10, missed: 5 }), "loss"),
      unit: "a row",
      target: { most: 0.53, text: "0.53" },
    }));
  },
};

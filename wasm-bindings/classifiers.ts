// The JSON that core/api/classifier_json.cpp writes.
import type { Best } from "./results.js";

export type ClassMethod =
  | "naive-bayes"
  | "tan"
  | "c45"
  | "bayes-tree"
  | "hybrid"
  | "nbtree"
  | "ttree"
  | "lda"
  | "qda"
  | "boosted-lda";

export interface Thresholds {
  /** The first of `thresholds`. Null if there is none. */
  threshold: number | null;
  /** The share of cases on the wrong side, by the curves. */
  error: number | null;
  loss: number;
  /** False if the values do not fall into two groups. */
  separates: boolean;
  column?: string;
  channel?: "red" | "green" | "blue";
  thresholds: { at: number; below: string; above: string }[];
  curves: { name: string; prior: number; mean: number; deviation: number }[];
  channels?: { name: string; error: number | null; separates: boolean }[];
}

/** The decision on the case that `evidence` gives. A cut-off also has its thresholds. */
export interface ClassifierResult extends Best, Partial<Thresholds> {
  kind: "classifier";
  name: string;
  /** The least expected loss. */
  value: number;
  options: { name: string; value: number }[];
  /** The likeliest class. */
  prediction: string;
  posterior: Record<string, number>;
  /** What each value does to the odds of the likeliest class. */
  reasons: { name: string; odds_ratio: number }[];
  method?: ClassMethod;
  accuracy?: number;
}

/** By cross-validation. Each matrix has a row for each true class. */
export interface Scores {
  accuracy: number;
  /** For one row, acting at least risk. */
  loss: number;
  standard_error: number;
  roc_area: number;
  /** By the likeliest class. */
  confusion: number[][];
  /** By the action of least risk. */
  decisions: number[][];
}

export interface LearnedClassifier extends Scores {
  target: string;
  /** The one that was fitted. */
  method: ClassMethod;
  rows: number;
  classes: string[];
  actions: string[];
  left_out: string[];
  /** Of the best action to take in every case. */
  blind_loss: number;
  methods: (Scores & { name: ClassMethod | "auto" })[];
}

export interface Prediction {
  prediction: string;
  decision: string;
  risk: number;
  posterior: Record<string, number>;
  /** If the row has a label that the data never had, or a number far outside them. */
  warning?: string;
}

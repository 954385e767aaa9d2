// The JSON that core/api/sensitivity.cpp and simulation_json.cpp write.
import type { Option } from "./results.js";

export interface Threshold {
  at: number;
  /** Where the decision is faced. */
  decision: string;
  kind:
    "action" | "action_without_information" | "information" | "later_choice" | "top_risk" | "likeliest_state";
  /** The best option just below it. */
  below: string;
  above: string;
}

export interface SweptInput {
  name: string;
  value: number;
  low: number;
  high: number;
  range: "typed" | "percentiles" | "assumed";
  /** Null where the model is invalid. */
  value_at_low: number | null;
  value_at_high: number | null;
  /** From the least value within the range to the greatest. */
  swing: number;
  thresholds: Threshold[];
}

/** With every choice free, that of information too. */
export interface Standing {
  value: number;
  best: string | null;
  options: Option[];
}

export interface Study {
  evpi: number;
  /** These three are null while measurements are free. */
  best_size: number | null;
  evsi: number | null;
  net_gain: number | null;
  sizes: number[];
  net_gains: number[];
}

export interface Sensitivity extends Standing {
  model: string;
  /** Which inputs matter, as a sentence. */
  summary: string;
  variables: SweptInput[];
  numbers: SweptInput[];
  scenarios: ({ name: string } & (Standing | { reason: string }))[];
  dominance: { name: string; dominated_by: string; order: 1 | 2 }[];
  studies: ({ name: string } & (Study | { reason: string }))[];
  /** 200 rows from the low end of `up`, each of 200 places in `options`; null where the model is invalid. */
  map?: { across: string; up: string; best: (number | null)[][] };
}

export interface SimulatedOption {
  name: string;
  /** Under a utility, the certainty equivalent of the mean utility. */
  mean: number;
  standard_error: number | null;
  standard_deviation: number | null;
  /** Null for a register's totals. */
  probability_best: number | null;
  min: number;
  max: number;
  percentiles: Record<`p${1 | 5 | 10 | 25 | 50 | 75 | 80 | 90 | 95 | 99}`, number>;
  /** These two are there if the model has effects. */
  cost?: number;
  effect?: number;
  /** Each risk's part in a register's total. */
  parts?: { name: string; mean: number; share: number; of_p80: number }[];
}

export interface Simulation {
  model: string;
  seed: number;
  draws: number;
  invalid_draws: number;
  invalid: { count: number; place: string; cause: string }[];
  best: string | null;
  options: SimulatedOption[];
  evpi: number | null;
  evppi: Record<string, number | null>;
  variance_share: Record<string, number | null>;
  groups: { variables: string[]; evppi: number | null }[];
  evppi_is_lower_bound: boolean;
  /** The later choices that the best option leads to. */
  policy: { decision: string; best: string }[];
  acceptability: { willingness_to_pay: number; probability_best: number[] }[];
}

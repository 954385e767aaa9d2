// The JSON that core/api/result_json.cpp writes.
import type { ClassifierResult } from "./classifiers.js";
import type { MarkovResult } from "./markov.js";
import type { NetworkResult } from "./networks.js";

export interface Solution {
  models: ModelResult[];
}

export type ModelResult =
  TableResult | TreeResult | RisksResult | NetworkResult | ClassifierResult | MarkovResult;

/** One number for each state, by its name. */
export type ByState = Record<string, number>;

export interface Best {
  /** The first of any ties; null where there is nothing to choose. */
  best: string | null;
  /** Empty, unless several share the first place. */
  ties: string[];
}

export interface Strategy {
  name: string;
  cost: number;
  effect: number;
  status: "frontier" | "dominated" | "extended_dominated";
  /** The option before it on the frontier, or the one that dominates it. */
  against: string | null;
  icer: number | null;
}

export interface Preferences {
  /** Under a utility. */
  risk_premiums?: {
    name: string;
    expected_value: number;
    certainty_equivalent: number;
    risk_premium: number;
  }[];
  /** If the model has effects: by rising cost. */
  cost_effectiveness?: Strategy[];
}

export type Criterion = "maximin" | "maximax" | "minimax_regret" | "laplace" | "hurwicz";

export interface TableCriteria {
  kind: "table";
  name: string;
  /** The action that each criterion picks. */
  criteria: Record<Criterion, string>;
  criteria_ties: Partial<Record<Criterion, string[]>>;
}

export interface TableDecision extends Best, Preferences {
  /** The best action's expected payoff, without any experiment. */
  value: number;
  /** The best action's expected regret. */
  bayes_risk: number;
  evpi: number;
  options: TableOption[];
  experiments: Experiment[];
  /** Null if none is worth more than it costs. */
  best_experiment: string | null;
  /** Purchases that tie for the best; null is to buy nothing. */
  experiment_ties: (string | null)[];
  /** If a second experiment is allowed: one for each that could come first. */
  sequences?: Sequence[];
}

/** A table without probabilities has only its criteria. Test `value !== undefined` to get at the rest. */
export type TableResult = TableCriteria & (TableDecision | { [Key in keyof TableDecision]?: undefined });

export interface Option {
  name: string;
  value: number;
}

export interface TableOption extends Option {
  bayes_risk: number;
  regret: ByState;
}

export interface Sequence {
  first: string;
  value: number;
  net_gain: number;
  best: boolean;
  /** `then` is the experiment to buy next, or null to act. */
  outcomes: { name: string; then: string | null; gain: number }[];
}

export interface Experiment {
  name: string;
  cost: number;
  /** Of the best rule. */
  bayes_risk: number;
  evsi: number;
  /** EVSI less the cost. */
  net_gain: number;
  /** EVSI over EVPI; null if EVPI is 0. */
  efficiency: number | null;
  /** The best rule's expected payoff, after the cost. */
  value: number;
  buy: boolean;
  outcomes: Outcome[];
  /** These three are there for a sample of trials. The last starts from 0 trials. */
  trials?: number;
  best_trials?: number;
  net_gain_by_trials?: number[];
  /** Empty if there are more than 100. */
  rules: DecisionRule[];
}

/** `posterior`, `best` and `value` are null for an outcome that cannot happen. */
export interface Outcome extends Best {
  name: string;
  probability: number;
  posterior: ByState | null;
  value: number | null;
}

export interface DecisionRule {
  /** One for each outcome. */
  actions: string[];
  risk: ByState;
  bayes_risk: number;
}

export interface TreeResult extends Best, Preferences {
  kind: "tree";
  name: string;
  value: number;
  /** The value with no branch forced, if one is. */
  free_value?: number;
  /** Empty unless the root is a decision. */
  options: Option[];
  policy: PolicyStep[];
  /** By rising payoff. */
  risk_profile: { payoff: number; probability: number }[];
  information: EventValue[];
}

export interface PolicyStep extends Best {
  /** The path to the decision. */
  decision: string;
  /** Of getting there. */
  probability: number;
  value: number;
}

export interface EventValue {
  name: string;
  evpi: number | null;
  /** Why `evpi` is null. */
  reason?: string;
}

export type Tier = "low" | "medium" | "high";

export interface RisksResult {
  kind: "risks";
  name: string;
  /** Worst first, across all groups. */
  ranking: RankedRisk[];
  groups: { name: string; probability: number }[];
  expected_cost?: number;
  expected_delay?: number;
  /** If any response has a price. */
  mitigations?: { buy: string[]; price: number; net_gain: number; proven: boolean };
}

/** `share`, `score` and `posterior` are null in a group where nothing can happen. */
export interface RankedRisk {
  /** From 1; ties share a rank. */
  rank: number;
  name: string;
  group: string;
  /** Probability × likelihood × severity. */
  overall: number;
  tier: Tier;
  share: number | null;
  score: number | null;
  posterior: number | null;
  exposure: number;
  exposure_rank: number;
  expected_cost?: number;
  expected_delay?: number;
  /** These two are there if the register rates its risks after a response. */
  overall_after?: number;
  tier_after?: Tier;
}

// The JSON that core/api/markov_json.cpp writes. Lists by state follow the order of `states`.
import type { Best, Preferences } from "./results.js";

export interface MarkovResult extends Best, Preferences {
  kind: "markov";
  name: string;
  /** The best strategy's net benefit or cost; without costs and effects, its number in the watched state. */
  value: number;
  states: string[];
  options: MarkovStrategy[];
  /** These two are there if the model is hidden. */
  symbols?: string[];
  sequences?: (SequenceReading | ImpossibleSequence)[];
}

export interface MarkovStrategy {
  name: string;
  value: number;
  /** Discounted, for the whole cohort. */
  cost: number;
  effect: number;
  /** Cycles for each member, not discounted. */
  time_in_state: number[];
  /** After 0, 1, 2 … cycles: the number in each state. */
  trace: number[][];
  /** Discounted, by cycle. The first is what is paid at the start. */
  costs: number[];
  effects: number[];
  /** Null if the transitions change with time. */
  long_run: LongRun | null;
}

export interface LongRun {
  /** False if the shares go round for ever. */
  has_limit: boolean;
  /** Each state's share of all time, from the cohort's start. */
  average: number[];
  /** The sets of states that are never left. */
  classes: { states: string[]; period: number; stationary: number[] }[];
  /** By state and class. */
  ends_in: number[][];
  cycles_to_absorption: number[];
  /** The expected cycles in each state before absorption, from the cohort's start. */
  visits: number[];
}

export interface SequenceReading {
  log_likelihood: number;
  /** Viterbi's. */
  path: string[];
  path_log_probability: number;
  /** By step and state. */
  filtered: number[][];
  smoothed: number[][];
  /** For each of the next five steps. */
  next_states: number[][];
  next_symbols: number[][];
}

export interface ImpossibleSequence {
  /** From 1: the first step that cannot occur. */
  impossible_at: number;
}

// What records over time give: forecasts, hidden Markov models, and the states behind their symbols.

export type ChainMethod = "fixed" | "adaptive";
export type StepUnit =
  "second" | "minute" | "hour" | "day" | "weekday" | "week" | "month" | "quarter" | "year";

/** By the name of the row, and then by that of the column. */
export type NamedMatrix = Record<string, Record<string, number>>;

/** How the records were read. */
export interface Panel {
  layout: "long" | "wide";
  columns: Record<"unit" | "time" | "state", string | null>;
  units: number;
  /** How many there are from `first` to `last`, counting those at which no unit is seen. */
  times: number;
  first: string;
  last: string;
  step: { count: number; unit: StepUnit | "number" };
}

/** Its lists of counts have a row for each of `forecast_times`, and a column for each of `states`. */
export interface MethodForecast {
  name: ChainMethod;
  /** The age, in steps, at which a move counts half. Null where all count alike. */
  half_life: number | null;
  /** From, to. */
  matrix: NamedMatrix;
  /** The counts behind it, each by its weight. */
  moves: NamedMatrix;
  forecast: number[][];
  low: number[][];
  high: number[][];
}

/** What becomes of the units that are seen at `origin`. */
export interface Outlook<Method = MethodForecast> {
  origin: string;
  /** At the origin, by state. */
  counts: number[];
  forecast_times: string[];
  methods: [fixed: Method, adaptive: Method];
}

export interface TriedForecast extends MethodForecast {
  /** The mean absolute error of the counts. Null if nothing was held out. */
  error: number | null;
  /** The share of the actual counts that lie from `low` to `high`. */
  coverage: number | null;
}

export interface Forecast extends Panel, Outlook<TriedForecast> {
  states: string[];
  gaps: number;
  /** Of the intervals. */
  level: number;
  no_change: { error: number | null; forecast: number[][] };
  actual: number[][];
  best: ChainMethod | "no_change" | null;
  /** Past the last time, from all the records. `method` is that of the book. */
  future: Outlook & { method: ChainMethod };
  remarks: string[];
}

export interface LearnedHidden extends Panel {
  states: string[];
  symbols: string[];
  log_likelihood: number;
  /** Higher is better. */
  bic: number;
  iterations: number;
  converged: boolean;
  /** The log likelihood of each random start when it was left. */
  restarts: (number | null)[];
  start: Record<string, number>;
  transitions: NamedMatrix;
  emissions: NamedMatrix;
}

export interface HiddenPrediction {
  unit: string;
  time: string;
  /** The state on the likeliest path through the unit's whole sequence. */
  prediction: string;
  /** By state, given the unit's symbols so far. */
  filtered: Record<string, number>;
  /** Given all of them. */
  smoothed: Record<string, number>;
}

export interface Decoding {
  log_likelihood: number;
  /** Of the likeliest paths and the symbols together. */
  path_log_probability: number;
  /** For each row, or each cell of a wide table. A row without a unit or a time has none. */
  predictions: (HiddenPrediction | { prediction: null })[];
}

import type { Book, Content } from "./book.js";
import type { ClassMethod, LearnedClassifier, Prediction, Thresholds } from "./classifiers.js";
import type { ChainMethod, Decoding, Forecast, LearnedHidden, StepUnit } from "./forecasts.js";
import type { LearnedNetwork } from "./learned-network.js";
import type { Signal, SolveOptions } from "./options.js";

export type ColumnType = "number" | "category" | "ignore";

export interface WorkOptions {
  signal?: Signal | undefined;
  /** From 0 to 1. */
  onProgress?: ((fraction: number) => void) | undefined;
}

export interface DataOptions extends WorkOptions {
  /** Such as `windows-1252`. UTF-8, if left out. */
  encoding?: string | undefined;
  /** For a file that leaves it in doubt. */
  decimal?: "point" | "comma" | undefined;
  /** Whether the first row names the columns. A guess, if left out. */
  header?: boolean | undefined;
  /** Of an .xlsx file. */
  sheet?: string | undefined;
  /** By column, in place of the guess. */
  types?: Readonly<Record<string, ColumnType>> | undefined;
}

export interface LearnOptions extends WorkOptions {
  /** Whether the book holds the rows too. */
  keepRows?: boolean | undefined;
}

export interface StakeOptions extends LearnOptions {
  /** By true class: the loss of any mistake, or of each action. Otherwise every mistake loses 1. */
  losses?: Readonly<Record<string, number | Readonly<Record<string, number>>>> | undefined;
  /** By class, in place of its share of the data. */
  priors?: Readonly<Record<string, number>> | undefined;
  /** Adds the action of not deciding, at this loss. */
  undecided?: number | undefined;
}

export interface ClassifierOptions extends StakeOptions {
  /** The last column, if left out. */
  target?: string | undefined;
  method?: ClassMethod | "auto" | undefined;
  /** Try every method. */
  compare?: boolean | undefined;
  folds?: number | undefined;
  seed?: number | undefined;
}

export interface CutoffOptions extends StakeOptions {
  column?: string | undefined;
  /** The column that labels the two groups, if any does. */
  target?: string | undefined;
  /** The column of counts, if the file is a histogram. */
  counts?: string | undefined;
}

export type Arc = readonly [from: string, to: string];

export interface NetworkOptions extends LearnOptions {
  /** `auto` if left out, or `given` if there is a `start`. */
  method?: "auto" | "hill-climb" | "mi-mdl" | "given" | undefined;
  score?: "bic" | "bdeu" | undefined;
  /** A network whose arcs to keep, and whose tables are the prior. */
  start?: Book | undefined;
  /** How many rows the prior is worth. */
  priorRows?: number | undefined;
  require?: readonly Arc[] | undefined;
  forbid?: readonly Arc[] | undefined;
  /** The number of states of each node that no column records. */
  hidden?: Readonly<Record<string, number>> | undefined;
  maxParents?: number | undefined;
  /** The most ranges that a column of numbers is cut into. */
  bins?: number | undefined;
  /** Resamples, for the confidence in each arc. */
  bootstrap?: number | undefined;
  seed?: number | undefined;
}

/** How to read records over time. Whatever is left out is guessed. */
export interface PanelOptions {
  /** A row for each unit and time, or a column for each time. */
  layout?: "long" | "wide" | undefined;
  /** A column. Null for a single sequence, or for a wide table without one. */
  unit?: string | null | undefined;
  /** A column. Null if each unit's rows are in order. */
  time?: string | null | undefined;
  dates?: "day-first" | "month-first" | undefined;
  /** With it, a unit's last state within a step counts. */
  step?: number | StepUnit | undefined;
}

export interface SymbolOptions extends PanelOptions {
  /** The column of what is seen. */
  symbol?: string | undefined;
}

export interface FitOptions extends LearnOptions {
  /** Adds the `report` in this format. HTML and SVG have the charts. */
  report?: "text" | "html" | "svg" | "csv" | undefined;
}

export interface ForecastOptions extends PanelOptions, FitOptions {
  /** The column of states. */
  state?: string | undefined;
  /** The share of the times to learn from: 0.8, if left out. The rest try the forecast. */
  train?: number | undefined;
  /** Steps past the last time: 10, if left out. */
  ahead?: number | undefined;
  /** For the book. `auto` takes whichever did better. */
  method?: ChainMethod | "auto" | undefined;
}

export interface HiddenOptions extends SymbolOptions, FitOptions {
  /** How many are hidden: 2, if left out. */
  states?: number | undefined;
  restarts?: number | undefined;
  /** The most of Baum-Welch. */
  iterations?: number | undefined;
  /** A hidden Markov model to start from, in place of `states` and `restarts`. */
  start?: Book | undefined;
  seed?: number | undefined;
}

export type PredictOptions = WorkOptions & Pick<SolveOptions, "model" | "set" | "scenario">;

/** A file of records, or an image. Its work is done on another thread, one call after another. */
export interface Data {
  readonly rows: number;
  /** On what the reader left out or changed. */
  readonly notes: string[];
  readonly sheets: string[];
  readonly columns: {
    name: string;
    type: ColumnType;
    identifier: boolean;
    missing: number;
    distinct: number;
  }[];

  /** Each gives what the command line prints with `--json`, and the model as a book. */
  learnClassifier(options?: ClassifierOptions): Promise<LearnedClassifier & { book: Book }>;
  learnNetwork(options?: NetworkOptions): Promise<LearnedNetwork & { book: Book }>;
  cutoff(options?: CutoffOptions): Promise<Thresholds & { accuracy?: number; book: Book }>;
  forecast(options?: ForecastOptions): Promise<Forecast & { book: Book; report?: string }>;
  learnHidden(options?: HiddenOptions): Promise<LearnedHidden & { book: Book; report?: string }>;

  /** With a classifier: one for each row. */
  predict(book: Book, options?: PredictOptions): Promise<Prediction[]>;
  /** With a hidden Markov model: the states behind the symbols. */
  decode(book: Book, options?: PredictOptions & SymbolOptions): Promise<Decoding>;
  /** Either of those as a file: CSV, or .xlsx. For an image, its mask as PNG. */
  score(
    book: Book,
    options?: PredictOptions & SymbolOptions & { format?: "csv" | "xlsx" | undefined },
  ): Promise<Uint8Array>;
}

/** A Blob or a File will do too, and is then read only by the thread that does the work. */
export type OpenData = (
  content: Content | { readonly size: number; arrayBuffer(): Promise<ArrayBuffer> },
  name?: string,
  options?: DataOptions,
) => Promise<Data>;

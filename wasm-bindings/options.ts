import type { Simulation } from "./analyses.js";
import type { Method } from "./networks.js";

export type Format = "text" | "html" | "svg" | "csv" | "xlsx";

/** `answer` is what `forkwise solve` prints. `summary` is one page. `everything` adds model and working. */
export type Scope = "answer" | "summary" | "everything";

/** An AbortSignal, described here so that these types need neither the DOM's nor Node's. */
export interface Signal {
  throwIfAborted(): void;
}

export interface SolveOptions {
  /** Numbers or formulas to use in place of variables' values, for this call only. */
  set?: Readonly<Record<string, number | string>> | undefined;
  /** The name of the one model to work on. All, if left out. */
  model?: string | undefined;
  /** A saved scenario whose values to start from. */
  scenario?: string | undefined;
  /**
   * Findings on a network's nodes, besides those saved with it: the state that was seen, or a likelihood for each
   * state, or null to take a saved finding back. Also the values of a classifier's case.
   */
  evidence?: Readonly<Record<string, string | number | readonly number[] | null>> | undefined;
  /** The node that explanations, sensitivity and simulation are about. */
  target?: string | undefined;
  /** Its first, if left out. */
  targetState?: string | undefined;
  /** All but `exact` give estimates. */
  method?: Method | undefined;
  /** The draws that `sampling` takes. */
  samples?: number | undefined;
  /** Also find the most probable explanation, what drove the target, and what to observe next. */
  explain?: boolean | undefined;
}

export interface SaveOptions extends SolveOptions {
  /** `workbook`, if left out. The others hold one network. */
  format?: "workbook" | "bif" | "bifxml" | "xdsl" | "net" | undefined;
}

export interface ReportOptions extends SolveOptions {
  /** `text`, if left out. */
  format?: Exclude<Format, "xlsx"> | undefined;
  /** `everything`, if left out. */
  scope?: Scope | undefined;
}

/** It works on the first model, unless `model` names another. */
export interface SensitivityOptions extends SolveOptions {
  /** Vary every number that is typed into the model too. */
  numbers?: boolean | undefined;
  /** How far to vary an input that has no range, as a share of its value. 0.2, if left out. */
  spread?: number | undefined;
  /** Two inputs to map the best option over. */
  map?: readonly [string, string] | undefined;
  signal?: Signal | undefined;
}

export interface Progress {
  /** Draws. It starts again from 0 if all the draws favor other later choices than the first few did. */
  done: number;
  total: number;
  /** The result of the draws so far. Call it only within `onProgress`. */
  soFar: () => Simulation;
}

/** It works on the first model, unless `model` names another. */
export interface SimulateOptions extends SolveOptions {
  /** 100,000, if left out. */
  draws?: number | undefined;
  /** 1, if left out. */
  seed?: number | undefined;
  /** Threads to use. With 1, the default, it runs on the caller's own, in short steps. */
  workers?: number | undefined;
  /** Variables whose worth is wanted together. */
  groups?: readonly (readonly string[])[] | undefined;
  signal?: Signal | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
}

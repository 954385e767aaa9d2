export type Format = "text" | "html" | "svg" | "csv";

/** `answer` is what `forkwise solve` prints. `summary` is one page. `everything` adds model and working. */
export type Scope = "answer" | "summary" | "everything";

export interface SolveOptions {
  /** Numbers or formulas to use in place of variables' values, for this call only. */
  set?: Readonly<Record<string, number | string>> | undefined;
  /** The name of the one model to work on. All, if left out. */
  model?: string | undefined;
}

export interface ReportOptions extends SolveOptions {
  /** `text`, if left out. */
  format?: Format | undefined;
  /** `everything`, if left out. */
  scope?: Scope | undefined;
}

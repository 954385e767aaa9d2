import type { ReportOptions, SolveOptions } from "./options.js";
import type { Solution } from "./results.js";

/** An open file. It keeps its compiled models between calls, and needs no freeing. */
export interface Book {
  /**
   * What `forkwise solve --json` prints.
   * @throws ForkwiseError if a model has a problem or an option is wrong.
   */
  solve(options?: SolveOptions): Solution;

  /**
   * What `forkwise report` writes.
   * @throws ForkwiseError if a model has a problem or an option is wrong.
   */
  report(options?: ReportOptions): string;
}

export type Content = string | Uint8Array | ArrayBuffer;

export type Open = (content: Content, name?: string) => Promise<Book>;

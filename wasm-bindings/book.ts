import type { Sensitivity, Simulation } from "./analyses.js";
import type {
  ReportOptions,
  SaveOptions,
  SensitivityOptions,
  SimulateOptions,
  SolveOptions,
} from "./options.js";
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
  report(options: Omit<ReportOptions, "format"> & { format: "xlsx" }): Uint8Array;

  /** The text of a `.fw.json` file or of a network's file, as `forkwise convert` writes it. */
  save(options?: SaveOptions): string;

  /** What `forkwise sensitivity --json` prints. Rejects with a ForkwiseError, or the signal's reason. */
  sensitivity(options?: SensitivityOptions): Promise<Sensitivity>;

  /** What `forkwise simulate --json` prints. Rejects with a ForkwiseError, or the signal's reason. */
  simulate(options?: SimulateOptions): Promise<Simulation>;
}

export type Content = string | Uint8Array | ArrayBuffer;

export type Open = (content: Content, name?: string) => Promise<Book>;

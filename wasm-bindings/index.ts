// The entry point for Node and for pages without a bundler. It reads engine.wasm from beside itself.
import { openers } from "./opener.js";

export type * from "./analyses.js";
export type { Book, Content } from "./book.js";
export type * from "./classifiers.js";
export type * from "./data.js";
export { ForkwiseError } from "./error.js";
export type * from "./learned-network.js";
export type * from "./markov.js";
export type * from "./networks.js";
export type * from "./options.js";
export type * from "./results.js";

async function readEngine(): Promise<Uint8Array> {
  const url = new URL("engine.wasm", import.meta.url);
  if (url.protocol === "file:") return (await import("node:fs/promises")).readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`Forkwise could not load ${url.href}: status ${response.status}.`);
  return new Uint8Array(await response.arrayBuffer());
}

const made = openers(readEngine);

/**
 * Opens a workbook, a network's file, a SilverDecisions file, or a payoff table or risk register as CSV or .xlsx. The
 * content gives the format, or else the name's extension. Rejects with a ForkwiseError if the file cannot be read.
 */
export const open = made.open;

/** Opens records to learn from or to score: CSV, TSV, ARFF or .xlsx. Or an image, for a cut-off. */
export const openData = made.openData;

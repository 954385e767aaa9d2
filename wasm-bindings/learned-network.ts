// The figures of a network that was learned from records.

export interface ArcSupport {
  from: string;
  to: string;
  /** What the score would lose without it. Null for a doubtful arc, and for one into a decision or a utility. */
  gain: number | null;
  /** The share of the resamples that join the two nodes. Null without resamples. */
  confidence: number | null;
  /** The share of those in which it points this way. Null if there are none. */
  direction: number | null;
}

export interface LearnedNetwork {
  /** By falling gain. */
  arcs: [from: string, to: string][];
  /** log_likelihood - parameters / 2 * ln(rows). Higher is better. */
  bic: number;
  /** Natural, and at its maximum, so without the prior. */
  log_likelihood: number;
  parameters: number;
  rows: number;
  missing_cells: number;
  /** 0 where nothing is missing or hidden. */
  em_rounds: number;
  resamples: number;
  nodes: { name: string; states: string[] }[];
  /** For each of `arcs`. */
  support: ArcSupport[];
  /** Not in the network, though in at least a quarter of the resamples. */
  doubtful: ArcSupport[];
  remarks: string[];
}

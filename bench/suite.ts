/** One row of the printed table. */
export interface Figure {
  what: string;
  value: number;
  unit: "ms" | "MB" | "KB" | "a row";
  /** The peer's figure for the same work, in the same unit. */
  peer?: number;
  /** The most that `value` may be, and that limit in words. */
  target?: { most: number; text: string };
}

/** A time that must be `times` as fast as the peer's. */
export function beside(what: string, value: number, peer: number, times: number): Figure {
  return { what, value, unit: "ms", peer, target: { most: peer / times, text: `1/${times}` } };
}

export interface Suite {
  /** Selects it on the command line. */
  name: string;
  about: string;
  /** `scratch` is an empty folder, which is removed afterwards. */
  run(scratch: string): Figure[] | Promise<Figure[]>;
}

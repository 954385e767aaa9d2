export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(share * values.length)] ?? NaN;
}

export function median(values: number[]): number {
  return percentile(values, 0.5);
}

/** The median of `count` calls, in milliseconds, after as many again to warm the compiler up. */
export function time(count: number, work: (turn: number) => unknown): number {
  const times = Array.from({ length: 2 * count }, (_, turn) => {
    const start = performance.now();
    work(turn);
    return performance.now() - start;
  });
  return median(times.slice(count));
}

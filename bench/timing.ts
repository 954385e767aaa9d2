export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN;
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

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

export async function timeAsync(count: number, work: (turn: number) => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  for (let turn = 0; turn < 2 * count; turn++) {
    const start = performance.now();
    await work(turn);
    times.push(performance.now() - start);
  }
  return median(times.slice(count));
}

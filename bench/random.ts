/** Whole numbers from `low` to `high`, both included, by Park and Miller's minimal standard generator. */
export function seeded(seed: number): (low: number, high: number) => number {
  const modulus = 2 ** 31 - 1;
  let state = seed;
  return (low, high) => {
    state = (state * 48271) % modulus;
    return low + Math.floor((state / modulus) * (high - low + 1));
  };
}

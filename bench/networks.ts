import { seeded } from "./random.ts";

/** Nodes of three states. Each has one parent from anywhere before it, and often a neighbor of that one too. */
export function networkWorkbook(count: number, seed: number): string {
  const draw = seeded(seed);
  const row = (): number[] => {
    const [first, second] = [draw(1, 7), draw(1, 7)];
    return [first / 16, second / 16, (16 - first - second) / 16];
  };
  const nodes = Array.from({ length: count }, (_, i) => {
    const first = i > 0 ? [draw(Math.max(0, i - 150), i - 1)] : [];
    const parents = first.flatMap((each) =>
      each > 2 && draw(1, 20) === 1 ? [each, each - draw(1, 3)] : [each],
    );
    return {
      name: `n${i}`,
      states: ["low", "middle", "high"],
      parents: parents.map((each) => `n${each}`),
      table: Array.from({ length: 3 ** parents.length }, row),
    };
  });
  return JSON.stringify({ forkwise: 1, models: [{ kind: "network", nodes }] });
}

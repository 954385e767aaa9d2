/** A workbook of a grid in which each node copies, at random, the one above it or the one to its left. */
export function layeredNetwork(rows, columns) {
  const tables = [
    [[0.25, 0.75]],
    [
      [1, 0],
      [0, 1],
    ],
    [
      [1, 0],
      [0.5, 0.5],
      [0.5, 0.5],
      [0, 1],
    ],
  ];
  const nodes = Array.from({ length: rows * columns }, (_, i) => {
    const parents = [...(i % columns > 0 ? [`n${i - 1}`] : []), ...(i >= columns ? [`n${i - columns}`] : [])];
    return { name: `n${i}`, states: ["yes", "no"], parents, table: tables[parents.length] };
  });
  return { forkwise: 1, models: [{ kind: "network", name: "Grid", nodes }] };
}

/**
 * Made-up loans, in exact proportions. A tenth of those with savings default, and half of the others; the branch and
 * the age say nothing.
 */
export function loans(rows = 400) {
  const lines = ["id,savings,branch,age,repaid"];
  for (let i = 0; i < rows; i++) {
    const hasSavings = i % 2 === 0;
    const defaults = Math.floor(i / 2) % 10 < (hasSavings ? 1 : 5);
    const branch = Math.floor(i / 20) % 2 === 0 ? "north" : "south";
    lines.push(
      [
        `L${i}`,
        hasSavings ? "some" : "none",
        branch,
        20 + (Math.floor(i / 40) % 10) * 4,
        defaults ? "no" : "yes",
      ].join(","),
    );
  }
  return lines.join("\n") + "\n";
}

/** Two groups with equal spreads about 10 and 20, so that they are cut at 15. */
export function lengths() {
  const offsets = [-2, -1, -1, 0, 0, 0, 1, 1, 2];
  return ["length,kind", ...offsets.flatMap((each) => [`${10 + each},short`, `${20 + each},long`])].join(
    "\n",
  );
}

/** A made-up picture as binary PPM: every fifth column is print, which only blue tells from its ground. */
export function stamp(side = 40) {
  const pixels = Array.from({ length: side * side }, (_, i) => [
    200,
    90,
    (i % 5 === 0 ? 40 : 180) + ((i * 7) % 11),
  ]);
  return Buffer.concat([Buffer.from(`P6 ${side} ${side} 255\n`), Buffer.from(pixels.flat())]);
}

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

/**
 * Made-up subscribers over five months, latest first. Half of those on trial pay the next month, and nobody goes back,
 * so 64, 32, 16, 8 and 4 are on trial.
 */
export function subscribers() {
  const months = ["Nov 2029", "Dec 2029", "Jan 2030", "Feb 2030", "Mar 2030"];
  const lines = months.flatMap((month, time) =>
    Array.from({ length: 64 }, (_, i) => `c${i},${month},${i < 64 >> time ? "trial" : "paying"}`),
  );
  return ["customer,month,plan", ...lines.reverse()].join("\n") + "\n";
}

/** Two made-up machines, which hum or whir for 20 hours and then rattle for 20, three times over. */
export function noises() {
  const lines = Array.from({ length: 240 }, (_, i) => {
    const noise = Math.floor(i / 20) % 2 === 1 ? "rattle" : (i * i) % 7 < 2 ? "whir" : "hum";
    return `m${Math.floor(i / 120)},${i % 120},${noise}`;
  });
  return ["machine,hour,noise", ...lines].join("\n") + "\n";
}

// Generated payoff tables and risk registers, as CSV.
import { seeded } from "./random.ts";

function list<T>(length: number, make: (number: number) => T): T[] {
  return Array.from({ length }, (_, index) => make(index + 1));
}

function csv(rows: (string | number)[][]): string {
  return rows.map((row) => `${row.join(",")}\n`).join("");
}

export function tableSheet(actions: number, states: number): string {
  const random = seeded(1);
  return csv([
    ["Action", ...list(states, (state) => `State ${state}`)],
    ["Probability", ...list(states, () => 1 / states)],
    ...list(actions, (action) => [`Action ${action}`, ...list(states, () => random(-100, 100))]),
  ]);
}

export function registerSheet(risks: number): string {
  const random = seeded(1);
  return csv([
    ["Risk", "Group", "Probability", "Severity"],
    ...list(risks, (risk) => [`Risk ${risk}`, `Group ${random(1, 100)}`, random(1, 99) / 100, random(1, 5)]),
  ]);
}

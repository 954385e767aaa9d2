// Prints figures as an aligned table.
import type { Figure } from "./suite.ts";

function rounded(value: number): string {
  return value.toLocaleString("en-US", { maximumSignificantDigits: 3 });
}

function rowOf({ what, value, unit, peer, target }: Figure): string[] {
  const ratio = (other: number): string =>
    value < other ? `1/${rounded(other / value)}` : rounded(value / other);
  return [
    what,
    `${rounded(value)} ${unit}`,
    ...(peer === undefined ? ["", ""] : [`${rounded(peer)} ${unit}`, ratio(peer)]),
    target ? `${target.text}: ${value <= target.most ? "met" : "MISSED"}` : "",
  ];
}

export function tableOf(figures: Figure[]): string {
  const header = ["", "Forkwise", "Peer", "Ratio", "Target"];
  const rows = [header, ...figures.map(rowOf)];
  const pad = (cell: string, column: number): string => {
    const width = Math.max(...rows.map((row) => row[column]?.length ?? 0));
    return column === 0 || column === header.length - 1 ? cell.padEnd(width) : cell.padStart(width);
  };
  return rows.map((row) => `  ${row.map(pad).join("   ")}`.trimEnd()).join("\n");
}

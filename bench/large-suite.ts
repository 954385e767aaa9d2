import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { timeCore } from "./products.ts";
import { registerSheet, tableSheet } from "./sheets.ts";
import type { Figure, Suite } from "./suite.ts";
import { irregularTree, treeWorkbook } from "./trees.ts";

function measure(model: string, file: string, text: string, memoryTarget?: Figure["target"]): Figure[] {
  writeFileSync(file, text);
  const { openMs, editMs, peakBytes } = timeCore(file, 5);
  return [
    { what: `${model}: open and solve`, value: openMs, unit: "ms" },
    { what: `${model}: peak memory`, value: peakBytes / 1e6, unit: "MB", target: memoryTarget },
    { what: `${model}: edit to solution`, value: editMs, unit: "ms" },
  ];
}

export const largeSuite: Suite = {
  name: "large",
  about: "large models in WebAssembly, each in a new process",
  run: (scratch) => [
    ...measure("Tree, 100,000 nodes", join(scratch, "tree.fw.json"), treeWorkbook(irregularTree(100_000)), {
      most: 200,
      text: "200 MB",
    }),
    ...measure("Table, 1,000 by 1,000", join(scratch, "table.csv"), tableSheet(1000, 1000)),
    ...measure("Register, 10,000 risks", join(scratch, "register.csv"), registerSheet(10_000)),
  ],
};

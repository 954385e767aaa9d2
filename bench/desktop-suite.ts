// The desktop program under Xvfb, which draws in software.
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { desktop } from "../tests/support/desktop.mjs";
import type { Figure, Suite } from "./suite.ts";
import { median } from "./timing.ts";
import { irregularTree, treeWorkbook } from "./trees.ts";

export const desktopSuite: Suite = {
  name: "desktop",
  about: "from starting the program to its first frame of a tree",
  async run(scratch) {
    const cleanups: (() => void)[] = [];
    const screen = await desktop({ after: (cleanup: () => void) => cleanups.push(cleanup) }, scratch);
    const figures: Figure[] = [];
    try {
      for (const nodes of [30, 5461, 100_000]) {
        const file = join(scratch, "tree.fw.json");
        writeFileSync(file, treeWorkbook(irregularTree(nodes, 3)));
        const times: number[] = [];
        for (let trial = 0; trial < 3; trial++) {
          const start = performance.now();
          const program = screen.start(file);
          // The window takes the workbook's title once it has drawn it.
          await screen.window(["--name", `of ${nodes} nodes`]);
          times.push(performance.now() - start);
          program.kill();
          await once(program, "exit");
        }
        figures.push({ what: `${nodes.toLocaleString("en-US")} nodes`, value: median(times), unit: "ms" });
      }
    } finally {
      for (const cleanup of cleanups) cleanup();
    }
    return figures;
  },
};

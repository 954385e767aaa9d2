import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Solution } from "../wasm-bindings/results.ts";
import { loadPackage, solveWithCli, timeCore } from "./products.ts";
import { openInPeer } from "./silver-decisions.ts";
import type { Figure, Suite } from "./suite.ts";
import { time } from "./timing.ts";
import { fullTree, type GeneratedTree, irregularTree, treeWorkbook } from "./trees.ts";

function rootValue({ models: [model] }: Solution): number {
  return model?.kind === "tree" ? model.value : NaN;
}

function checkAgreement(what: string, ours: number, theirs: number): void {
  // The peer rounds to fractions.
  if (!(Math.abs(ours - theirs) <= 1e-6))
    throw new Error(`${what} gives ${ours}, but SilverDecisions ${theirs}.`);
}

async function measure(
  shape: string,
  tree: GeneratedTree,
  scratch: string,
  hasTarget = false,
): Promise<Figure[]> {
  const file = join(scratch, "tree.fw.json");
  const text = treeWorkbook(tree);
  writeFileSync(file, text);
  const book = await (await loadPackage()).open(text, file);
  const peerTree = openInPeer(tree);
  const core = timeCore(file, 300);

  const expected = peerTree.solve(tree.variables.fee ?? NaN);
  checkAgreement("The core", core.value, expected);
  checkAgreement("The command line", rootValue(JSON.parse(solveWithCli(file)) as Solution), expected);
  // So large a fee makes the edited branch the best, and so shows in the root's value.
  checkAgreement("book.solve", rootValue(book.solve({ set: { fee: 5000 } })), peerTree.solve(5000));

  const peer = time(7, (turn) => peerTree.solve(turn));
  const size = `${shape}, ${tree.nodes.toLocaleString("en-US")} nodes`;
  const target = hasTarget ? { most: peer / 100, text: "1/100" } : undefined;
  return [
    { what: `${size}: edit to solution, WebAssembly`, value: core.editMs, unit: "ms", peer, target },
    {
      what: `${size}: book.solve({ set })`,
      value: time(300, (fee) => book.solve({ set: { fee } })),
      unit: "ms",
      peer,
      target,
    },
    { what: `${size}: command line, start to exit`, value: time(7, () => solveWithCli(file)), unit: "ms" },
  ];
}

export const treeSuite: Suite = {
  name: "trees",
  about: "solving again after one payoff changes, beside SilverDecisions' arithmetic",
  run: async (scratch) => [
    ...(await measure("Full", fullTree(3, 4), scratch)),
    ...(await measure("Full", fullTree(3, 6), scratch)),
    ...(await measure("Full", fullTree(4, 6), scratch, true)),
    ...(await measure("Irregular", irregularTree(5000), scratch)),
  ],
};

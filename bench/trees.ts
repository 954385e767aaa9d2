// Generated decision trees. The same arguments always give the same tree.
import { seeded } from "./random.ts";

/** A node as a workbook file has it. */
export interface TreeNode {
  name: string;
  type?: "decision" | "chance";
  probability?: number | string;
  payoff?: number | string;
  children?: TreeNode[];
}

export interface GeneratedTree {
  root: TreeNode;
  nodes: number;
  /** Every tree has `fee`, which is the payoff of the root's first branch. */
  variables: Record<string, number>;
}

/** The last is the rest: 0.2, 0.3, # or 0.1, 0.2, 0.3, #. */
function probabilityOf(branch: number, branches: number): number | string {
  if (branch === branches - 1) return "#";
  return (branches <= 3 ? [0.2, 0.3] : [0.1, 0.2, 0.3])[branch] ?? "#";
}

function withFee(tree: GeneratedTree): GeneratedTree {
  const first = tree.root.children?.[0];
  if (first) first.payoff = "fee";
  return { ...tree, variables: { ...tree.variables, fee: 5 } };
}

/** A decision at the root, then chance and decision levels in turn, with whole payoffs from -100 to 100. */
export function fullTree(branching: number, depth: number, seed = 1): GeneratedTree {
  const random = seeded(seed);
  let nodes = 1;
  const grow = (node: TreeNode, level: number): TreeNode => {
    if (level === depth) return node;
    node.type = level % 2 === 0 ? "decision" : "chance";
    node.children = Array.from({ length: branching }, (_, branch) => {
      const child: TreeNode = { name: `Branch ${nodes++}`, payoff: random(-100, 100) };
      if (node.type === "chance") child.probability = probabilityOf(branch, branching);
      return grow(child, level + 1);
    });
    return node;
  };
  const root = grow({ name: "Start" }, 0);
  return withFee({ root, nodes, variables: {} });
}

/** Grown at random ends to exactly `nodes` nodes, with a formula in a third of its payoffs. */
export function irregularTree(nodes: number, seed = 1): GeneratedTree {
  const random = seeded(seed);
  const root: TreeNode = { name: "Start" };
  const ends = [root];
  const payoff = (): number | string =>
    random(0, 2) > 0 ? random(-100, 100) : `${random(1, 9)} * price - cost / ${random(1, 2) * 2}`;
  for (let count = 1; count < nodes;) {
    const [node = root] = ends.splice(random(0, ends.length - 1), 1);
    const branches = Math.min(random(2, 4), nodes - count);
    node.type = node === root || random(0, 1) === 0 ? "decision" : "chance";
    node.children = Array.from({ length: branches }, (_, branch) => {
      const child: TreeNode = { name: `Branch ${count++}`, payoff: payoff() };
      if (node.type === "chance")
        child.probability = branch === 0 && branches > 1 ? "p" : probabilityOf(branch, branches);
      return child;
    });
    ends.push(...node.children);
  }
  return withFee({ root, nodes, variables: { price: 12, cost: 130, p: 0.25 } });
}

/** The text of a .fw.json file. */
export function treeWorkbook({ root, nodes, variables }: GeneratedTree): string {
  return JSON.stringify({
    forkwise: 1,
    title: `A tree of ${nodes} nodes`,
    variables: Object.entries(variables).map(([name, value]) => ({ name, value })),
    models: [{ kind: "tree", name: "Tree", root }],
  });
}

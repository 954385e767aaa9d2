// A made-up product launch of 30 nodes, with six uncertain inputs and two later choices.
import type { GeneratedTree, TreeNode } from "./trees.ts";

const rival = (name: string, probability: string, sales: string): TreeNode => ({
  name,
  type: "chance",
  probability,
  children: [
    { name: "Rival", probability: "p_rival", payoff: `0.55 * ${sales}` },
    { name: "Alone", probability: "#", payoff: sales },
  ],
});

const launch = (name: string, pHigh: string): TreeNode => ({
  name,
  type: "chance",
  payoff: "-launch_cost",
  children: [rival("High", pHigh, "high"), rival("Low", "#", "low")],
});

const result = (name: string, probability: string, pHigh: string): TreeNode => ({
  name,
  type: "decision",
  probability,
  children: [launch("Launch", pHigh), { name: "Drop" }],
});

const pGood = "(0.85 * p_high + 0.25 * (1 - p_high))";

export const launchTree: GeneratedTree = {
  nodes: 30,
  variables: { p_high: 0.45, p_rival: 0.35, high: 1400, low: 230, launch_cost: 520, test_cost: 35 },
  root: {
    name: "Start",
    type: "decision",
    children: [
      launch("Launch now", "p_high"),
      {
        name: "Test",
        type: "chance",
        payoff: "-test_cost",
        children: [
          result("Good", pGood, `0.85 * p_high / ${pGood}`),
          result("Bad", "#", `0.15 * p_high / (1 - ${pGood})`),
        ],
      },
      {
        name: "License",
        type: "chance",
        children: [
          { name: "High", probability: "p_high", payoff: "0.2 * high" },
          { name: "Low", probability: "#", payoff: "0.2 * low" },
        ],
      },
    ],
  },
};

/** As Forkwise spells each, and as SilverDecisions does. */
export const launchInputs: Record<string, [string, string]> = {
  p_high: ["uniform(0.25, 0.65)", "Uniform(0.25,0.65)"],
  p_rival: ["triangular(0.1, 0.35, 0.7)", "Triangular(0.1,0.7,0.35)"],
  high: ["normal(1400, 200)", "Normal(1400,200)"],
  low: ["lognormal(5.4, 0.3)", "LogNormal(5.4,0.3)"],
  launch_cost: ["triangular(400, 520, 750)", "Triangular(400,750,520)"],
  test_cost: ["uniform(15, 55)", "Uniform(15,55)"],
};

export const launchWorkbook = JSON.stringify({
  forkwise: 1,
  variables: Object.entries(launchTree.variables).map(([name, value]) => ({
    name,
    value,
    distribution: launchInputs[name]?.[0],
  })),
  models: [{ kind: "tree", name: "Launch", root: launchTree.root }],
});

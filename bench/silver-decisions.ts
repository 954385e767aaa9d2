// The peer for trees: the arithmetic of SilverDecisions, without its page. It is LGPL, and is never shipped.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { build } from "./products.ts";
import type { GeneratedTree, TreeNode } from "./trees.ts";

const version = "0.6.1";
const rule = "expected-value-maximization";

interface PeerData {
  getRoots(): {
    childEdges: { payoff: unknown[] }[];
    computed: Record<string, { payoff: unknown[] } | undefined>;
  }[];
}

interface PeerEngine {
  queryableFunctions: { runJob(name: string, parameters: object, file: object): void };
  runJob(name: string, parameters: object, data: PeerData): void;
  reply(): void;
  jobsManger: {
    run(name: string, parameters: object, data: PeerData, early: boolean): Promise<{ status: string }>;
  };
  _checkValidityAndRecomputeObjective(
    data: PeerData,
    allRules: boolean,
    code: boolean,
    numbers: boolean,
  ): void;
}

export interface PeerTree {
  /** Sets the root's first payoff, then evaluates, validates and rolls back under one rule. Gives the root's value. */
  solve(payoff: number): number;
}

function install(): string {
  const folder = join(build, "peers", `sd-computations-${version}`);
  const bundle = join(folder, "node_modules/sd-computations/dist/standalone/sd-computations.js");
  const flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--save-exact", "--loglevel=error"];
  if (!existsSync(bundle))
    execFileSync("npm", ["install", "--prefix", folder, ...flags, `sd-computations@${version}`], {
      stdio: "inherit",
    });
  return bundle;
}

/** The bundle reads a file only in its worker mode, which it enters where there is a postMessage. */
function startEngine(): PeerEngine {
  const { ComputationsEngine } = createRequire(import.meta.url)(install()) as {
    ComputationsEngine: new (config: object) => PeerEngine;
  };
  Reflect.set(globalThis, "postMessage", () => undefined);
  try {
    return new ComputationsEngine({ ruleName: rule, jobRepositoryType: "timeout" });
  } finally {
    Reflect.deleteProperty(globalThis, "postMessage");
  }
}

function converted({ type, children = [] }: TreeNode): object {
  return {
    type: type ?? "terminal",
    name: "",
    childEdges: children.map((child) => ({
      name: child.name,
      payoff: [child.payoff ?? 0, 0],
      probability: child.probability,
      childNode: converted(child),
    })),
  };
}

function readInPeer({ root, variables }: GeneratedTree): [PeerEngine, PeerData] {
  const engine = startEngine();
  const code = Object.entries(variables).map(([name, value]) => `${name} = ${value}`);

  // The model's class is not exported, so the model is caught on its way to a job.
  const caught: PeerData[] = [];
  engine.runJob = (_name, _parameters, data) => caught.push(data);
  engine.queryableFunctions.runJob("", {}, { code: code.join("\n"), trees: [converted(root)] });
  const [data] = caught;
  if (!data) throw new Error("SilverDecisions did not read the tree.");
  engine._checkValidityAndRecomputeObjective(data, false, true, true);
  return [engine, data];
}

/** The milliseconds that its probabilistic analysis takes. The second spelling of each input is its own. */
export async function simulateInPeer(
  tree: GeneratedTree,
  inputs: Record<string, [string, string]>,
  draws: number,
): Promise<number> {
  const [engine, data] = readInPeer(tree);
  const variables = Object.entries(inputs).map(([name, [, formula]]) => ({ name, formula }));
  const parameters = {
    ruleName: rule,
    extendedPolicyDescription: true,
    failOnInvalidTree: true,
    numberOfRuns: draws,
    variables,
  };
  // In its worker mode it would post its progress to a page.
  engine.reply = () => undefined;
  const start = performance.now();
  const { status } = await engine.jobsManger.run(
    "probabilistic-sensitivity-analysis",
    parameters,
    data,
    false,
  );
  if (status !== "COMPLETED") throw new Error(`SilverDecisions ended with ${status}.`);
  return performance.now() - start;
}

export function openInPeer(tree: GeneratedTree): PeerTree {
  const [engine, data] = readInPeer(tree);
  const peerRoot = data.getRoots()[0];
  const edited = peerRoot?.childEdges[0];
  if (!edited) throw new Error("SilverDecisions found no branch.");
  return {
    solve(payoff) {
      edited.payoff[0] = payoff;
      engine._checkValidityAndRecomputeObjective(data, false, false, true);
      return Number(peerRoot.computed[rule]?.payoff[0]);
    },
  };
}

import assert from "node:assert/strict";
import { test } from "node:test";
import { useSite } from "../support/workbench.mjs";

const open = useSite();

/** Made up. Over two cycles, Wait lives 0.8 + 0.64 and Treat 0.9 + 0.81, at 100 a cycle. */
const course = {
  kind: "markov",
  name: "Course",
  cycles: 2,
  correction: "end",
  willingness_to_pay: 1000,
  strategies: [{ name: "Wait" }, { name: "Treat", cost: 50 }],
  parameters: [{ name: "risk", values: [0.2, 0.1] }],
  states: [{ name: "Alive", cost: 100, effect: 1, transitions: ["#", "risk"] }, { name: "Dead" }],
};
const bet = {
  kind: "table",
  name: "Bet",
  states: [
    { name: "Good", probability: 0.5 },
    { name: "Bad", probability: "#" },
  ],
  actions: [
    { name: "Go", payoffs: [100, -100] },
    { name: "Stay", payoffs: [10, 10] },
  ],
};

async function openModels(t, models, variables = []) {
  const bench = await open(t);
  await bench.openFile("linked.fw.json", { forkwise: 1, variables, models });
  await bench.find("status", "Answer").waitFor();
  return bench;
}

test("the picker shows what a model offers, with values, and puts one in a cell", async (t) => {
  const bench = await openModels(t, [bet, course]);
  await bench.cell("Probability, Good").click({ button: "right" });
  await bench.click("menuitem", "Use another model’s result…");
  await bench.type("alive treat");
  const offers = bench.find("option", /./, bench.find("listbox", "Results on offer"));
  assert.equal(await offers.count(), 1);
  await offers.and(bench.page.locator('[aria-description="0.81"]')).waitFor();
  await bench.type("{Enter}");
  // 81 − 19
  assert.match(await bench.answer(), /^Go\b.*62/);
  assert.equal(
    (await bench.saved()).models[0].states[0].probability,
    'result("Course", "Alive", "Treat", "cycle = 2")',
  );
  await bench.type("{Control+z}");
  assert.match(await bench.answer(), /^Stay\b/);
});

test("the picker writes a network's findings into the link", async (t) => {
  const states = ["yes", "no"];
  const nodes = [
    { name: "Boom", states, table: [[0.5, 0.5]] },
    {
      name: "Sign",
      states,
      parents: ["Boom"],
      table: [
        [0.9, 0.1],
        [0.3, 0.7],
      ],
      observed: "yes",
    },
  ];
  const bench = await openModels(t, [bet, { kind: "network", name: "Market", nodes }]);
  await bench.cell("Probability, Good").click();
  await bench.type("{Control+e}{Enter}");
  // 0.9 / (0.9 + 0.3) = 0.75, and 75 − 25
  assert.match(await bench.answer(), /^Go\b.*50/);
  assert.equal(
    (await bench.saved()).models[0].states[0].probability,
    'result("Market", "Boom = yes", "Sign = yes")',
  );
});

test("a link joins the formula that is being typed, and the typing goes on", async (t) => {
  const bench = await openModels(t, [bet, course]);
  await bench.cell("Stay, Good").click();
  await bench.type("max(0, {Control+e}cost wait{Enter}) / 2{Enter}");
  // (144 / 2 + 10) / 2
  assert.match(await bench.answer(), /^Stay\b.*41/);
  await bench.type("{Control+e}{Escape}");
  assert.equal(await bench.find("dialog", /./).count(), 0);
});

test("a variable takes a link, and leads to its model", async (t) => {
  const linked = { ...bet, actions: [bet.actions[0], { name: "Stay", payoffs: ["x", "x"] }] };
  const bench = await openModels(t, [linked, course], [{ name: "x", value: 1 }]);
  await bench.click("slider", "x", { button: "right" });
  await bench.click("menuitem", "Use another model’s result…");
  await bench.choose("Model", "Course");
  await bench.click("option", "Cost of “Treat”");
  await bench.click("button", "Insert");
  // 171 + 50
  assert.match(await bench.answer(), /^Stay\b.*221/);
  await bench.click("button", "Course › Treat › cost");
  assert.match(await bench.answer(), /^Treat\b/);
});

test("a tree's ends take both the cost and the effect of a strategy", async (t) => {
  const root = { name: "Choice", type: "decision", children: [{ name: "Now" }, { name: "Never" }] };
  const bench = await openModels(t, [{ kind: "tree", name: "Plan", root }, course]);
  for (const [end, strategy] of [
    ["Now", "Treat"],
    ["Never", "Wait"],
  ]) {
    await bench.click("treeitem", new RegExp(`^${end}`));
    await bench.command("End in a Markov");
    await bench.type(`${strategy}{Enter}`);
  }
  // 1710 − 221, against 1440 − 144
  assert.match(await bench.answer(), /^Now\b.*1,489, which is 193 more/);
  const [tree] = (await bench.saved()).models;
  assert.deepEqual([tree.goal, tree.willingness_to_pay], ["minimize", 1000]);
});

test("with no other model, the picker says so", async (t) => {
  const bench = await openModels(t, [bet]);
  await bench.cell("Go, Good").click();
  await bench.type("{Control+e}");
  assert.match(await bench.page.getByRole("alert").textContent(), /No other model has a result/);
});

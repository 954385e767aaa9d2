import assert from "node:assert/strict";
import { test } from "node:test";
import { centerOf, useSite } from "../support/workbench.mjs";

const open = useSite();
const modelOf = async (bench) => (await bench.saved()).models[0];
const part = (bench, name) => bench.find("treeitem", new RegExp(`^${name}(: |$)`)).first();
const factsOf = async (bench, name) => {
  const item = part(bench, name);
  return `${await item.textContent()} ${await item.getAttribute("aria-description")}`;
};
const workbookOf = (model) => ({ forkwise: 1, models: [{ kind: "markov", name: "Chain", ...model }] });

/** Each cycle, a fifth of the living die. */
const survival = {
  cycles: 2,
  correction: "end",
  states: [{ name: "Alive", transitions: ["#", 0.2] }, { name: "Dead" }],
};

async function openModel(t, model, options) {
  const bench = await open(t, options);
  await bench.openFile("chain.fw.json", workbookOf(model));
  await bench.find("status", "Answer").waitFor();
  return bench;
}

async function typeIn(bench, cell, script) {
  await bench.cell(cell).click();
  await bench.type(script);
}

test("drawing a chain, and following its cohort with the slider", async (t) => {
  const bench = await open(t);
  await bench.click("button", "New Markov model");
  await bench.type("Well{Tab}Sick{Enter}");
  await bench.drag(await centerOf(part(bench, "Well")), await centerOf(part(bench, "Sick")));
  await bench.type("0.1{Enter}");
  // 0.9^20
  assert.match(await bench.answer(), /^12\.2% in “Well” after cycle 20/);
  assert.match(await factsOf(bench, "Well to Well"), /0\.9$/);
  assert.match(await factsOf(bench, "Sick"), /10%, absorbing/);

  await part(bench, "Well to Sick").click();
  await bench.type("0.1 * cycle / 2{Enter}");
  await bench.find("slider", "Cycle shown").focus();
  await bench.type("{ArrowRight}");
  assert.match(await factsOf(bench, "Well to Sick"), /0\.1$/);
  // 0.95 × 0.9
  assert.match(await factsOf(bench, "Well"), /85\.5%/);
});

test("a chain can be built, mended and cut down by keys alone", async (t) => {
  const bench = await open(t);
  await bench.click("button", "New Markov model");
  await bench.type("Dry{Tab}Wet{Tab}Snow{Enter}{Home}{Alt+a}{Enter}0.2{Enter}");
  await bench.type("{ArrowRight}{Alt+a}{Enter}0.6{Enter}");
  // The stationary share, 0.6 / (0.2 + 0.6), to within 0.2^20.
  assert.match(await bench.answer(), /^75% in “Dry”/);
  await bench.type("{End}{Delete}{Home}{ArrowDown}{ArrowDown}0.4{Enter}");
  assert.match(await bench.answer(), /^60% in “Dry”/);
  await bench.type("{Delete}");
  assert.match(await bench.answer(), /^100% in “Dry”/);
  assert.deepEqual(
    (await modelOf(bench)).states.map(({ name }) => name),
    ["Dry", "Wet"],
  );
});

test("a pasted matrix brings its states, whatever the order of its columns", async (t) => {
  const bench = await open(t);
  await bench.click("button", "New Markov model");
  await bench.type("{Escape}");
  await bench.click("button", "Matrix");
  await bench.cell("State 1, State 1").click();
  await bench.paste("\tC\tA\tB\r\nA\t0\t\t0,5\r\nB\t0,25\t0,25\t0,5\r\nC\t\t0\t0,5\r\n");
  // Detailed balance gives 1 : 2 : 1.
  assert.match(await bench.answer(), /^25% in “A”/);
  assert.match(await bench.cell("A, A").textContent(), /the rest = 0\.5/);

  await typeIn(bench, "B, C", "0.5{Enter}");
  await bench.click("button", "Diagram");
  await bench.click("button", /^Transitions from “B”/);
  await bench.find("treeitem", /^B/).and(bench.page.locator("[aria-selected=true]")).waitFor();
  await bench.type("{Control+z}{Control+z}");
  assert.equal((await modelOf(bench)).states.length, 2);
});

test("costs, and strategies that differ by a parameter", async (t) => {
  const bench = await openModel(t, survival);
  await bench.click("button", "Add costs");
  await bench.type("100{Enter}");
  // 100 × (0.8 + 0.64)
  assert.match(await bench.answer(), /144/);

  await bench.command("Add strategy");
  await bench.type("Wait{Tab}Treat{Enter}");
  await bench.command("Add parameter");
  await bench.type("risk ratio{Tab}1{Tab}0.5{Enter}");
  await typeIn(bench, "One-off cost, Wait", "30{Enter}");
  await part(bench, "Alive to Dead").click();
  await bench.type("0.2 * risk_ratio{Enter}");
  // 100 × (0.9 + 0.81), against 144 + 30
  assert.match(await bench.answer(), /^Treat\b.*171/);
  await bench.choose("Strategy shown", "Treat");
  assert.match(await factsOf(bench, "Alive to Dead"), /0\.1$/);

  await bench.choose("Within-cycle correction", "Count at the start");
  // 100 × (1 + 0.9), against 180 + 30
  assert.match(await bench.answer(), /^Treat\b.*190/);
});

test("a life table is pasted with its headings and its bands of ages", async (t) => {
  const bench = await openModel(t, survival);
  await bench.command("Add look-up table");
  await bench.paste("Age\tDeath risk\n40-44\t0.1\n45-49\t0.3\n50+\t0.5\n");
  await part(bench, "Alive to Dead").click();
  await bench.type("lookup(death_risk, 43 + cycle){Enter}");
  // 0.9 × 0.7
  assert.match(await bench.answer(), /^63% in “Alive”/);
  assert.deepEqual((await modelOf(bench)).table_keys, [40, 45, 50]);
});

test("a hidden model reads a typed sequence", async (t) => {
  const states = [
    { name: "Rain", start: 0.5, transitions: [0.7, 0.3] },
    { name: "Sun", start: 0.5, transitions: [0.3, 0.7] },
  ];
  const bench = await openModel(t, { cycles: 5, states });
  await bench.command("Add observations");
  await bench.type("umbrella{Tab}none{Enter}");
  await typeIn(bench, "Rain, umbrella", "0.9{Tab}0.1{Tab}0.2{Tab}0.8{Enter}");
  await bench.click("button", "Add sequence");
  await bench.type("umbrella umbrella{Enter}");
  // The first gives 9/11, so 69/110 before the second: 69 × 0.9 / (69 × 0.9 + 41 × 0.2).
  assert.match(await bench.answer(), /^Most likely in “Rain” now.*0\.8834/);
});

test("going to a problem shows its cell, even in a part that is folded away", async (t) => {
  const [alive, dead] = survival.states;
  const bench = await openModel(t, {
    ...survival,
    cycle_length: "month",
    states: [{ ...alive, transition_costs: [0, "funeral"] }, dead],
  });
  await bench.click("button", "Amounts on transitions");
  await bench.click("button", /^Cost of “Alive” → “Dead”/);
  await bench.type("1000{Enter}");
  await bench.click("button", /^Cycle length/);
  await bench.type("1{Enter}");
  // 1000 × (1 − 0.64)
  assert.match(await bench.answer(), /360/);
});

test("a chain of 200 states opens as a matrix, and its diagram shows a neighborhood", async (t) => {
  const count = 200;
  const states = Array.from({ length: count }, (_, from) => ({
    name: `S${from}`,
    transitions: Array.from({ length: count }, (_, to) => (to === from ? "#" : to === from + 1 ? 0.5 : 0)),
  }));
  const bench = await openModel(t, { cycles: 3, states });
  await typeIn(bench, "S0, S1", "0.1{Enter}");
  // 0.9^3
  assert.match(await bench.answer(), /^72\.9% in “S0”/);
  await bench.click("button", "Diagram");
  await part(bench, "S0").click();
  await bench.type("{End}");
  assert.equal(await bench.page.locator("[role=treeitem][aria-level='1']").count(), 12);
  assert.match(await factsOf(bench, "S198 to S199"), /0\.5$/);
});

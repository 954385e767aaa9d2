import assert from "node:assert/strict";
import { test } from "node:test";
import { bet } from "../support/samples.mjs";
import { centerOf, useSite } from "../support/workbench.mjs";

const open = useSite();

async function whatIf(t, view, content = bet()) {
  const bench = await open(t);
  await bench.openFile("bet.fw.json", content);
  await bench.click("tab", "What if");
  await bench.click("button", view);
  return bench;
}

const rowOf = (bench, text) =>
  bench.page
    .getByRole("tabpanel")
    .getByRole("row")
    .filter({ hasText: text })
    .last()
    .getByRole("cell")
    .allTextContents();

test("the tornado says which inputs matter, and follows an edit", async (t) => {
  const bench = await whatIf(t, "Tornado");
  assert.match(await bench.answer(), /It turns on p and prize\. .* most with p, by 60/);
  assert.deepEqual(await rowOf(bench, "prize"), ["prize", "80", "Start", "Pass", "Bet"]);
  await bench.click("button", "Variables");
  await bench.click("menuitemcheckbox", "Every number");
  await bench.click("slider", "p");
  await bench.type("{End}");
  assert.match(await bench.answer(), /It turns on p\./);
  // What passing pays matters only once it is chosen.
  await bench.type("{Home}");
  await bench.find("cell", "Payoff of “Pass”").first().waitFor({ state: "attached" });
});

test("a one-way chart reads out its values, and exports", async (t) => {
  const bench = await whatIf(t, "One input");
  const { x, y } = await centerOf(bench.find("figure", "As p changes"));
  await bench.page.mouse.move(x, y);
  const reading = await bench.page.getByText(/^p: /).textContent();
  const [, p, value] = /^p: ([\d.]+)\sBet: ([\d.]+)\sPass: 40$/.exec(reading);
  assert.ok(Math.abs(100 * p - value) < 1e-9, reading);
  await bench.click("button", "Export this chart");
  assert.match(
    (await bench.download(() => bench.click("menuitem", "Save the picture as SVG"))).text,
    /<svg.*Expected payoff/s,
  );
});

test("a map shares its area between the options as the arithmetic does", async (t) => {
  const bench = await whatIf(t, "Two inputs");
  await bench.find("figure", "Best option by p and prize").waitFor();
  // Passing is best for p below 40 / prize, which averages 40 ln(145 / 55) / 90.
  const [, share] = await rowOf(bench, "Pass");
  assert.ok(Math.abs(parseFloat(share) - (4000 * Math.log(145 / 55)) / 90) < 0.15, share);
});

test("a scenario is saved, edited, compared and used", async (t) => {
  const bench = await whatIf(t, "Scenarios");
  await bench.click("button", "Save as a scenario");
  await bench.type("Very rich{Enter}");
  await bench.cell("prize, Very rich").click();
  await bench.type("300{Enter}");
  assert.deepEqual(await rowOf(bench, "Expected payoff"), ["Expected payoff", "50", "40", "150"]);
  await bench.click("button", "Use a scenario");
  await bench.click("menuitem", "Very rich");
  const { scenarios, variables } = await bench.saved();
  assert.deepEqual(
    [scenarios[1], variables[1].value],
    [{ name: "Very rich", set: { p: 0.5, prize: 300 } }, 300],
  );
});

test("the interview finds a tolerance that turns the choice", async (t) => {
  const bench = await whatIf(t, "Risk");
  await bench.click("button", "Find my tolerance");
  await bench.click("button", "50 for certain");
  await bench.find("button", "25 for certain").waitFor();
  await bench.click("button", "They are about the same");
  await bench.click("button", "Use it");
  // The bet is the interview's own gamble, so it is now worth 25.
  assert.match(await bench.answer(), /^Pass\. Certainty equivalent 40, which is (15|14\.9\d|15\.0\d) more/);
});

test("an option with later choices is dominated only while they are held", async (t) => {
  const bench = await open(t, { example: "investment" });
  const book = await bench.saved();
  book.models[0].risk_tolerance = 1;
  await bench.openFile("timid.fw.json", book);
  await bench.click("tab", "What if");
  await bench.click("button", "Risk");
  // So timid a chooser withdraws whatever the adviser says, and only loses the fee.
  await bench.page.getByText(/“Withdraw” beats “Adviser” with its later choices as they are now/).waitFor();
});

test("a utility that fails says where, and is mended in place", async (t) => {
  const bench = await whatIf(t, "Risk");
  await bench.click("button", "Expected value");
  await bench.click("menuitemcheckbox", "Utility formula");
  await bench.click("textbox", "Utility");
  await bench.type("ln(x){Enter}");
  await bench.click("tab", "Answer");
  await bench.click("button", /^Utility: It has no value at x = 0/);
  await bench.type("sqrt(x){Enter}");
  assert.match(await bench.answer(), /^Pass\. Certainty equivalent 40, which is 15 more/);
});

test("measurements of a normal variable are valued as their figures are typed", async (t) => {
  const bench = await whatIf(t, "Sample size", bet().replace("uniform(50, 150)", "normal(80, 20)"));
  await bench.click("textbox", "Error of one measurement (SD)");
  await bench.type("0{Tab}{Tab}1{Enter}");
  // One exact measurement, at the break-even mean: 0.5 × 20 / sqrt(2 pi).
  assert.match(await bench.answer(), /a sample of 1\. It is worth 3\.989, for a net gain of 2\.989/);
});

test("cost is weighed against effect in a table", async (t) => {
  const bench = await open(t);
  const actions = [
    { name: "Old", payoffs: [10] },
    { name: "New", payoffs: [70] },
  ];
  await bench.openFile(
    "t.fw.json",
    JSON.stringify({
      forkwise: 1,
      models: [{ kind: "table", goal: "minimize", states: [{ name: "S", probability: 1 }], actions }],
    }),
  );
  await bench.command("Weigh cost");
  await bench.type("25{Enter}");
  await bench.click("button", "Effects");
  await bench.cell("Old, S").click();
  await bench.type("1{Enter}4{Enter}");
  assert.match(await bench.answer(), /^New\. Net benefit 30, which is 15 more/);
  await bench.find("cell", "20").waitFor({ state: "attached" }); // the ICER
});

test("a tree whose effects are all 0 gives no verdict on them", async (t) => {
  const bench = await open(t, { example: "house" });
  await bench.command("Weigh cost");
  await bench.type("25{Enter}");
  assert.match(await bench.answer(), /^No effects yet/);
  assert.equal(await bench.find("cell", "dominated").count(), 0);
});

test("trials are added to a table, and take their best size", async (t) => {
  const bench = await open(t);
  const states = [
    { name: "Bad", probability: 0.5 },
    { name: "Good", probability: 0.5 },
  ];
  const actions = [
    { name: "Take", payoffs: [-64, 64] },
    { name: "Leave", payoffs: [0, 0] },
  ];
  await bench.openFile(
    "t.fw.json",
    JSON.stringify({ forkwise: 1, models: [{ kind: "table", states, actions }] }),
  );
  await bench.click("button", "Add trials");
  await bench.type("{Enter}");
  await bench.cell("Bad, Chance that a trial succeeds").click();
  await bench.type("0.5{Enter}1{Enter}");
  await bench.click("textbox", "Cost of each");
  await bench.type("3{Enter}");
  // n trials are worth 32 (1 - 2^-n), so the third adds 4 and the fourth 2.
  await bench.click("button", "Use the best size");
  assert.match(await bench.answer(), /Sample is worth 28 and costs 9\./);
});

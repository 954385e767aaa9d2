import assert from "node:assert/strict";
import { test } from "node:test";
import { centerOf, useSite } from "../support/workbench.mjs";

const open = useSite();
const payoffsOf = (workbook) => workbook.models[0].actions.map(({ payoffs }) => payoffs);

test("the investment table, built from an empty page, says that the adviser is worth 15.3", async (t) => {
  const bench = await open(t);
  await bench.click("button", "New payoff table");
  assert.match(await bench.answer(), /No answer yet/);
  await bench.type(
    "Favorable{Tab}Unfavorable{Tab}0.7{Tab}#{Tab}Add 100{Tab}60{Tab}-80{Tab}Keep{Tab}30{Tab}-40{Enter}",
  );
  await bench.click("button", "Add action");
  await bench.type("Withdraw{Tab}0{Tab}0{Enter}");
  // 0.7 x 60 - 0.3 x 80 = 18
  assert.match(await bench.answer(), /^Add 100\. Expected payoff 18,/);

  await bench.click("button", "Add a source of information");
  await bench.type("Adviser{Enter}");
  await bench.click("textbox", "Cost");
  await bench.type("5{Enter}");
  await bench.click("columnheader", "Outcome 1");
  await bench.type("Good{Tab}Bad{Tab}0.85{Tab}{Tab}0.1{Enter}");
  // Adding only on good news: 0.7 x 0.85 x 60 - 0.3 x 0.1 x 80 = 33.3, which is 15.3 more than 18.
  assert.match(await bench.answer(), /Adviser is worth 15\.3 and costs 5/);

  await bench.click("tab", "Working");
  await bench.page.getByText("EVSI: 24 − 8.7 = 15.3").waitFor({ state: "attached" });
});

test("a table becomes a tree that follows the same slider", async (t) => {
  const bench = await open(t, { example: "investment" });
  await bench.command("equivalent tree");
  assert.match(await bench.answer(), /^Adviser\. Expected payoff 28\.3,/);
  await bench.find("slider", "fee").focus();
  await bench.type("{End}");
  assert.match(await bench.answer(), /^No information\. Expected payoff 18,/);
});

test("a slider is marked where the recommendation changes, and a drag is one step of undo", async (t) => {
  const bench = await open(t, { example: "investment" });
  // 60p - 80(1 - p) = 0 at 4/7.
  await bench.page.getByText("Below 0.5714, “Withdraw” is best without information.").waitFor();
  await bench.page.getByText("Above 15.3, skip the information.").waitFor();
  const slider = bench.find("slider", "fee");
  const box = await slider.boundingBox();
  await bench.drag(await centerOf(slider), { x: box.x + box.width, y: box.y }, 8);
  assert.equal(await slider.getAttribute("aria-valuenow"), "25");
  assert.match(await bench.answer(), /Do not pay for Adviser/);
  await bench.type("{Control+z}");
  assert.equal(await slider.getAttribute("aria-valuenow"), "5");
  assert.ok(await bench.find("button", "Undo").isDisabled());
});

test("a faulty cell is marked and explained, keeps its text, and leaves the other rows their values", async (t) => {
  const bench = await open(t, { example: "investment" });
  await bench.cell("Keep, Favorable").click();
  await bench.type("30 / (fee - 5){Enter}");
  const cell = bench.cell("Keep, Favorable");
  assert.equal(await cell.textContent(), "30 / (fee - 5)");
  assert.equal(await cell.getAttribute("aria-invalid"), "true");
  assert.equal(await cell.getAttribute("aria-description"), "This divides by zero.");
  assert.equal(await bench.cell("Add 100, Expected").textContent(), "18");
  assert.match(await bench.answer(), /No answer yet/);
  assert.deepEqual(payoffsOf(await bench.saved())[1], ["30 / (fee - 5)", -40]);

  await bench.cell("Withdraw, Unfavorable").click();
  await bench.click("button", /Payoff of “Keep” in “Favorable”/);
  await bench.type("30{Enter}");
  assert.match(await bench.answer(), /worth 15\.3/);
});

test("the grid moves, edits, selects, fills and clears like a spreadsheet", async (t) => {
  const bench = await open(t, { example: "plant-size" });
  await bench.cell("Large, Boom").click();
  await bench.type("{F2}{End}5{Enter}1{ArrowRight}2{ArrowDown}9{Escape}");
  assert.deepEqual(payoffsOf(await bench.saved()), [
    [2405, 70, -150],
    [1, 2, -30],
    [50, 40, 20],
  ]);
  await bench.type("{ArrowUp}{ArrowLeft}{Shift+ArrowRight}{Shift+ArrowDown}{Control+d}");
  assert.deepEqual(payoffsOf(await bench.saved())[2], [1, 2, 20]);
  await bench.type("{Delete}");
  assert.deepEqual(payoffsOf(await bench.saved()).slice(1), [
    [null, null, -30],
    [null, null, 20],
  ]);

  await bench.cell("Large, Slump").click();
  const corner = await bench.cell("Large, Slump").boundingBox();
  await bench.drag(
    { x: corner.x + corner.width - 3, y: corner.y + corner.height - 2 },
    await centerOf(bench.cell("Small, Slump")),
  );
  assert.deepEqual(
    payoffsOf(await bench.saved()).map((row) => row[2]),
    [-150, -150, -150],
  );
});

test("rows and columns are inserted, moved and deleted", async (t) => {
  const bench = await open(t, { example: "plant-size" });
  await bench.cell("Large, Boom").click();
  await bench.type("{Alt+ArrowDown}{Alt+Shift+ArrowRight}{Control+Enter}Tiny{Tab}1{Tab}2{Tab}3{Enter}");
  await bench.cell("Small, Slump").click({ button: "right" });
  await bench.click("menuitem", "Delete the column");
  await bench.type("{Control+Delete}");
  const { states, actions } = (await bench.saved()).models[0];
  assert.deepEqual(
    states.map(({ name }) => name),
    ["Steady", "Boom"],
  );
  assert.deepEqual(actions, [
    { name: "Medium", payoffs: [80, 140] },
    { name: "Large", payoffs: [70, 240] },
    { name: "Tiny", payoffs: [1, 2] },
  ]);
});

test("cells are copied to and pasted from a spreadsheet, and a paste that grows the table is one step", async (t) => {
  const bench = await open(t, { example: "plant-size" });
  await bench.cell("Large, Boom").click();
  await bench.cell("Medium, Steady").click({ modifiers: ["Shift"] });
  await bench.type("{Control+c}");
  assert.deepEqual((await bench.clipboard()).split(/\r?\n/), ["240\t70", "140\t80"]);
  const before = await bench.saved();
  await bench.cell("Small, Steady").click();
  await bench.paste("$1,200.50\t7\r\n8\t9\r\n");
  assert.deepEqual(payoffsOf(await bench.saved()).slice(2), [
    [50, 1200.5, 7],
    [null, 8, 9],
  ]);
  await bench.type("{Control+z}");
  assert.deepEqual(await bench.saved(), before);
});

test("a pasted block with headings becomes a table, which goes out to CSV and comes back", async (t) => {
  const bench = await open(t);
  await bench.click("button", "New payoff table");
  await bench.paste("\tRain\tSun\nProbability\t25%\t75%\nIndoors\t40\t40\nOutdoors\t0\t100\n");
  assert.match(await bench.answer(), /^Outdoors\. Expected payoff 75,/);
  const csv = await bench.download(() => bench.command("this model (CSV)"));
  await bench.openFile("party.csv", csv.text);
  const [first, second] = (await bench.saved()).models;
  assert.deepEqual(second, { ...first, name: "party" });
});

test("a track record of counts gives the likelihoods", async (t) => {
  const bench = await open(t, { example: "savings" });
  // Following the advice: 0.77 x 12,000 - 0.01 x 100,000 + 0.22 x 6,000 = 9,560, against 7,520.
  assert.match(await bench.answer(), /Consultant is worth \$2,040/);
});

test("switching between counts and probabilities keeps the answer", async (t) => {
  for (const [example, there, back, worth] of [
    ["savings", "Enter probabilities instead", "Enter counts instead", /is worth \$2,040/],
    ["investment", "Enter counts instead", "Enter probabilities instead", /is worth 15\.3/],
  ]) {
    const bench = await open(t, { example });
    const before = (await bench.saved()).models[0].experiments[0].counts;
    for (const label of [there, back]) {
      await bench.click("button", label);
      assert.match(await bench.answer(), worth);
    }
    assert.deepEqual((await bench.saved()).models[0].experiments[0].counts, before);
  }
});

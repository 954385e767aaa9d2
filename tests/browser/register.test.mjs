import assert from "node:assert/strict";
import { test } from "node:test";
import { useSite } from "../support/workbench.mjs";

const open = useSite();

// Made up, in the shape that project managers keep.
const sheet = `Bridge project
ID\tWhat could happen\tLikelihood\tImpact\tOwner\tDue\tResidual likelihood
R10\tFlood\t2\t5\tSite\t13/02/2030\t1
R2\tSteel is late\t4\t4\tBuying\t01/03/2030\t2
R3\t=Strike\t1\tLow\tSite\t20/01/2030\t
`;

async function importSheet(t) {
  const bench = await open(t);
  await bench.click("button", "New risk register");
  await bench.paste(sheet);
  assert.ok(await bench.find("button", "Import").isDisabled(), "no heading says which column has the names");
  await bench.find("group", "What could happen").getByRole("button").click();
  await bench.click("menuitemcheckbox", "The risk’s name");
  await bench.click("button", "Import");
  return bench;
}

const order = async (bench) => (await bench.saved()).models[0].causes.map(({ name }) => name);

test("a register is typed with numbers, percentages and words", async (t) => {
  const bench = await open(t);
  await bench.click("button", "New risk register");
  await bench.type("Frost{Tab}30%{Tab}2{Control+Enter}Theft{Tab}hi{Tab}very h{Enter}");
  // High is 0.7, and very high 5.
  assert.match(await bench.answer(), /^Top risk: Theft\. .* 3\.5 \(High\)/);
  assert.equal(await bench.cell("Frost, Tier").textContent(), "Medium");
});

test("a pasted sheet is mapped, and its grades and its ratings after the response are read", async (t) => {
  const bench = await importSheet(t);
  // Grades 1, 2 and 4 are 0.1, 0.3 and 0.7. Before: 1.5 + 2.8 + 0.2. After: 0.5 + 1.2 + 0.2.
  assert.match(await bench.answer(), /^Top risk: Steel is late\. .* 2\.8 .* from 4\.5 to 1\.9,/);
  await bench.find("figure", "Probability and severity").waitFor();
});

test("the user's own columns sort, filter, and come back out on export", async (t) => {
  const bench = await importSheet(t);
  const sortBy = async (steps) => {
    await bench.type(`{End}${"{ArrowLeft}".repeat(steps)}`);
    await bench.command("lowest first");
  };
  await bench.cell("Flood").click();
  await sortBy(0);
  assert.deepEqual(await order(bench), ["=Strike", "Flood", "Steel is late"]);
  await sortBy(2);
  assert.deepEqual(await order(bench), ["Steel is late", "=Strike", "Flood"]);

  await bench.click("textbox", "Filter");
  await bench.type("site");
  assert.equal(await bench.cell("Steel is late").count(), 0);
  await bench.page.getByText("Showing 2 of 3.").waitFor();

  const lines = (await bench.download(() => bench.command("this model (CSV)"))).text.split("\r\n");
  assert.match(lines[0], /Risk,Probability,Severity,Probability after,ID,Owner,Due,/);
  assert.match(lines[1], /^Steel is late,4,4,2,R2,Buying,01\/03\/2030,2\.8,1,high/);
  assert.match(lines[2], /^'=Strike,/);
});

test("the scales and the tiers are the user's to define", async (t) => {
  const bench = await open(t, { example: "office-move" });
  await bench.click("button", "Scales and tiers");
  await bench
    .find("grid", "Probability scale")
    .getByRole("gridcell", { name: /^High, Probability/ })
    .click();
  await bench.type("0.6{Enter}");
  // The fit-out falls to 0.6 x 4, below the network's 0.5 x 5.
  assert.match(await bench.answer(), /^Top risk: Network is not ready/);
  await bench.page.mouse.wheel(0, 2000);
  await bench.settle();
  await bench.cell("High, From").click();
  await bench.type("3{Enter}");
  assert.match(await bench.answer(), /0 high, 5 medium/);
});

test("the summary of forty risks prints on one page", async (t) => {
  const bench = await open(t);
  const rows = Array.from(
    { length: 40 },
    (_, i) =>
      `Made-up risk number ${i},${1 + (i % 5)},${1 + (i % 4)},Team ${i},Keep a close watch on it each week,2030-01-05`,
  );
  await bench.openFile("risks.csv", `Risk,Probability,Impact,Owner,Response,Due\n${rows.join("\n")}`);
  await bench.click("button", "Import");
  const { text } = await bench.download(() => bench.command("one-page summary"));
  const paper = await bench.page.context().newPage();
  await paper.setContent(text);
  assert.equal(await paper.getByRole("columnheader", { name: "Owner" }).count(), 1);
  assert.equal(
    (await paper.pdf({ format: "Letter" })).toString("latin1").match(/\/Type \/Page\b/g).length,
    1,
  );
});

test("a row that is edited stays in a filtered view, so the next edit lands on the next row", async (t) => {
  const bench = await importSheet(t);
  await bench.click("textbox", "Filter");
  await bench.type("site");
  await bench.cell("Flood").click();
  await bench.type("{End}{ArrowLeft}Office{Enter}Yard{Enter}");
  assert.deepEqual(
    (await bench.saved()).models[0].causes.map(({ extras }) => extras[1]),
    ["Office", "Buying", "Yard"],
  );
});

test("a heading's button sorts, and a risk that is not rated leaves the others ranked", async (t) => {
  const bench = await importSheet(t);
  await bench.find("grid", "Risks").getByRole("columnheader", { name: "Overall" }).hover();
  await bench.click("button", /lowest first/);
  await bench.click("button", /highest first/);
  assert.deepEqual(await order(bench), ["Steel is late", "Flood", "=Strike"]);
  await bench.click("button", "Add risk");
  assert.match(await bench.answer(), /No answer yet/);
  await bench.find("cell", "1. Steel is late").waitFor({ state: "attached" });
});

test("rows that are pasted into a risk that was just added fill the register from there", async (t) => {
  const bench = await open(t, { example: "office-move" });
  await bench.click("button", "Add risk");
  await bench.paste("Lift fails\t0.2\t2\nPower cut\t0.9\t5\n");
  assert.deepEqual((await order(bench)).slice(6), ["Lift fails", "Power cut"]);
});

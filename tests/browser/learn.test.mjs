import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { printed } from "../support/cli.mjs";
import { lengths, loans, stamp } from "../support/records.mjs";
import { scratch } from "../support/scratch.mjs";
import { useSite } from "../support/workbench.mjs";

const open = useSite();
const files = scratch();
const sees = (bench, text) => bench.page.getByText(text).first().waitFor({ state: "attached" });

async function enter(bench, cell, text) {
  await bench.cell(cell).click();
  await bench.type(`${text}{Enter}`);
}

test("a dropped CSV becomes a classifier, which decides a new case and scores a file", async (t) => {
  const bench = await open(t);
  await bench.drop("loans.csv", loans());
  await sees(bench, "Rows: 400. Columns: 5.");
  await bench.find("button", "Identifier, left out").waitFor();
  await bench.choose("Method", "Naive Bayes");
  await bench.click("button", "Learn");
  await bench.cell("savings, In the data").click();
  await bench.click("menuitemcheckbox", "some");
  assert.match(await bench.answer(), /^repaid: yes\. .* “yes”, at (89|90)/);
  // Past a loss of 9, lending to one who defaults a tenth of the time no longer pays.
  await enter(bench, "yes, If no", "12");
  assert.match(await bench.answer(), /^repaid: no\. /);
  await sees(bench, /Acting at least risk loses 0.7 a row/);
  await bench.click("tab", "Compare");
  await bench.find("cell", "TTree").waitFor({ state: "attached" });
  await bench.find("figure", "ROC curve for “no”").waitFor({ state: "attached" });

  const saved = await bench.saved();
  assert.deepEqual([saved.models[0].case, saved.records], [{ savings: "some" }, undefined]);
  await bench.click("button", "Score a file");
  await bench.drop("fresh.csv", "savings,branch,age\nnone,east,30\n");
  await sees(bench, /“branch” has labels that the data never had/);
  assert.match(
    (await bench.download(() => bench.click("button", "Save as CSV"))).text,
    /p_yes,warning\r?\nnone,east,30,\w+,no,/,
  );
});

test("rows that are kept come back after a reload, to learn from again", async (t) => {
  const bench = await open(t);
  await bench.click("button", "Learn from data");
  await bench.paste(loans().replaceAll(",", "\t"));
  await bench.choose("Type", "Left out", bench.find("group", "branch"));
  await bench.click("button", "Keep the rows in the workbook");
  await bench.click("button", "Learn");
  await enter(bench, "yes, If no", "5");
  await bench.kept();
  await bench.page.reload();
  await bench.ready();
  await bench.click("button", "Learn again");
  await bench.find("button", "Left out").waitFor();
  await bench.choose("Method", "C4.5");
  await bench.click("button", "Learn");
  await sees(bench, /^C4.5, predicting “repaid” from 400 rows/);
  await bench.command("Remove the kept rows");
  const { models, records } = await bench.saved();
  assert.deepEqual([models.length, models[0].actions[1].losses, records], [1, [5, 0], undefined]);

  // One that predicts something else does not take its place.
  await bench.click("button", "Learn again");
  await bench.choose("Predict", "savings");
  await bench.click("button", "Learn");
  await sees(bench, /predicting “savings”/);
  assert.deepEqual(
    (await bench.saved()).models.map(({ name }) => name),
    ["repaid", "savings"],
  );
});

test("text in another encoding is asked about, and a corrected type shapes the network", async (t) => {
  const bench = await open(t);
  await bench.drop("loans.csv", Buffer.from(loans().replace("savings", "épargne"), "latin1"));
  await sees(bench, /not UTF-8/);
  await bench.choose("Encoding", /^Western/);
  await bench.choose("Type", "Left out", bench.find("group", "branch"));
  await bench.click("tab", "Network");
  await bench.click("button", "Learn");
  await bench.click("button", "Done");
  const { nodes } = (await bench.saved()).models[0];
  assert.deepEqual(
    nodes.map(({ name }) => name),
    ["épargne", "age", "repaid"],
  );
  assert.equal(nodes.flatMap(({ parents = [] }) => parents).length, 1);
});

test("a cut-off's threshold moves with the losses, and an image gives a mask", async (t) => {
  const bench = await open(t);
  await bench.drop("lengths.csv", lengths());
  await bench.click("tab", "Cut-off");
  await bench.click("button", "Learn");
  assert.match(await bench.answer(), /^Cut length at 15\./);
  await enter(bench, "short, If long", "10");
  assert.match(await bench.answer(), /^Cut length at 14.65/);
  await bench.drop("stamp.ppm", stamp());
  await sees(bench, "An image of 1,600 pixels.");
  await bench.click("button", "Learn");
  await bench.find("figure", "Mask").waitFor({ state: "attached" });
  await bench.click("button", "Save a mask");
  assert.equal(
    (await bench.download(() => bench.click("button", "Save the mask (PNG)"))).name,
    "stamp-mask.png",
  );
});

test("a large file shows its progress, and its learning can be stopped", async (t) => {
  const bench = await open(t);
  await bench.drop("many.csv", loans(250_000));
  await sees(bench, "Rows: 250,000. Columns: 5.");
  await bench.click("button", "Learn");
  await sees(bench, /Learning from many.csv: [1-9]/);
  await bench.click("button", "Stop");
  await bench.click("button", "Compare every method");
  await bench.choose("Method", "Naive Bayes");
  await bench.click("button", "Learn");
  await sees(bench, /from 250,000 rows of many.csv/);
});

test("a payoff table in another encoding can still be opened as one", async (t) => {
  const bench = await open(t);
  await bench.drop(
    "fête.csv",
    Buffer.from("Action,Rain,Sun\nProbability,0.3,0.7\nTente,40,60\nPré,-50,120\n", "latin1"),
  );
  await bench.choose("Encoding", /^Western/);
  await bench.click("button", "Open as a payoff table or register");
  assert.match(await bench.answer(), /^Pré\. .* 69/);
});

test("a payoff table opens from .xlsx, and its results save as one", async (t) => {
  const table = files.write(
    "party.csv",
    "Action,Rain,Sun\nProbability,0.3,0.7\nMarquee,40,60\nOpen air,-50,120\n",
  );
  printed("convert", table, `${table}.xlsx`);
  const bench = await open(t);
  await bench.drop("party.xlsx", readFileSync(`${table}.xlsx`));
  assert.match(await bench.answer(), /^Open air\. .* 69/);
  assert.ok((await bench.download(() => bench.command("results (.xlsx)"))).bytes.includes("xl/workbook.xml"));
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { noises, subscribers } from "../support/records.mjs";
import { useSite } from "../support/workbench.mjs";

const open = useSite();
const sees = (bench, text) => bench.page.getByText(text).first().waitFor({ state: "attached" });

test("a dropped panel suggests a forecast, whose chain opens as a model", async (t) => {
  const bench = await open(t);
  await bench.drop("subscribers.csv", subscribers());
  await bench.find("button", "Forecast").waitFor();
  assert.equal(await bench.find("tab", "Forecast").getAttribute("aria-selected"), "true");
  await bench.choose("Unit", /^None/);
  await bench.click("button", "Forecast");
  await sees(bench, /is both “\w+” and “\w+”/);
  await bench.choose("Unit", "customer");
  await bench.click("button", "Forecast");
  await sees(bench, /off on average by 0 with fixed transitions, .* by 4 with no change/);
  await bench.find("figure", "What comes next, with fixed transitions").waitFor({ state: "attached" });
  await bench.click("button", "Open as a model");
  const [model] = (await bench.saved()).models;
  assert.deepEqual([model.kind, model.cohort], ["markov", 64]);
  assert.match(JSON.stringify(model), /"60\/120"/);
});

test("hidden states are learned from a dropped file", async (t) => {
  const bench = await open(t);
  await bench.drop("noises.csv", noises());
  await bench.choose("States are", "Hidden: find 2");
  await bench.click("button", "Learn");
  await sees(bench, /2 hidden states behind 3 symbols/);
  await bench.click("button", "Open as a model");
  assert.deepEqual((await bench.saved()).models[0].symbols, ["hum", "rattle", "whir"]);
});

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { printed, solved } from "../support/cli.mjs";

const example = (name) => join(import.meta.dirname, `../../public/examples/${name}.fw.json`);
const frontier = ({ cost_effectiveness: rows }) =>
  rows.map(({ name, cost, effect, icer }) => [
    name,
    Math.round(cost),
    effect.toFixed(3),
    icer && Math.round(icer),
  ]);

test("the HIV model gives the published figures", () => {
  // Briggs, Claxton and Sculpher, Decision Modelling for Health Economic Evaluation (2006), exercise 2.5.
  assert.deepEqual(frontier(solved(example("hiv"))[0]), [
    ["Monotherapy", 44_663, "7.991", null],
    ["Combination", 50_602, "8.937", 6276],
  ]);
});

test("the Sick-Sicker model gives the published figures", () => {
  // Alarid-Escudero and others, Medical Decision Making 43 (2023).
  assert.deepEqual(frontier(solved(example("sick-sicker"))[0]), [
    ["Standard care", 151_580, "20.711", null],
    ["B", 259_100, "22.184", 72_988],
    ["A", 284_805, "21.499", null],
    ["AB", 378_875, "23.137", 125_764],
  ]);
});

test("the thresholds of the willingness to pay are the ICERs", () => {
  const { variables } = JSON.parse(printed("sensitivity", example("sick-sicker"), "--json"));
  assert.deepEqual(
    variables.find(({ name }) => name === "wtp").thresholds.map(({ at, above }) => [Math.round(at), above]),
    [
      [72_988, "B"],
      [125_764, "AB"],
    ],
  );
});

test("a tree takes its probabilities from a network and its ends from a cohort", () => {
  const clinic = example("clinic");
  const [tree, course] = solved(clinic);
  const [{ posteriors }] = solved(clinic, "--model", "Diagnosis", "--evidence", "Cough=yes");
  const worth = (strategy) => course.options.find(({ name }) => name === strategy).value;
  const expected =
    posteriors.Disease.yes * worth("Ill, treated") + posteriors.Disease.no * worth("Well, treated");
  assert.ok(Math.abs(tree.options[0].value / expected - 1) < 1e-12);
  assert.deepEqual(solved(clinic, "--model", tree.name), [tree]);
});

test("a simulation runs through links, and gives one answer on any number of workers", () => {
  const run = (workers) =>
    JSON.parse(printed("simulate", example("clinic"), "--json", "--draws", "20000", "--workers", workers));
  const alone = run("1");
  assert.deepEqual(run("2"), alone);
  assert.ok(alone.evpi > 0);
});

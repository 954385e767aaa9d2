import assert from "node:assert/strict";
import { test } from "node:test";
import { printed, solved } from "../support/cli.mjs";
import { assertClose } from "../support/close.mjs";
import { answers, partyAnswer, partySheet, wildcatterAnswer, workbook } from "../support/samples.mjs";
import { scratch } from "../support/scratch.mjs";

const files = scratch();
const file = files.write("samples.fw.json", workbook());

test("--json prints only JSON, with a result for each model", () => {
  assertClose(solved(file), answers);
});

test("without --json, the answers are in words", () => {
  const text = printed("solve", file);
  for (const part of ["Adviser", "28.3", "Drill", "Late parts"]) assert.ok(text.includes(part), part);
  assert.doesNotMatch(text, /[{}]/);
});

test("--model picks one model", () => {
  assertClose(solved(file, "--model", "Wildcatter"), [wildcatterAnswer]);
});

test("--set may be repeated, and leaves the file alone", () => {
  // At even odds investing loses 10, and advice is worth 0.5 × 0.85 × 60 − 0.5 × 0.1 × 80 = 21.5.
  const [table] = solved("--set", "p_good=0.5", file, "--set", "fee=22");
  assertClose(table, { best: "Withdraw", best_experiment: null, experiments: [{ net_gain: -0.5 }] });
  assert.equal(files.read("samples.fw.json"), workbook());
});

test("--set takes a formula, and JSON keeps every digit", () => {
  assert.equal(solved(file, "--set", "fee=p_good / 3")[0].experiments[0].cost, 0.7 / 3);
});

test("--set reads a point as the decimal mark", () => {
  assert.equal(solved(file, "--set", "fee=1.234")[0].experiments[0].cost, 1.234);
});

test("a payoff table is read from CSV", () => {
  assertClose(solved(files.write("party.csv", partySheet)), [{ name: "party", ...partyAnswer }]);
});

test("so is one with a byte order mark, semicolons, decimal commas and CRLF", () => {
  const sheet = `\uFEFF${partySheet.replaceAll(",", ";").replaceAll(".", ",").replaceAll("\n", "\r\n")}`;
  assertClose(solved(files.write("excel.csv", sheet)), [partyAnswer]);
});

test("a risk register is read from CSV", () => {
  const sheet = 'Risk,Owner,Probability,Impact\nStrike,Ann,10%,4\n"Parts, late",Bo,30%,3\n';
  const ranking = [
    { name: "Parts, late", overall: 0.9 },
    { name: "Strike", overall: 0.4 },
  ];
  assertClose(solved(files.write("register.csv", sheet)), [{ kind: "risks", ranking }]);
});

test("a table without probabilities gives only its criteria", () => {
  const [table] = solved(files.write("unsure.csv", partySheet.replace(/Probability.*\n/, "")));
  // The worst payoffs are 40 and −50, the best 60 and 120, and the largest regrets 60 and 90.
  assertClose(table, {
    value: undefined,
    criteria: { maximin: "Marquee", maximax: "Café 庭", minimax_regret: "Marquee" },
  });
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { forkwise, printed } from "../support/cli.mjs";
import { assertClose } from "../support/close.mjs";
import { answers, partySheet, workbook } from "../support/samples.mjs";
import { scratch } from "../support/scratch.mjs";

const files = scratch();
const file = files.write("samples.fw.json", workbook());

for (const [extension, format, shape] of [
  ["txt", "text", /^Samples\n/],
  ["html", "html", /^<!doctype html>[^]*<\/html>\s*$/i],
  ["svg", "svg", /<svg [^]*<\/svg>\s*$/],
  ["csv", "csv", /^p_good,0\.7\r$/m],
]) {
  test(`.${extension} and --format ${format} give the same report, which holds the answers`, () => {
    assert.equal(printed("report", file, "-o", files.path(`out.${extension}`)), "");
    const report = files.read(`out.${extension}`);
    assert.match(report, shape);
    for (const part of ["Adviser", "Drill", "Late parts"]) assert.ok(report.includes(part), part);
    assert.equal(printed("report", file, "--format", format), report);
  });
}

test("--format overrides the extension", () => {
  printed("report", file, "--format", "svg", "-o", files.path("picture.txt"));
  assert.match(files.read("picture.txt"), /<svg /);
});

test("the full report adds the working, which --summary leaves out", () => {
  assert.match(printed("report", file), /0\.7 × 0\.85/);
  assert.doesNotMatch(printed("report", file, "--summary"), /0\.7 × 0\.85/);
});

test("--set and --model apply to a report", () => {
  const report = printed("report", file, "--model", "Investment", "--set", "fee=7");
  assert.match(report, /26\.3/); // 33.3 − 7
  assert.doesNotMatch(report, /Drill/);
});

test("--json with -o writes the report and prints the results", () => {
  assertClose(JSON.parse(printed("report", file, "--json", "-o", files.path("both.html"))).models, answers);
  assert.match(files.read("both.html"), /Adviser/);
});

test("a report never replaces its own input", () => {
  const sheet = files.write("party.csv", partySheet);
  assert.equal(forkwise("report", sheet, "-o", sheet).status, 2);
  assert.equal(files.read("party.csv"), partySheet);
});

/** The samples, with `text` put before every name but those of the variables. */
function withNames(text) {
  const prefixed = (key, value) => (key === "name" || key === "event" ? text + value : value);
  return files.write("names.fw.json", workbook(JSON.parse(workbook(), prefixed).models, text));
}

test("markup in names stays text in HTML and SVG", () => {
  for (const format of ["html", "svg"]) {
    const report = printed("report", withNames('"><blink>&'), "--format", format);
    assert.doesNotMatch(report, /<blink/);
    assert.match(report, /&lt;blink&gt;&amp;/);
  }
});

test("a name does not become a spreadsheet's formula", () => {
  const report = printed("report", withNames("=1+2 "), "--format", "csv");
  assert.match(report, /=1\+2/);
  assert.doesNotMatch(report, /(^\uFEFF?|,)"?=1\+2/m);
});

test("a name cannot send control codes to the terminal", () => {
  assert.ok(!printed("report", withNames("\x1b[31m")).includes("\x1b"));
});

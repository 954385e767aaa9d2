import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { forkwise } from "../support/cli.mjs";
import { workbook } from "../support/samples.mjs";
import { scratch } from "../support/scratch.mjs";

const files = scratch();
const good = workbook();

function assertRefused(args, file, complaint) {
  const { status, stdout, stderr } = forkwise(...args);
  assert.deepEqual({ status, stdout }, { status: 1, stdout: "" });
  assert.ok(stderr.startsWith(`${file}: `), stderr);
  assert.match(stderr, complaint);
}

for (const [what, name, content, complaint] of [
  ["an empty file", "a.fw.json", "", /empty/],
  ["a file cut short", "a.fw.json", good.slice(0, 200), /ends too early/],
  ["broken JSON", "a.fw.json", '{"forkwise": 1,\n"title" "x"}', /line 2, column \d+: .*JSON/],
  ["a newer format", "a.fw.json", '{"forkwise": 99}', /99/],
  [
    "a misspelled key",
    "a.fw.json",
    good.replace('"payoffs"', '"payofs"'),
    /Investment.*Invest.*payofs.*payoffs/,
  ],
  [
    "a misspelled variable",
    "a.fw.json",
    good.replace('"cost": "fee"', '"cost": "fees"'),
    /Investment.*Adviser.*fees.*fee/,
  ],
  [
    "probabilities short of 1",
    "a.fw.json",
    good.replace('"probability": "#"', '"probability": 0.2'),
    /Investment.*0\.9/,
  ],
  ["a blank payoff", "a.csv", "Action,Rain,Sun\nMarquee,40,\nLawn,1,2\n", /Marquee.*Sun/],
  ["text that is not UTF-8", "a.csv", Buffer.from("Action,Rain\nCafé,1\n", "latin1"), /UTF-8/],
]) {
  test(`${what} gives status 1, and the file, place and cause on standard error`, () => {
    const file = files.write(name, content);
    assertRefused(["solve", file], file, complaint);
    assertRefused(["solve", file, "--json"], file, complaint);
  });
}

test("a missing file is bad input", () => {
  assertRefused(["solve", files.path("none.fw.json")], files.path("none.fw.json"), /No such file/);
});

test("a wrong --set or --model is refused, with the nearest name", () => {
  const file = files.write("good.fw.json", good);
  assertRefused(["solve", file, "--set", "p_god=1"], file, /p_god.*p_good/);
  assertRefused(["solve", file, "--set", "p_good=1.5"], file, /Good.*1\.5/);
  assertRefused(["solve", file, "--model", "Wildcater"], file, /Wildcater.*Wildcatter/);
});

test("a report that cannot be written names its file", () => {
  const out = files.path("nowhere/out.html");
  assertRefused(["report", files.write("good.fw.json", good), "-o", out], out, /No such file/);
});

test("bad input leaves no report behind", () => {
  const file = files.write("bad.fw.json", "{");
  assertRefused(["report", file, "-o", files.path("out.html")], file, /./);
  assert.ok(!existsSync(files.path("out.html")));
});

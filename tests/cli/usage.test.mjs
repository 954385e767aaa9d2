import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { forkwise, printed } from "../support/cli.mjs";
import { workbook } from "../support/samples.mjs";
import { scratch } from "../support/scratch.mjs";

const files = scratch();
const file = files.write("samples.fw.json", workbook());

test("--help lists the verbs, and a verb's help lists its options", () => {
  assert.match(printed("--help"), /solve[^]*report/);
  for (const option of ["--set", "--model", "--json"]) assert.ok(printed("solve", "--help").includes(option));
  for (const option of ["--output", "--format", "--summary"])
    assert.ok(printed("report", "--help").includes(option));
});

test("--version gives the project's version", () => {
  const project = readFileSync(new URL("../../CMakeLists.txt", import.meta.url), "utf8");
  assert.equal(printed("--version"), `forkwise ${project.match(/project\(Forkwise VERSION (\S+)/)[1]}\n`);
});

for (const [what, args, complaint] of [
  ["no verb", [], /--help/],
  ["an unknown verb", ["slove", file], /--help/],
  ["no file", ["solve"], /FILE/],
  ["an unknown option", ["solve", file, "--jsno"], /--jsno/],
  ["--set without a value", ["solve", file, "--set", "fee"], /NAME=VALUE/],
  ["an unknown format", ["report", file, "--format", "pdf"], /pdf/],
  ["an unknown extension", ["report", file, "-o", files.path("out.pdf")], /out\.pdf: .*\.html/],
]) {
  test(`${what} is bad usage, with status 2`, () => {
    const { status, stdout, stderr } = forkwise(...args);
    assert.deepEqual({ status, stdout }, { status: 2, stdout: "" });
    assert.match(stderr, complaint);
  });
}

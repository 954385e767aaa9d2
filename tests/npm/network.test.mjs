import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { solved } from "../support/cli.mjs";
import { assertClose } from "../support/close.mjs";
import { install } from "./install.mjs";

const project = install();
const { open } = await import(pathToFileURL(project.write("use.js", 'export * from "forkwise";')));
const file = "public/examples/car.fw.json";
const book = await open(readFileSync(file), file);

test("evidence of each kind gives what the command line does, for that call only", () => {
  const before = book.solve();
  assertClose(
    book.solve({
      evidence: { Headlights: "dim", "Fuel gauge": [1, 4], "Car starts": null },
      target: "Tank",
      explain: true,
    }).models,
    solved(
      file,
      "--evidence=Headlights=dim",
      "--likelihood=Fuel gauge=1,4",
      "--evidence=Car starts=",
      "--target=Tank",
      "--explain",
    ),
  );
  assert.deepEqual(book.solve(), before);
});

test("a saved network opens again by its content alone", async () => {
  for (const format of ["bif", "bifxml", "xdsl", "net"]) {
    const [result] = (await open(book.save({ format }))).solve().models;
    // Good unless its age, the lights or the leak say otherwise.
    assertClose(result.posteriors.Battery.good, (1 - 0.3 * 0.28) * (1 - 0.03 * 0.9) * 0.988);
  }
});

test("wrong evidence is an error of input or of usage", () => {
  assert.throws(() => book.solve({ evidence: { Tank: "full" } }), {
    kind: "input",
    message: /no state “full”/,
  });
  assert.throws(() => book.solve({ evidence: { Tank: 1 } }), { kind: "input", message: /no state “1”/ });
  assert.throws(() => book.solve({ evidence: { Tank: true } }), { kind: "usage" });
  assert.throws(() => book.solve({ method: "guess" }), { kind: "usage" });
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { printed } from "../support/cli.mjs";
import { assertClose } from "../support/close.mjs";
import { bet } from "../support/samples.mjs";
import { install } from "./install.mjs";

const project = install();
const { open } = await import(pathToFileURL(project.write("use.js", 'export * from "forkwise";')));
const file = project.write("bet.fw.json", bet());
const book = await open(bet(), file);

test("sensitivity and simulate give what the command line does", async () => {
  assertClose(await book.sensitivity(), JSON.parse(printed("sensitivity", file, "--json")));
  assertClose(
    await book.simulate({ seed: 3 }),
    JSON.parse(printed("simulate", file, "--seed", "3", "--json")),
  );
});

test("workers, and other simulations at the same time, do not change a seed's answer", async () => {
  const options = { draws: 300_000, seed: 2 };
  const alone = await book.simulate(options);
  const [two, , one] = await Promise.all([
    book.simulate({ ...options, workers: 2 }),
    book.simulate({ ...options, workers: 3, scenario: "Gloom" }),
    book.simulate(options),
    book.simulate({ ...options, set: { p: 0.9 } }),
  ]);
  assert.deepEqual([two, one], [alone, alone]);
});

for (const workers of [1, 2]) {
  test(`a simulation on ${workers} workers reports its progress, and stops when asked`, async () => {
    const control = new AbortController();
    const seen = [];
    const onProgress = ({ done, total, soFar }) => {
      seen.push(done);
      assert.deepEqual([total, soFar().draws], [1e9, done]);
      if (seen.length === 3) setTimeout(() => control.abort(new Error("enough")));
    };
    await assert.rejects(
      book.simulate({ draws: 1e9, workers, signal: control.signal, onProgress }),
      /enough/,
    );
    assert.ok(seen[0] < seen[1] && seen[1] < seen[2]);
    assert.equal((await book.simulate({ draws: 10, workers })).draws, 10);
  });
}

test("wrong options are refused by name", async () => {
  for (const options of [
    { draws: 0 },
    { seed: -1 },
    { workers: 1.5 },
    { groups: ["p"] },
    { signal: true },
    { drawz: 1 },
  ])
    await assert.rejects(book.simulate(options), {
      kind: "usage",
      message: new RegExp(Object.keys(options)[0]),
    });
  await assert.rejects(book.sensitivity({ map: ["p", "price"] }), {
    kind: "input",
    message: /Did you mean “prize”/,
  });
});

test("save gives a workbook that opens to the same answer", async () => {
  assertClose((await open(book.save({ scenario: "Gloom" }))).solve().models, [{ best: "Pass", value: 40 }]);
});

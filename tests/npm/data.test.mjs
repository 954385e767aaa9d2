import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { printed } from "../support/cli.mjs";
import { assertClose } from "../support/close.mjs";
import { lengths, loans, stamp } from "../support/records.mjs";
import { install } from "./install.mjs";

const project = install();
const { openData } = await import(pathToFileURL(project.write("use.js", 'export * from "forkwise";')));
const file = project.write("loans.csv", loans());
const data = await openData(loans(), "loans.csv");

test("every classifier and the network are those of the command line", async () => {
  assert.deepEqual(
    data.columns.map(({ type }) => type),
    ["ignore", "category", "category", "number", "category"],
  );
  const { book, ...learned } = await data.learnClassifier({ compare: true, losses: { no: { yes: 5 } } });
  assertClose(
    learned,
    JSON.parse(printed("learn", "classifier", file, "--compare", "--loss", "no=5", "--json")),
  );
  assert.equal(book.solve({ evidence: { savings: "none", age: 40 } }).models[0].best, "no");
  assert.deepEqual(
    (await data.predict(book)).slice(0, 2).map(({ decision }) => decision),
    ["yes", "no"],
  );
  assert.match(
    new TextDecoder().decode(await data.score(book)),
    /^id,savings,branch,age,repaid,prediction,decision/,
  );
  assert.equal(new TextDecoder().decode(book.report({ format: "xlsx" }).subarray(0, 2)), "PK");
  const { arcs, bic } = await data.learnNetwork({ forbid: [["repaid", "savings"]] });
  assertClose(
    { arcs, bic },
    { arcs: [["savings", "repaid"]], bic: JSON.parse(printed("learn", "network", file, "--json")).bic },
  );
});

test("calls on several files, a Blob among them, take their turns", async () => {
  const [column, image] = await Promise.all([openData(new Blob([lengths()])), openData(stamp())]);
  const [cut, masked, learned] = await Promise.all([
    column.cutoff(),
    image.cutoff(),
    data.learnClassifier({ method: "lda" }),
  ]);
  assertClose([cut.threshold, masked.channel, learned.rows], [15, "blue", 400]);
  assert.equal(new TextDecoder().decode((await image.score(masked.book)).subarray(1, 4)), "PNG");
});

test("long work tells its progress and can be stopped, and the data stay usable", async () => {
  const many = await openData(loans(200_000));
  const stopper = new AbortController();
  const onProgress = (fraction) => stopper.abort(new Error(`stopped within ${fraction > 0 && fraction < 1}`));
  await assert.rejects(
    many.learnClassifier({ compare: true, folds: 100, signal: stopper.signal, onProgress }),
    /stopped within true/,
  );
  assert.equal((await many.learnClassifier({ method: "naive-bayes" })).rows, 200_000);
});

test("a file too large to keep as text is read again when that is needed", async () => {
  // Spaces around a value mean nothing, and bring the file to 40 MB.
  const large = await openData(loans().replaceAll("\n", `${" ".repeat(100_000)}\n`), "loans.csv");
  const { book } = await large.learnClassifier({ method: "naive-bayes" });
  // Scoring uses up the records, and a column of numbers must be read anew to be a target.
  for (let turn = 0; turn < 2; turn++) assert.deepEqual(await large.score(book), await data.score(book));
  assert.equal((await large.learnClassifier({ method: "naive-bayes", target: "age" })).rows, 400);
});

test("wrong options and wrong files are refused by name", async () => {
  await assert.rejects(data.learnClassifier({ traget: "repaid" }), {
    kind: "usage",
    message: /“traget” is not an option/,
  });
  await assert.rejects(data.learnClassifier({ folds: 1 }), { kind: "usage" });
  await assert.rejects(data.predict({}), { kind: "usage" });
  await assert.rejects(data.learnClassifier({ target: "x" }), {
    kind: "input",
    message: /^loans.csv: There is no column “x”/,
  });
  await assert.rejects(openData("", "empty.csv"), { kind: "input", message: /^empty.csv: / });
});

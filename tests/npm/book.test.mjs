import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { irregularTree, treeWorkbook } from "../../bench/trees.ts";
import { forkwise, printed, solved } from "../support/cli.mjs";
import { assertClose } from "../support/close.mjs";
import { answers, partyAnswer, partySheet, wildcatterAnswer, workbook } from "../support/samples.mjs";
import { install } from "./install.mjs";

const project = install();
const { open, ForkwiseError } = await import(
  pathToFileURL(project.write("use.js", 'export * from "forkwise";'))
);
const file = project.write("samples.fw.json", workbook());
const book = await open(workbook(), file);

test("solve answers at once, for every model or for one", () => {
  assertClose(book.solve().models, answers);
  assertClose(book.solve({ model: "Wildcatter" }).models, [wildcatterAnswer]);
});

test("set takes numbers exactly, takes formulas, and lasts for one call", () => {
  const cost = (set) => book.solve({ set }).models[0].experiments[0].cost;
  for (const fee of [7, 0, 1.234, 1234, 0.1 + 0.2, 1e-300, 1e21]) assert.equal(cost({ fee }), fee);
  assert.equal(cost({ fee: "p_good * 2" }), 1.4);
  assert.equal(cost(undefined), 5);
});

test("content may be a string, a Buffer, part of a Uint8Array or an ArrayBuffer", async () => {
  const encode = (text) => new TextEncoder().encode(text);
  const part = encode(`{{${partySheet}}}`).subarray(2, -2);
  for (const content of [partySheet, Buffer.from(partySheet), part, encode(partySheet).buffer]) {
    assertClose((await open(content, "party.csv")).solve().models, [partyAnswer]);
  }
});

test("without a name, the content gives the format", async () => {
  assertClose((await open(partySheet)).solve().models, [partyAnswer]);
  assertClose((await open(workbook())).solve().models, answers);
});

test("a book still answers after its buffer is reused and many larger books are opened", async () => {
  const bytes = Buffer.from(partySheet);
  const opening = open(bytes, "party.csv");
  bytes.fill(0);
  const first = await opening;
  for (let count = 0; count < 8; count++) await open(workbook() + " ".repeat(4 << 20));
  assertClose(first.solve().models, [partyAnswer]);
});

test("a file that cannot be read rejects with the command line's message", async () => {
  const text = workbook().replace('"payoffs"', '"payofs"');
  const bad = project.write("bad.fw.json", text);
  const error = await open(text, bad).catch((thrown) => thrown);
  assert.ok(error instanceof ForkwiseError && error instanceof Error);
  assert.equal(error.kind, "input");
  assert.match(error.message, /Investment.*Invest.*payofs/);
  assert.equal(`${error.message}\n`, forkwise("solve", bad).stderr);
});

test("a problem in a model throws with its place and cause, and the book stays usable", () => {
  const input = (message) => ({ name: "ForkwiseError", kind: "input", message });
  assert.throws(() => book.solve({ set: { p_good: 1.5 } }), input(/Investment.*Good.*1\.5/));
  assert.throws(() => book.report({ set: { fea: 1 } }), input(/fea.*fee/));
  assert.throws(() => book.solve({ model: "Wildcater" }), input(/Wildcatter/));
  assertClose(book.solve().models, answers);
});

test("a wrong call is an error, never ignored", async () => {
  const usage = (message) => ({ name: "ForkwiseError", kind: "usage", message });
  assert.throws(() => book.solve({ sett: { fee: 7 } }), usage(/sett.*set, model/));
  assert.throws(() => book.solve({ format: "html" }), usage(/format/));
  assert.throws(() => book.solve("Investment"), usage(/object/));
  assert.throws(() => book.solve({ set: new Map([["fee", 7]]) }), usage(/set.*object/));
  assert.throws(() => book.solve({ model: 1 }), usage(/model.*string/));
  for (const fee of [NaN, Infinity, null, undefined, true])
    assert.throws(() => book.solve({ set: { fee } }), usage(/fee/));
  assert.throws(() => book.report({ format: "pdf" }), usage(/pdf.*html/));
  assert.throws(() => book.report({ scope: "all" }), usage(/all.*everything/));
  await assert.rejects(open({ forkwise: 1 }), usage(/content/));
});

test("WebAssembly and the native program give the same results, to the last bit", async () => {
  assert.deepEqual(book.solve({ set: { fee: 7 } }).models, solved(file, "--set", "fee=7"));
  const tree = treeWorkbook(irregularTree(3000));
  assert.deepEqual((await open(tree)).solve().models, solved(project.write("tree.fw.json", tree)));
});

test("they also write the same reports", () => {
  for (const format of ["text", "html", "svg", "csv"]) {
    assert.equal(book.report({ format }), printed("report", file, "--format", format), format);
  }
  assert.equal(book.report({ scope: "answer" }), printed("solve", file));
  assert.equal(book.report({ scope: "summary" }), printed("report", file, "--summary"));
});

test("the deepest tree allowed fits WebAssembly's stack", async () => {
  const levels = 9_999;
  const step = '{"name": "Go", "type": "decision", "payoff": 1, "children": [';
  const root = `${step.repeat(levels)}{"name": "End"}${"]}".repeat(levels)}`;
  const deep = await open(`{"forkwise": 1, "models": [{"kind": "tree", "name": "Chain", "root": ${root}}]}`);
  assert.equal(deep.solve().models[0].value, levels);
});

test("so does the deepest formula, and a deeper one is refused", () => {
  const nested = (depth) => ({ set: { fee: `${"abs(".repeat(depth)}7${")".repeat(depth)}` } });
  assert.equal(book.solve(nested(999)).models[0].experiments[0].cost, 7);
  assert.throws(() => book.solve(nested(5000)), ForkwiseError);
});

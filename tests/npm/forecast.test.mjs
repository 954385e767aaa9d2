import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { printed } from "../support/cli.mjs";
import { assertClose } from "../support/close.mjs";
import { noises, subscribers } from "../support/records.mjs";
import { install } from "./install.mjs";

const project = install();
const { openData } = await import(pathToFileURL(project.write("use.js", 'export * from "forkwise";')));

test("a forecast is that of the command line, with its model and its charts", async () => {
  const data = await openData(subscribers(), "subscribers.csv");
  const { book, report, ...forecast } = await data.forecast({ train: 0.6, ahead: 2, report: "svg" });
  const file = project.write("subscribers.csv", subscribers());
  assertClose(forecast, JSON.parse(printed("forecast", file, "--train", "0.6", "--ahead", "2", "--json")));
  assert.equal(book.solve().models[0].kind, "markov");
  assert.match(report, /<svg.*Forecast against actual: trial/s);
  await assert.rejects(data.forecast({ train: 80 }), { kind: "usage" });
  await assert.rejects(data.forecast({ unit: null }), { kind: "input", message: /is both/ });
});

test("a long forecast tells its progress and can be stopped, and the data stay usable", async () => {
  // Each of 100 states leads to every other, which makes 1,000 steps ahead the most work that there can be.
  const lines = Array.from(
    { length: 10_000 },
    (_, i) => `${i},1,s${i % 100}\n${i},2,s${Math.floor(i / 100)}\n`,
  );
  const data = await openData(`unit,time,state\n${lines.join("")}`);
  const stopper = new AbortController();
  const onProgress = (fraction) => stopper.abort(new Error(`stopped within ${fraction > 0 && fraction < 1}`));
  await assert.rejects(
    data.forecast({ ahead: 1000, signal: stopper.signal, onProgress }),
    /stopped within true/,
  );
  assertClose((await data.forecast({ ahead: 1 })).future.methods[0].forecast[0], Array(100).fill(100));
});

test("a hidden Markov model is learned, and then reads the rows", async () => {
  const data = await openData(noises(), "noises.csv");
  const { book, log_likelihood, emissions } = await data.learnHidden({ states: 2, symbol: "noise" });
  const decoded = await data.decode(book);
  assert.ok(Math.abs(decoded.log_likelihood - log_likelihood) < 1e-3);
  const { prediction, time, unit } = decoded.predictions[150];
  assert.deepEqual([unit, time, emissions[prediction].rattle > 0.99], ["m1", "30", true]);
  assert.match(new TextDecoder().decode(await data.score(book)), /^machine,hour,noise,prediction,filtered_/);
  assert.ok((await data.learnHidden({ start: book, iterations: 1 })).log_likelihood > log_likelihood - 1e-3);
  await assert.rejects(data.predict(book), { kind: "usage", message: /decode/ });
});

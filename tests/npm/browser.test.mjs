import assert from "node:assert/strict";
import { after, test } from "node:test";
import { buildSync } from "esbuild";
import { launch } from "../support/chromium.mjs";
import { assertClose } from "../support/close.mjs";
import { answers, workbook } from "../support/samples.mjs";
import { serve } from "../support/server.mjs";
import { install } from "./install.mjs";

const project = install();
const server = await serve(project.folder, "/some/folder/");
after(() => server.close());
const browser = await launch();
after(() => browser.close());

const unbundled = "./node_modules/forkwise/index.js";
project.write("samples.fw.json", workbook());

/** A script that solves the samples and hands `deliver` the models, or the error's text. */
const job = (from, deliver = "window.deliver") => `import { open } from "${from}";
  fetch("samples.fw.json")
    .then(async (response) => (await open(await response.arrayBuffer(), "samples.fw.json")).solve().models)
    .catch(String)
    .then((result) => ${deliver}(result));`;

/** What the script delivers, on a page whose policy forbids eval. */
async function resultOf(script, { type = "module", prepare } = {}) {
  project.write("main.js", script);
  project.write(
    "index.html",
    `<!doctype html>
    <meta http-equiv="Content-Security-Policy" content="default-src 'self'; script-src 'self' 'wasm-unsafe-eval'">
    <script type="${type}" src="main.js"></script>`,
  );
  const page = await browser.newPage();
  const { promise, resolve } = Promise.withResolvers();
  page.on("pageerror", (error) => resolve(String(error)));
  await page.exposeFunction("deliver", resolve);
  await prepare?.(page);
  await page.goto(server.url);
  const result = await promise;
  await page.close();
  assert.notEqual(typeof result, "string", result);
  return result;
}

const patient = { timeout: 120_000 };

test("it runs in a page without a bundler", patient, async () => {
  assertClose(await resultOf(job(unbundled)), answers);
});

test("it runs in a worker", patient, async () => {
  project.write("worker.js", job(unbundled, "postMessage"));
  const script = 'new Worker("worker.js", { type: "module" }).onmessage = ({ data }) => deliver(data);';
  assertClose(await resultOf(script), answers);
});

for (const [format, type] of [
  ["esm", "module"],
  ["iife", "text/javascript"],
]) {
  test(`esbuild bundles it as ${format} with no settings and no warnings`, patient, async () => {
    const stdin = { contents: job("forkwise"), resolveDir: project.folder };
    const { outputFiles, warnings } = buildSync({ stdin, bundle: true, minify: true, format, write: false });
    assert.deepEqual(warnings, []);
    assertClose(await resultOf(outputFiles[0].text, { type }), answers);
  });
}

test("a download of the engine that fails is named, and tried again by the next open", patient, async () => {
  const script = `import { open } from "${unbundled}";
    const text = ${JSON.stringify(workbook())};
    const failure = await open(text).catch(String);
    deliver({ failure, models: (await open(text)).solve().models });`;
  const prepare = (page) =>
    page.route("**/engine.wasm", (route) => route.fulfill({ status: 503 }), { times: 1 });
  const { failure, models } = await resultOf(script, { prepare });
  assert.match(failure, /engine\.wasm.*503/);
  assertClose(models, answers);
});

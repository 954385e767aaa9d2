import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { buildSync } from "esbuild";
import { printed } from "../support/cli.mjs";
import { install, top } from "./install.mjs";

const project = install();
const installed = (name) => project.read(`node_modules/forkwise/${name}`);
const example = project.write("example.js", installed("README.md").match(/```js\n([^]*?)```/)[1]);
const exampleOutput = "Open air 69 27\n"; // worked out in support/samples.mjs
const run = (node, ...args) => execFileSync(node, args, { encoding: "utf8", env: {} });

test("the package has the command line's version, its licences and no dependencies", () => {
  const { name, version, license, dependencies } = JSON.parse(installed("package.json"));
  assert.equal(`${name} ${version}\n`, printed("--version"));
  assert.deepEqual({ license, dependencies }, { license: "MIT", dependencies: undefined });
  assert.match(installed("LICENSE"), /The Forkwise authors/);
  assert.match(installed("THIRD-PARTY-NOTICES.md"), /Emscripten/);
});

test("the README's example runs, with eval forbidden, in every Node from 20 on that is on the PATH", () => {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "node"));
  for (const node of new Set([process.execPath, ...onPath.filter((path) => existsSync(path))])) {
    if (parseInt(run(node, "--version").slice(1)) < 20) continue;
    assert.equal(run(node, "--disallow-code-generation-from-strings", example), exampleOutput, node);
  }
});

test("a bundle for Node needs no file beside it", () => {
  const outfile = project.path("out/bundle.mjs");
  buildSync({ entryPoints: [example], bundle: true, platform: "node", format: "esm", outfile });
  assert.equal(run(process.execPath, outfile), exampleOutput);
});

test("the types describe the results and catch mistakes", () => {
  project.write(
    "consumer.ts",
    `import { ForkwiseError, open, type Book, type RankedRisk } from "forkwise";
    const book: Book = await open(new Uint8Array(), "a.fw.json");
    for (const model of book.solve({ set: { fee: 7, p: "1/3" } }).models) {
      if (model.kind === "tree") model.risk_profile[0]?.payoff satisfies number | undefined;
      if (model.kind === "risks") model.ranking satisfies RankedRisk[];
      if (model.kind === "table" && model.value !== undefined) model.evpi satisfies number;
      // @ts-expect-error: a table may have no probabilities
      if (model.kind === "table") model.evpi satisfies number;
    }
    book.report({ format: "svg", scope: "summary" }) satisfies string;
    // @ts-expect-error: a misspelled option
    book.solve({ sett: {} });
    // @ts-expect-error: an unknown format
    book.report({ format: "pdf" });
    export const kindOf = (error: unknown) => error instanceof ForkwiseError && error.kind;`,
  );
  for (const module of ["nodenext", "preserve"]) {
    const args = [
      "--strict",
      "--noEmit",
      "--module",
      module,
      "--target",
      "es2022",
      "--lib",
      "es2022",
      "consumer.ts",
    ];
    const { status, stdout } = spawnSync(join(top, "node_modules/.bin/tsc"), args, {
      cwd: project.folder,
      encoding: "utf8",
    });
    assert.deepEqual({ status, stdout }, { status: 0, stdout: "" });
  }
});

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { forkwise, printed, solved } from "../support/cli.mjs";
import { assertClose } from "../support/close.mjs";
import { scratch } from "../support/scratch.mjs";

const files = scratch();
const example = (name) => join(import.meta.dirname, `../../public/examples/${name}.fw.json`);
const returns = example("returns");
const diagram = example("wildcatter-diagram");

test("solve gives posteriors under the saved findings and the given ones", () => {
  assertClose(solved(returns)[0], {
    kind: "network",
    exact: true,
    log_probability_of_evidence: Math.log(0.2295),
    posteriors: { Defective: { yes: 0.156 / 0.2295 }, Returned: { yes: 1, no: 0 } },
  });
  const defective = (...options) => solved(returns, ...options)[0].posteriors.Defective.yes;
  assertClose(defective("--evidence", "damaged=YES"), 0.27 / (0.27 + 0.14));
  assertClose(defective("--evidence", "Returned="), 0.3);
  assertClose(defective("--likelihood", "Returned=3,1"), (3 * 0.156 + 0.144) / (3 * 0.2295 + 0.7705));
  assertClose(defective("--set", "p_damage=0"), 0.15 / (0.15 + 0.07));
});

test("an explanation comes when it is asked for, about the target", () => {
  assert.equal(solved(returns)[0].most_probable, undefined);
  assertClose(solved(returns, "--explain", "--target", "Damaged=no")[0], {
    drivers: [{ name: "Returned", without: 0.95 }],
    observe_next: [{ name: "Defective" }],
    most_probable: {
      log_probability: Math.log(0.1425 / 0.2295),
      states: { Defective: "yes", Damaged: "no" },
    },
  });
});

test("an estimate says that it is one", () => {
  const [result] = solved(returns, "--method", "sampling", "--samples", "20k");
  assert.equal(result.exact, false);
  assert.ok(Math.abs(result.posteriors.Defective.yes - 0.679739) < 4 * result.standard_errors.Defective.yes);
  assert.match(
    printed("solve", example("car"), "--method", "message_passing"),
    /≈[^]*an estimate by message passing/,
  );
});

test("an influence diagram gives its value, its policy and the worth of observing", () => {
  const rule = (result, choose, probability) => ({ if: { "Test result": result }, choose, probability });
  assertClose(solved(diagram)[0], {
    value: 22.5,
    best: "yes",
    options: [{ value: 22.5 }, { name: "no", value: 20 }],
    policy: [
      { decision: "Test", rules: [{ choose: "yes", probability: 1 }] },
      {
        decision: "Drill",
        rules: [rule("no structure", "no", 0.41), rule("open", "yes", 0.35), rule("closed", "yes", 0.24)],
      },
    ],
    information: [{ name: "Oil", evpi: 32.5, before: "Test" }],
  });
});

test("sensitivity and simulate work on a belief", () => {
  // A defect is the likelier from 0.52 p = 0.105 (1 - p) up.
  const { variables } = JSON.parse(printed("sensitivity", returns, "--json"));
  assertClose(variables[0].thresholds, [{ at: 0.168, kind: "likeliest_state" }]);
  const { options } = JSON.parse(printed("simulate", returns, "--draws", "2000", "--json"));
  assertClose(options[0].mean + options[1].mean, 1);
  assert.ok(options[0].percentiles.p5 < 0.68 && options[0].percentiles.p95 > 0.68);
});

test("convert writes each format, with formulas worked out", () => {
  for (const extension of ["bif", "bifxml", "xdsl", "net"]) {
    const file = files.path(`returns.${extension}`);
    printed("convert", returns, file);
    assertClose(solved(file, "--evidence", "Returned=yes")[0].posteriors.Defective.yes, 0.156 / 0.2295);
    const { status, stderr } = forkwise("convert", diagram, files.path(`oil.${extension}`));
    assert.equal(status, extension === "bif" ? 1 : 0, stderr);
    if (status === 0) assertClose(solved(files.path(`oil.${extension}`))[0].value, 22.5);
  }
});

test("a wrong finding is refused with the cause", () => {
  for (const [options, status, message] of [
    [["--evidence", "Retruned=yes"], 1, /no node called “Retruned”\. Did you mean “Returned”/],
    [["--evidence", "Returned=maybe"], 1, /no state “maybe”\. Its states are: yes, no/],
    [["--evidence", "Returned"], 2, /NODE=STATE/],
    [["--likelihood", "Returned=1"], 1, /each of its 2 states/],
    [["--set", "p_damage=0", "--evidence", "Damaged=yes"], 1, /impossible: Damaged = yes/],
    [["--set", "p_damage=2"], 1, /P\(Damaged = yes\)/],
  ]) {
    const run = forkwise("solve", returns, ...options);
    assert.equal(run.status, status);
    assert.match(run.stderr, message);
  }
});

test("a workbook's faulty network is refused by its place", () => {
  const node = (name, parents, more) => ({ name, states: ["a", "b"], parents, ...more });
  const many = Array.from({ length: 60 }, (_, i) => node(`p${i}`));
  for (const [nodes, message] of [
    [[node("A", ["B"]), node("B", ["A"])], /cycle: A → B → A/],
    [[node("A"), node("A")], /node “A”: Another node has this name/],
    [[node("A", ["C"])], /node “A”: There is no node called “C”/],
    [[node("A", [], { table: [[0.3, 0.3]] })], /P\(A\): .*0\.6/],
    [
      [
        ...many,
        node(
          "Z",
          many.map(({ name }) => name),
        ),
      ],
      /node “Z”: .*4,000,000 entries/,
    ],
  ]) {
    const file = files.write(
      "bad.fw.json",
      JSON.stringify({ forkwise: 1, models: [{ kind: "network", nodes }] }),
    );
    assert.match(forkwise("solve", file).stderr, message);
  }
});

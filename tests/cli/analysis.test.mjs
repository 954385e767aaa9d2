import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { forkwise, printed, solved } from "../support/cli.mjs";
import { assertClose } from "../support/close.mjs";
import { bet } from "../support/samples.mjs";
import { scratch } from "../support/scratch.mjs";

const files = scratch();
const file = files.write("bet.fw.json", bet());
const json = (...args) => JSON.parse(printed(...args, "--json"));
const migraine = join(import.meta.dirname, "../../public/examples/migraine.fw.json");

test("the migraine example gives the ICERs of Evans and others, recomputed", () => {
  for (const [relief, icer] of [
    [0.558, 29363.02],
    [0.47, 58457.68],
    [0.647, 19618.76],
  ]) {
    const [caffeine, sumatriptan] = solved(migraine, "--set", `p_relief_suma=${relief}`)[0]
      .cost_effectiveness;
    assert.ok(Math.abs(sumatriptan.icer - icer) < 0.005, `${sumatriptan.icer}`);
    assert.ok(Math.abs(caffeine.cost - 4.714972) < 1e-6);
  }
});

test("sensitivity gives each variable's ends and thresholds, and the scenarios", () => {
  assertClose(json("sensitivity", file), {
    best: "Bet",
    variables: [
      {
        name: "p",
        value_at_low: 40,
        value_at_high: 100,
        thresholds: [{ at: 0.4, decision: "Start", below: "Pass", above: "Bet" }],
      },
      { name: "prize", range: "percentiles", low: 55, high: 145, thresholds: [{ at: 80 }] },
    ],
    numbers: [],
    scenarios: [{ name: "Gloom", best: "Pass", value: 40 }],
  });
  assert.match(printed("sensitivity", file), /It turns on p and prize\./);
});

test("--numbers varies typed numbers, and --map gives the best option by square", () => {
  const { numbers, map } = json("sensitivity", file, "--numbers", "--spread", "50", "--map", "p", "prize");
  assertClose(numbers, [{ low: 20, high: 60, thresholds: [{ at: 50 }] }]);
  assert.deepEqual([map.best.length, map.best[0][0], map.best[199][199]], [200, 1, 0]);
});

test("simulate gives one answer on any number of threads", () => {
  const run = (workers) =>
    printed("simulate", file, "--draws", "200k", "--seed", "5", "--workers", workers, "--json");
  assert.equal(run("1"), run("3"));
  // The bet is uniform from 25 to 75, and falls short of 40 by 7.5 on average in 0.3 of the draws.
  const { options, evpi, evppi } = JSON.parse(run("1"));
  for (const [found, expected] of [
    [options[0].mean, 50],
    [options[0].probability_best, 0.7],
    [evpi, 2.25],
    [evppi.prize, 2.25],
  ])
    assert.ok(Math.abs(found / expected - 1) < 0.02, `${found} is not near ${expected}`);
});

test("a variable that is set is no longer drawn", () => {
  const { status, stderr } = forkwise("simulate", file, "--set", "prize=90");
  assert.equal(status, 1);
  assert.match(stderr, /Nothing in this model is uncertain/);
});

test("a faulty distribution stops a simulation by name, but not a solution", () => {
  const faulty = files.write("faulty.fw.json", bet().replace("uniform(50, 150)", "uniform(150, 50)"));
  assert.match(forkwise("simulate", faulty).stderr, /Distribution of “prize”: .* rising order/);
  assert.equal(solved(faulty)[0].value, 50);
});

test("bad numbers of draws, and unknown targets, are bad usage", () => {
  for (const draws of ["0", "1.5", "-1", "many", "1e12"])
    assert.equal(forkwise("simulate", file, "--draws", draws).status, 2, draws);
  assert.equal(forkwise("convert", file, `${file}.docx`).status, 2);
});

test("convert carries a register's costs from CSV to a workbook and back", () => {
  const sheet = files.write(
    "risks.csv",
    "Risk,Probability,Severity,Min cost,Most likely cost,Max cost,Mitigation cost,Residual probability\nFrost,0.5,3,10,20,60,4,0.1\n",
  );
  printed("convert", sheet, `${sheet}.fw.json`);
  printed("convert", `${sheet}.fw.json`, `${sheet}.csv`);
  assertClose(solved(`${sheet}.csv`), [{ expected_cost: 15, mitigations: { buy: ["Frost"], net_gain: 8 } }]);
});

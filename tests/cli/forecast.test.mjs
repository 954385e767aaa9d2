import assert from "node:assert/strict";
import { test } from "node:test";
import { forkwise, printed, solved } from "../support/cli.mjs";
import { assertClose } from "../support/close.mjs";
import { noises, subscribers } from "../support/records.mjs";
import { scratch } from "../support/scratch.mjs";

const files = scratch();
const data = files.write("subscribers.csv", subscribers());
const json = (...args) => JSON.parse(printed(...args, "--json"));

test("a forecast is tried on the last times, beside no change, and goes on past them", () => {
  // From 16 on trial in January, 8 and 4 follow. No change is off by 8 and by 12, in both states.
  const matrix = { paying: { paying: 1, trial: 0 }, trial: { paying: 0.5, trial: 0.5 } };
  const counts = [
    [56, 8],
    [60, 4],
  ];
  assertClose(json("forecast", data, "--train", "60%", "--ahead", "2"), {
    states: ["paying", "trial"],
    columns: { unit: "customer", time: "month", state: "plan" },
    step: { count: 1, unit: "month" },
    origin: "2030-01",
    methods: [
      { name: "fixed", matrix, error: 0, forecast: counts },
      { name: "adaptive", matrix, error: 0, half_life: null },
    ],
    actual: counts,
    no_change: { error: 10 },
    best: "fixed",
    future: {
      forecast_times: ["2030-04", "2030-05"],
      methods: [
        {
          forecast: [
            [62, 2],
            [63, 1],
          ],
        },
        {},
      ],
    },
  });
  assert.match(printed("forecast", data), /^► The forecast did better than “no change”/);
  assert.equal(json("forecast", data, "--train", "1").methods[0].error, null);
});

test("the chain is saved as a model, and the report with its charts", () => {
  printed("forecast", data, "-o", files.path("chain.fw.json"));
  const [model] = JSON.parse(files.read("chain.fw.json")).models;
  assertClose(model, { cohort: 64, states: [{ start: "60/64" }, { transitions: ["60/120", "60/120"] }] });
  assert.equal(solved(files.path("chain.fw.json"))[0].kind, "markov");
  printed("forecast", data, "-o", files.path("report.html"));
  assert.match(files.read("report.html"), /Forecast against actual: trial.*<svg/s);
});

test("what is in doubt or at fault is refused, with the way out", () => {
  const refusal = (text, ...more) => {
    const { status, stdout, stderr } = forkwise("forecast", files.write("bad.csv", text), ...more);
    return `${status}${stdout} ${stderr}`;
  };
  const dated = "date,state\n01/01/2030,a\n01/02/2030,b\n01/03/2030,a\n";
  assert.match(refusal(dated), /^1 .*bad.csv: The date “01\/02\/2030” .* day-first or month-first/);
  assert.equal(json("forecast", files.path("bad.csv"), "--dates", "day-first").last, "2030-03");
  assert.match(
    refusal(`${subscribers()}c3,Jan 2030,paying\n`),
    /^1 .*“c3” is both “trial” and “paying” at the time Jan 2030/,
  );
  assert.match(refusal(subscribers(), "--state", "plam"), /^1 .*“plan”/);
  assert.match(refusal(subscribers(), "--train", "80"), /^2 .*at most 1/);
  assert.match(refusal("unit,time,state\nx,1,a\nx,3,b\ny,2,a\ny,4,a\n"), /^1 .*one step apart/);
});

test("a hidden Markov model reads each row, in the file's order and across a gap", () => {
  // Russell and Norvig, Artificial Intelligence: A Modern Approach, the umbrella world. Umbrellas on two days give
  // 0.9 / 1.1 and then 0.621 / 0.703 for rain, which is also the first day's in hindsight.
  const states = [
    { name: "rain", start: 0.5, transitions: [0.7, 0.3], emissions: [0.9, 0.1] },
    { name: "dry", start: 0.5, transitions: [0.3, 0.7], emissions: [0.2, 0.8] },
  ];
  const markov = { kind: "markov", name: "Weather", cycles: 2, symbols: ["umbrella", "bare"], states };
  const model = files.write("weather.fw.json", JSON.stringify({ forkwise: 1, models: [markov] }));
  const rows = files.write("seen.csv", "guard,day,carried\ny,3,bare\nx,2,Umbrella\nx,1,Umbrella\ny,1,bare\n");
  // Two steps apart, the weather is the same with a chance of 0.58.
  const bare = 0.5 * (0.1 * (0.58 * 0.1 + 0.42 * 0.8) + 0.8 * (0.42 * 0.1 + 0.58 * 0.8));
  assertClose(json("predict", model, rows), {
    log_likelihood: Math.log(0.3515 * bare),
    predictions: [
      { unit: "y", time: "3", prediction: "dry" },
      { prediction: "rain", filtered: { rain: 0.621 / 0.703 } },
      { filtered: { rain: 0.9 / 1.1 }, smoothed: { rain: 0.621 / 0.703 } },
      { filtered: { rain: 1 / 9 } },
    ],
  });
  assert.match(
    printed("predict", model, rows),
    /^guard,day,carried,prediction,filtered_rain,.*\r\ny,3,bare,dry,/,
  );
  const wide = files.write("wide.csv", "guard,day 1,day 2,day 3\nx,umbrella,umbrella,\ny,bare,,bare\n");
  assert.match(printed("predict", model, wide), /^unit,time,symbol,prediction,.*\r\ny,day 2,,dry,/s);
  assert.match(
    forkwise("predict", model, files.write("hat.csv", "seen\nbare\nhat\nbare\n")).stderr,
    /“hat” is not one of/,
  );
});

test("hidden states are learned from sequences, and again from that model", () => {
  const [heard, model] = [files.write("noises.csv", noises()), files.path("machines.fw.json")];
  const { emissions, states, transitions, log_likelihood } = json(
    "learn",
    "hidden",
    heard,
    "--states",
    "2",
    "-o",
    model,
  );
  const [sound, worn] = states.toSorted((a, b) => emissions[a].rattle - emissions[b].rattle);
  // Each machine wears three times in 60 sound hours, and is mended twice in the 59 worn hours that have a next.
  assert.ok(Math.abs(transitions[sound][worn] - 3 / 60) < 1e-3);
  assert.ok(Math.abs(transitions[worn][sound] - 2 / 59) < 1e-3);
  const read = json("predict", model, heard);
  assert.ok(
    read.predictions.every(({ prediction }, row) => prediction === [sound, worn][Math.floor(row / 20) % 2]),
  );
  assert.ok(Math.abs(read.log_likelihood - log_likelihood) < 1e-3);
  assert.ok(
    Math.abs(json("learn", "hidden", heard, "--start", model).log_likelihood - log_likelihood) < 1e-2,
  );
});

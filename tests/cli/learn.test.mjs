import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { forkwise, printed, solved } from "../support/cli.mjs";
import { assertClose } from "../support/close.mjs";
import { lengths, loans, stamp } from "../support/records.mjs";
import { scratch } from "../support/scratch.mjs";

const files = scratch();
const data = files.write("loans.csv", loans());
const model = `${data}.fw.json`;
const json = (...args) => JSON.parse(printed(...args, "--json"));
const learn = (file, ...more) =>
  json("learn", "classifier", file, "--target", "repaid", "--method", "naive-bayes", ...more);
const learned = learn(data, "--loss", "no=5", "-o", model);

test("a classifier leaves out the identifier, and acts at least risk", () => {
  assert.deepEqual([learned.classes, learned.left_out, learned.rows], [["no", "yes"], ["id"], 400]);
  // Lending loses 5 × 0.1 with savings and 5 × 0.5 without; refusing loses 0.9 and 0.5.
  assert.deepEqual(learned.decisions, [
    [100, 20],
    [100, 180],
  ]);
  assertClose([learned.loss, learned.blind_loss], [0.5, 0.7]);
  assert.equal(
    learned.confusion.flat().reduce((a, b) => a + b),
    400,
  );
  assert.ok(!readFileSync(model, "utf8").includes("L17"), "the rows are not saved");
});

test("a case is given as evidence", () => {
  const [some] = solved(model, "--evidence", "Savings=SOME");
  assert.equal(some.best, "yes");
  assert.ok(Math.abs(some.posterior.no - 0.1) < 0.01);
  assert.equal(solved(model, "--evidence", "savings=none", "--evidence", "age=33")[0].best, "no");
  assert.ok(Math.abs(solved(model, "--evidence", "savings=plenty")[0].posterior.no - 0.3) < 0.01);
  assert.match(
    forkwise("solve", model, "--evidence", "age=old").stderr,
    /“age” of the case: “old” is not a number/,
  );
  assert.match(forkwise("solve", model, "--evidence", "height=3").stderr, /no attribute “height”/);
});

test("a decision is not recommended where the classifier has no skill, or the case is unlike the data", () => {
  assert.doesNotMatch(printed("solve", model, "--evidence", "age=60"), /rely/);
  assert.match(
    printed("solve", model, "--evidence", "age=600").replace(/\s+/g, " "),
    /Do not rely on it: age = 600/,
  );
  learn(data, "--type", "savings=ignore", "-o", `${data}-blind.fw.json`);
  assert.match(
    printed("solve", `${data}-blind.fw.json`, "--evidence", "age=30").replace(/\s+/g, " "),
    /Do not rely on it\. On unseen/,
  );
});

test("predict scores each row, whatever the order of the columns", () => {
  const fresh = files.write(
    "fresh.csv",
    "Age;ref;branch;savings\n30;=A1;east;some\n;B2;north;NONE\n480;C3;south;NONE\n",
  );
  const { stdout, stderr } = forkwise("predict", model, fresh);
  const [header, ...rows] = stdout
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  assert.equal(header.join(), "Age,ref,branch,savings,prediction,decision,risk,p_no,p_yes,warning");
  assert.deepEqual(
    rows.map((row) => [row[1], row[5], row[9]]),
    [
      ["'=A1", "yes", "branch has a label that the data never had"],
      ["B2", "no", ""],
      ["C3", "no", "age is far outside the data"],
    ],
  );
  assert.ok(Math.abs(rows[1][7] - 0.5) < 0.01, "a label counts in any letter case");
  assert.match(stderr, /“branch” has labels .* “east”.*\n.*“age” has numbers far outside .* 480/);
  assert.equal(
    JSON.parse(forkwise("predict", model, fresh, "--json").stdout).predictions[0].prediction,
    "yes",
  );
  assert.match(
    forkwise("predict", model, files.write("few.csv", "age,x\n30,a\n")).stderr,
    /lacks: savings and branch/,
  );
});

test("a file as people save it gives the clean file's result", () => {
  const untidy =
    "\uFEFFsep=;\r\nLoans of last year;;;;\r\n;;;;\r\n" +
    loans().replaceAll(",", " ; ").replaceAll("\n", "\r\n");
  assert.deepEqual(learn(files.write("untidy.csv", untidy), "--loss", "no=5"), learned);
  const latin = files.write("latin.csv", Buffer.from(loans().replaceAll("north", "nörth"), "latin1"));
  assert.match(forkwise("describe", latin).stderr, /not UTF-8.*--encoding/);
  assert.deepEqual(learn(latin, "--loss", "no=5", "--encoding", "windows-1252"), learned);
});

test("results, scores and payoff tables go to .xlsx and come back", () => {
  printed("predict", model, data, "-o", `${data}.xlsx`);
  const { stdout, stderr } = forkwise("describe", `${data}.xlsx`, "--json");
  assert.equal(JSON.parse(stdout).rows, 400);
  assert.equal(stderr, `${data}.xlsx: “warning” is left out, since it has no values.\n`);
  const table = files.write(
    "party.csv",
    "Action,Rain,Sun\nProbability,0.3,0.7\nMarquee,40,60\nOpen air,-50,120\n",
  );
  printed("convert", table, `${table}.xlsx`);
  assertClose(solved(`${table}.xlsx`), [{ best: "Open air", value: 69, evpi: 27 }]);
  printed("report", table, "-o", `${table}-report.xlsx`);
  assert.ok(readFileSync(`${table}-report.xlsx`).includes("xl/worksheets/sheet2.xml"));
});

test("a network is learned, saved in another program's format, and asked", () => {
  const network = json(
    "learn",
    "network",
    data,
    "--require",
    "savings:repaid",
    "--type",
    "age=ignore",
    "-o",
    `${data}.bif`,
  );
  assert.deepEqual(network.arcs, [["savings", "repaid"]]);
  const entropy = (p) => -p * Math.log(p) - (1 - p) * Math.log(1 - p);
  assertClose(network.bic, -400 * (2.5 * entropy(0.5) + 0.5 * entropy(0.1)) - 2 * Math.log(400));
  assert.ok(
    Math.abs(solved(`${data}.bif`, "--evidence", "savings=some")[0].posteriors.repaid.no - 0.1) < 0.005,
  );
  const again = json("learn", "network", data, "--start", `${data}.bif`, "--type", "age=ignore");
  assert.deepEqual(again.arcs, network.arcs);
});

test("a cut-off moves with the losses, and an image gives its mask", () => {
  const file = files.write("lengths.csv", lengths());
  assertClose(json("cutoff", file).threshold, 15);
  // Each group's variance is 1.5.
  assertClose(json("cutoff", file, "--loss", "long=10").threshold, 15 - (1.5 * Math.log(10)) / 10);
  const image = files.write("stamp.ppm", stamp());
  const found = json("cutoff", image, "-o", `${image}.png`);
  assert.equal(found.channel, "blue");
  assert.ok(found.threshold > 50 && found.threshold < 180);
  assertClose(
    json("cutoff", `${image}.png`).curves.map((curve) => curve.prior),
    [0.2, 0.8],
  );
});

test("mistakes are named, as bad input or as bad usage", () => {
  for (const [status, message, ...args] of [
    [1, /no column “repayd”. Did you mean “repaid”/, "learn", "classifier", data, "--target", "repayd"],
    [1, /no class “maybe”/, "learn", "classifier", data, "--loss", "maybe=2"],
    [1, /Prior of “no”/, "learn", "classifier", data, "--prior", "no=2"],
    [
      1,
      /“x” is a quantity/,
      "learn",
      "classifier",
      files.write("x.csv", `a,x\n${Array.from({ length: 90 }, (_, i) => `${i % 3},${i * 1.5}`).join("\n")}`),
    ],
    [1, /no classifier/, "predict", "public/examples/house.fw.json", data],
    [2, /--method/, "learn", "classifier", data, "--method", "magic"],
    [2, /must end in \.fw\.json/, "learn", "classifier", data, "-o", `${data}.docx`],
    [2, /would replace/, "predict", model, data, "-o", data],
  ]) {
    const result = forkwise(...args);
    assert.deepEqual([result.status, result.stdout], [status, ""], args.join(" "));
    assert.match(result.stderr, message);
  }
});

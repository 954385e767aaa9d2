import assert from "node:assert/strict";
import { test } from "node:test";
import { forkwise, printed, solved } from "../support/cli.mjs";
import { assertClose } from "../support/close.mjs";
import { scratch } from "../support/scratch.mjs";

const files = scratch();

const terminal = { type: "terminal", childEdges: [] };
const edge = (name, payoff, childNode = terminal, more = {}) => ({ name, payoff, childNode, ...more });
const outcome = (probability, payoff) => edge("", payoff, terminal, { probability });
const decision = (childEdges, more = {}) => ({ type: "decision", childEdges, ...more });
const chance = (childEdges, more = {}) => ({ type: "chance", childEdges, ...more });

const write = (content) => files.write("tree.json", content);
const file = (data, top = {}) => write(JSON.stringify({ SilverDecisions: "1.2.1", ...top, data }));
const paying = (payoff, data = {}, top = {}) =>
  file({ trees: [decision([edge("Go", [payoff, 0])])], ...data }, top);
const valueOf = (path) => solved(path)[0].value;

/** The workbook that the file becomes, which must solve as the file does. */
function converted(path) {
  printed("convert", path, files.path("out.fw.json"));
  assert.deepEqual(solved(files.path("out.fw.json")), solved(path));
  return JSON.parse(files.read("out.fw.json"));
}

function assertRefused(path, complaint) {
  const { status, stdout, stderr } = forkwise("solve", path);
  assert.deepEqual({ status, stdout }, { status: 1, stdout: "" });
  assert.match(stderr, complaint);
}

function assertSimulatedMean(path, expected) {
  const [{ mean, standard_error }] = JSON.parse(printed("simulate", path, "--json")).options;
  assert.ok(
    standard_error > 0 && Math.abs(mean - expected) < 5 * standard_error,
    `${mean} is not ${expected}`,
  );
}

test("An old file opens, with a byte order mark, and keeps its words and currency", () => {
  const gamble = chance([outcome("1/4", "100"), outcome("#", 0)], { name: "Draw" });
  const old = {
    SilverDecisions: "0.5.1",
    title: "Fair",
    texts: [{ value: "Prices of May" }],
    format: { payoff: { style: "currency", currency: "EUR" } },
    trees: [decision([edge("Play\nonce", -10, gamble), edge("Leave", 0)], { name: "Stall" })],
  };
  const path = write(`\uFEFF${JSON.stringify(old)}`);
  assertClose(solved(path), [{ name: "Stall", best: "Play once", value: -10 + 100 / 4 }]);
  assertClose(converted(path), {
    title: "Fair",
    description: "Prices of May",
    unit: "€",
    models: [{ root: { children: [{ note: "Draw" }, { name: "Leave" }] } }],
  });
});

test("Each tree is a model with a name of its own", () => {
  const trees = ["A", "A", ""].map((name) => decision([edge("Go", 1)], { name }));
  assertClose(solved(file({ trees })), [{ name: "A" }, { name: "A (2)" }, { name: "Tree 3" }]);
});

test("The six rules choose and weigh as they are named", () => {
  const bet = (low, high) => edge("", 0, chance([outcome("#", low), outcome("#", high)]));
  const trees = [decision([bet(0, 10), bet(3, 5)])];
  for (const [rule, value] of Object.entries({
    "expected-value-maximization": (0 + 10) / 2,
    "expected-value-minimization": (3 + 5) / 2,
    "maxi-max": 10,
    "maxi-min": 3,
    "mini-max": 5,
    "mini-min": 0,
  }))
    assertClose(valueOf(file({ trees }, { rule })), value, rule);
});

test("Two criteria come to their combined score", () => {
  const trees = [decision([edge("Go", ["1 + 2", 7])])];
  for (const rule of ["max-max", "max-min", "min-max", "min-min"]) {
    const [first, second] = rule.split("-").map((goal) => (goal === "max" ? 1 : -1));
    for (const [weight, score] of [
      [undefined, first * 3 + second * 7],
      ["5/2", first * 2.5 * 3 + second * 7],
      [0, second * 7],
      ["Infinity", first * 3],
    ])
      assertClose(
        valueOf(file({ trees, defaultCriterion1Weight: weight }, { rule })),
        score,
        `${rule} ${weight}`,
      );
  }
});

test("The cost is the payoff, whichever criterion it is", () => {
  for (const [rule, payoff, payoffNames] of [
    ["min-max", [3, 7], ["Cost", "Years"]],
    ["max-min", [7, 3], ["Years", "Cost"]],
  ])
    assertClose(converted(file({ trees: [decision([edge("Go", payoff)])], payoffNames }, { rule })).models, [
      { goal: "minimize", effect_unit: "Years", root: { children: [{ payoff: 3, effect: 7 }] } },
    ]);
});

test("Under one criterion, the one that was shown counts and the other stays in a note", () => {
  const path = file({ trees: [decision([edge("Go", [3, 7])])] }, { viewMode: "criterion2" });
  assert.equal(valueOf(path), 7);
  assert.match(converted(path).models[0].root.children[0].note, /Criterion 1.*: 3/);
});

test("Formulas mean what they do in math.js", () => {
  const cases = Object.entries({
    "-1 1/2": -1.5,
    "1:4": 0.25,
    "0.1(6)": 1 / 6,
    "(40)": 40,
    "2k # not two thousand": 2 * 4,
    "12/2x": (12 / 2) * 3,
    "x/2k": 3 / (2 * 4),
    "-x^2 + 2^-1": -9 + 0.5,
    "11 % x + (-7 mod x)": 2 + 2,
    "200 + 10%": 220,
    "x > 5 ? 1 : x != 3 ? 2 : 3": 3,
    "1 or 0 and 0": 1,
    "(x and k) + (x xor k) + not 0": 1 + 0 + 1,
    "5 > k > x": 1,
    "log(e^2) + log(8, 2) + log10(1000)": 2 + 3 + 3,
    "pow(x - 1, 1 + 2)": 8,
    "sin(pi/6) + cos(pi) + tan(atan(2))": 0.5 - 1 + 2,
    "floor(0.7/0.1) + ceil(1.2) + floor(-0.5)": 7 + 2 - 1,
    "k! + combinations(5, 2)": 24 + 10,
    "max(2,500,x) + mean([1, 2, 6])": 500 + 3,
    "10 - less(k, 1 + 1)*2": 10 - (4 - 2) * 2,
  });
  const trees = cases.map(([payoff]) => decision([edge("Go", payoff)]));
  const models = solved(file({ trees, code: "x = 1 +\n 2; k = 4 # a; b = c\nless(x, y) = x - y" }));
  cases.forEach(([formula, value], i) => assertClose(models[i].value, value, formula));
});

test("A formula keeps its text", () => {
  const book = converted(paying("(a + 1)*2 - a/4", { code: "a = 8" }));
  assert.equal(book.models[0].root.children[0].payoff, "(a + 1)*2 - a/4");
});

test("A node's variables hold below it, and not for its siblings or for functions from above", () => {
  const abroad = decision([edge("", "cost + twice()")], { name: "Abroad", code: "cost = cost + 10" });
  const trees = [decision([edge("Far", "cost", abroad), edge("Near", 0, decision([edge("", "cost")]))])];
  const path = file({ trees, code: "cost = 1\ntwice() = 2 cost\ncost = cost + 2" });
  assertClose(solved(path)[0].options, [{ value: 3 + 13 + 2 * 3 }, { value: 3 }]);
  assertClose(converted(path).variables, [
    { name: "cost_1", value: 1 },
    { name: "cost", value: "cost_1 + 2" },
    { name: "cost_Abroad", value: "cost + 10" },
  ]);
});

test("A name that only another node defines stays unknown", () => {
  const using = (code) => edge("Go", 0, decision([edge("On", "fee")], { code }));
  assertRefused(file({ trees: [decision([using("fee = 1"), using("")])] }), /no variable “fee/);
  assertRefused(file({ trees: [decision([using(""), using("fee = 1")])] }), /no variable “fee/);
});

test("A random call becomes a distribution, whose value is the saved draw", () => {
  const code = "top = 9\np = random()\nq = Triangular(1, top, 2)\nr = Bernoulli(0.2)";
  assertClose(converted(paying("p", { code, expressionScope: { p: 0.125, q: 3, r: 1 } })).variables, [
    { name: "top" },
    { name: "p", value: 0.125, distribution: "uniform(0, 1)" },
    { name: "q", value: 3, distribution: "triangular(1, 2, top)" },
    { name: "r", value: 1, distribution: "discrete(1: 0.2, 0: #)" },
  ]);
});

test("A draw inside a formula is worked back from the saved result, or else is its mean", () => {
  const code = "x = 100 + 10*random()";
  const book = converted(paying("x", { code, expressionScope: { x: 103 } }));
  assertClose(book.variables, [{ name: "x_draw", value: (103 - 100) / 10 }, { value: "100 + 10*x_draw" }]);
  assert.match(book.description, /saved results: x_draw/);

  const cached = edge("Go", ["2*Normal(0, 1)", 0], terminal, { computed: { payoff: ["-1 1/2", "0"] } });
  assertClose(converted(file({ trees: [decision([cached])] })).variables, [{ value: -1.5 / 2 }]);

  assert.equal(valueOf(paying("x", { code })), 100 + 10 / 2);
  assert.match(converted(paying("x", { code })).description, /mean of its distribution: x_draw/);
});

test("Each distribution is drawn with its own mean", () => {
  for (const [call, mean] of Object.entries({
    "randomInt(1, 7)": (1 + 6) / 2,
    "Exponential(3)": 3,
    "Erlang(4, 2)": 2,
    "Weibull(2, 3)": (3 * Math.sqrt(Math.PI)) / 2, // 3 Γ(3/2)
    "Pareto(5, 4)": (5 * 4) / (5 - 1),
    "Trapezoidal(0, 10, 2, 8)": 5,
    "Binomial(10, 0.3)": 3,
    "Poisson(40)": 40,
    "Geometric(0.2)": 0.8 / 0.2,
    "Uniform(0, random(2, 6))": 4 / 2,
  }))
    assertSimulatedMean(paying(call), mean);
});

test("The analyses give distributions and ranges, and leave the values", () => {
  const sensitivityAnalysis = {
    "tornado-diagram": { variables: [{ name: "a", min: 1, max: 30 }] },
    "probabilistic-sensitivity-analysis": {
      variables: [
        { name: "a", formula: "Normal(a, 2)" },
        { name: "b", formula: "a + b*random()" },
        { name: "gone", formula: "random()" },
      ],
    },
  };
  const path = paying("a + b", { code: "a = 10\nb = 20" }, { sensitivityAnalysis });
  assertClose(converted(path).variables[0], { value: 10, low: 1, high: 30, distribution: "normal(a, 2)" });
  assertClose(valueOf(path), 10 + 20);
  assertSimulatedMean(path, 10 + (10 + 20 / 2));
});

test("A value that is not the saved one is pointed out", () => {
  const book = converted(paying("x", { code: "x = 1 + 1", expressionScope: { x: 5 } }));
  assert.match(book.description, /saved 5 for “x”, which comes to 2/);
});

test("What cannot be translated is a problem in its cell, even where Forkwise could read the text", () => {
  assertRefused(paying("erf(1)"), /Go.*no function “erf”/);
  assertRefused(paying("m", { code: "m = [1, 2]" }), /“m”/);
  for (const text of ["1 000", "0,5", "npv(1, 2)", "(".repeat(5000)]) assertRefused(paying(text), /Go/);
});

test("Recursion and runaway functions are refused at their place", () => {
  assertRefused(paying("f(3)", { code: "f(n) = n < 1 ? 1 : n*f(n - 1)" }), /Tree 1.*Go.*“f” calls itself/);
  for (const body of ["F(x) + F(x)", "first(F(x), F(x))"]) {
    const levels = Array.from({ length: 40 }, (_, i) => `f${i + 1}(x) = ${body.replaceAll("F", `f${i}`)}`);
    const code = ["first(a, b) = a", "f0(x) = x", ...levels, "y = f40(1)"].join("\n");
    assertRefused(paying("y", { code }), /code for all trees.*too long/);
  }
});

test("A damaged file is refused with its cause", () => {
  assertRefused(write('{"SilverDecisions": "1.2.1", "data": {"trees": [{"computed": {'), /ends too early/);
  assertRefused(write(Buffer.from('{"SilverDecisions": "\xff"}', "latin1")), /UTF-8/);
  assertRefused(file({}), /“trees” is missing/);
  assertRefused(file({ trees: [decision([edge("Go", 1, { type: "oval" })])] }), /Go.*oval/);
  assertRefused(paying(1, {}, { rule: "median" }), /“rule” cannot be “median”/);
  assertRefused(paying(1, { defaultCriterion1Weight: -1 }, { rule: "min-max" }), /weight.*-1/);
});

test("A tree may be 10,000 levels deep, and no deeper", () => {
  const chain = (levels) => {
    const down = '{"type": "chance", "childEdges": [{"probability": "#", "payoff": [1, 0], "childNode": ';
    const tree = `${down.repeat(levels)}{"type": "terminal"}${"}]}".repeat(levels)}`;
    return write(`{"SilverDecisions": "1.2.1", "data": {"trees": [${tree}]}}`);
  };
  assert.equal(valueOf(chain(10_000)), 10_000);
  assertRefused(chain(10_001), /10,000 levels/);
});

test("Saved results do not count toward the limit on values", () => {
  const root = decision([edge("Go", 4)], { computed: { "maxi-min": Array(10_000_001).fill(0) } });
  assert.equal(valueOf(file({ trees: [root] })), 4);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { bet } from "../support/samples.mjs";
import { useSite } from "../support/workbench.mjs";

const open = useSite();

async function simulating(t, content = bet()) {
  const bench = await open(t);
  await bench.openFile("bet.fw.json", content);
  await bench.click("tab", "Simulate");
  return bench;
}

/** The numbers in the answer, once every draw is in. */
async function figures(bench) {
  await bench.page.getByText(/^All .* draws are in$/).waitFor();
  const text = await bench.answer();
  return text.match(/\d+(\.\d+)?/g).map(Number);
}

function assertNear(found, expected) {
  expected.forEach((value, i) =>
    assert.ok(Math.abs(found[i] / value - 1) < 0.02, `${found} is not near ${expected}`),
  );
}

test("a simulation runs unasked, follows an edit, and loads the engine only then", async (t) => {
  const bench = await open(t);
  const requests = [];
  bench.page.on("request", (request) => requests.push(request.url()));
  await bench.openFile("bet.fw.json", bet());
  await bench.click("tab", "What if");
  assert.ok(!requests.some((url) => url.endsWith("engine.wasm")));
  await bench.click("tab", "Simulate");
  // The bet is uniform from 25 to 75: its mean, its chance of beating 40, P5, P95 and the EVPI.
  assertNear(await figures(bench), [50, 70, 27.5, 72.5, 2.25]);
  await bench.click("slider", "p");
  await bench.type("{End}");
  assertNear(await figures(bench), [100, 100, 55, 145]);
});

test("a long run shows results as they come, and stops and goes on", async (t) => {
  const bench = await simulating(t);
  await bench.click("button", "100,000 draws");
  await bench.click("menuitemcheckbox", "100,000,000 draws");
  await bench.page.getByText(/^[1-9][\d,]+ of 100,000,000 draws…$/).waitFor();
  await bench.click("button", "Stop");
  await bench.page.getByText(/^Stopped at /).waitFor();
  assert.match(await bench.answer(), /^Bet\. Expected payoff (50|49\.9)/);
  await bench.click("button", "Go on");
  await bench.find("button", "Stop").waitFor();
});

test("a typed number is made uncertain, and its distribution is fitted with a preview", async (t) => {
  const bench = await simulating(t, bet().replace(/,\s*"distribution":\s*"[^"]*"/, ""));
  assert.match(await bench.answer(), /^Nothing to simulate yet/);
  await bench.click("button", "Uncertain inputs");
  await bench.click("menuitem", "Payoff of “Pass”");
  await bench.click("button", "Parameters");
  await bench.click("menuitemcheckbox", "Percentiles");
  await bench.click("textbox", "p10");
  await bench.type("60{Tab}80{Enter}");
  await bench.find("cell", "70").first().waitFor({ state: "attached" });
  await bench.click("button", "Done");
  assertNear(await figures(bench), [70]);
  assert.equal((await bench.saved()).variables[2].distribution, "normal(p10 = 60, p90 = 80)");
});

for (const [how, probabilities] of Object.entries({
  "with a rest": [0.5, 0.45, "#"],
  "all typed": [0.5, 0.45, 0.05],
  "beside a formula": [0.5, "q", "#"],
})) {
  test(`one of three probabilities, ${how}, is made uncertain and stays valid`, async (t) => {
    const children = probabilities.map((probability, i) => ({
      name: "ABC"[i],
      probability,
      payoff: [100, 200, 400][i],
    }));
    const models = [{ kind: "tree", root: { name: "Luck", type: "chance", children } }];
    const bench = await simulating(t, { forkwise: 1, variables: [{ name: "q", value: 0.45 }], models });
    await bench.click("button", "Uncertain inputs");
    await bench.click("menuitem", "Probability of “A”");
    await bench.click("button", "Done");
    // 0.5 × 100 + 0.45 × 200 + 0.05 × 400.
    assertNear(await figures(bench), [160]);
    assert.equal(await bench.page.getByText(/invalid/).count(), 0);
  });
}

test("Cancel and Escape take back all that the distribution dialog did", async (t) => {
  const bench = await simulating(t);
  const before = await bench.saved();
  for (const leave of [() => bench.click("button", "Cancel"), () => bench.type("{Escape}")]) {
    await bench.click("button", "Uncertain inputs");
    await bench.click("menuitem", "Payoff of “Pass”");
    await bench.find("textbox", "Name", bench.find("dialog", "Distribution")).click();
    await bench.settle();
    await bench.type("wage{Enter}");
    await bench.find("slider", "wage").waitFor();
    await leave();
    assert.deepEqual(await bench.saved(), before);
  }
});

test("a register without costs is led to their columns", async (t) => {
  const causes = [{ name: "Frost", probability: 0.5, severity: 2 }];
  const bench = await simulating(t, { forkwise: 1, models: [{ kind: "risks", causes }] });
  await bench.click("button", "Add cost ranges");
  await bench.type("70{Enter}");
  await figures(bench);
  assert.match(await bench.answer(), /^Cost: hold 70\./);
});

test("invalid draws are counted, and lead to their cell", async (t) => {
  const bench = await simulating(t, bet().replace('"high":1', '"high":1,"distribution":"uniform(0, 2)"'));
  await figures(bench);
  await bench.page.getByText(/draws \((49\.\d|50|50\.\d)%\) make the model invalid/).waitFor();
  await bench.find("button", /^Probability of “Bet › Win”: In .* draws/).waitFor();
  assert.match(await bench.answer(), /^In doubt: (49\.\d|50|50\.\d)% of the draws are invalid/);
  await bench.page.getByText(/takes p as 0\.5, but its draws average 1,/).waitFor();
});

test("a correlation is typed into its grid", async (t) => {
  const bench = await simulating(t, bet().replace('"high":1', '"high":1,"distribution":"uniform(0, 1)"'));
  await bench.click("button", "Uncertain inputs");
  await bench.click("menuitem", "Correlations…");
  await bench.cell("prize, p").click();
  await bench.type("1{Enter}");
  await bench.click("button", "Done");
  // E[u (50 + 100 u)] = 25 + 100 / 3.
  assertNear(await figures(bench), [175 / 3]);
});

test("a register's costs give a contingency, and its budget picks the mitigations", async (t) => {
  const causes = [
    { name: "Frost", probability: 0.5, severity: 2, cost: 100, price: 20, probability_after: 0 },
    { name: "Theft", probability: 0.5, severity: 2, cost: 60, price: 5, probability_after: 0 },
  ];
  const bench = await simulating(t, JSON.stringify({ forkwise: 1, models: [{ kind: "risks", causes }] }));
  await figures(bench);
  assert.match(await bench.answer(), /^Cost: hold 160\. .* With the mitigations, hold 25\./);
  await bench.click("textbox", "Budget");
  await bench.type("10{Enter}");
  await figures(bench);
  assert.match(await bench.answer(), /With the mitigations, hold 105\./);
});

test("an engine that cannot be fetched is reported, and tried again", async (t) => {
  const bench = await open(t);
  await bench.page.route("**/engine.wasm", (route) => route.fulfill({ status: 503 }), { times: 1 });
  await bench.openFile("bet.fw.json", bet());
  await bench.click("tab", "Simulate");
  await bench.page.getByText(/status 503/).waitFor();
  await bench.click("button", "Start again");
  assertNear(await figures(bench), [50]);
});

test("a SilverDecisions file opens, and its random draw can be simulated", async (t) => {
  const edge = (name, payoff) => ({ name, payoff, childNode: { type: "terminal", childEdges: [] } });
  const trees = [{ type: "decision", childEdges: [edge("Roll", "x"), edge("Keep", 1)] }];
  const bench = await open(t);
  await bench.openFile(
    "old.json",
    JSON.stringify({ SilverDecisions: "0.6.0", code: "x = random(0, 10)", expressionScope: { x: 7 }, trees }),
  );
  assert.match(await bench.answer(), /^Roll\. Expected payoff 7,/);
  await bench.click("tab", "Simulate");
  assertNear(await figures(bench), [5, 90]);
});

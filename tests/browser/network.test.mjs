import assert from "node:assert/strict";
import { test } from "node:test";
import { layeredNetwork } from "../support/networks.mjs";
import { centerOf, useSite } from "../support/workbench.mjs";

const open = useSite();
const nodesOf = async (bench) => (await bench.saved()).models[0].nodes;
const item = (bench, name) => bench.find("treeitem", new RegExp(`^${name}(: |$)`)).first();
const answered = (bench, pattern) => bench.find("status", "Answer").filter({ hasText: pattern }).waitFor();

async function click(bench, name) {
  await item(bench, name).click();
  await bench.settle();
}

/** From the dot below a node's last state. */
async function drawArc(bench, lastState, to) {
  const box = await item(bench, lastState).boundingBox();
  await bench.page.mouse.move(box.x + box.width / 2, box.y);
  await bench.settle();
  await bench.drag({ x: box.x + box.width / 2, y: box.y + box.height + 8 }, to);
}

test("drawing a network, observing a node and reading the posterior", async (t) => {
  const bench = await open(t);
  await bench.click("button", "New network");
  await bench.type("Ill{Enter}");
  await bench.cell("Probability, yes").click();
  await bench.type("0.01{Enter}");

  const below = await centerOf(item(bench, "Ill"));
  await drawArc(bench, "Ill = no", { x: below.x, y: below.y + 170 });
  await bench.type("Test{Enter}");
  await bench.cell("yes, yes").click();
  await bench.type("0.9{Enter}0.05{Enter}");
  await click(bench, "Test = yes");
  // 0.009 / (0.009 + 0.0495)
  assert.match(
    await bench.answer(),
    /^P\(Ill = yes\) = 0\.1538\. Given Test = yes\. With no findings it was 0\.01\./,
  );

  await drawArc(bench, "Test = no", await centerOf(item(bench, "Ill")));
  assert.match(await bench.page.getByRole("alert").textContent(), /cycle: Ill → Test → Ill/);

  await click(bench, "Test = yes");
  assert.match(await bench.answer(), /= 0\.01\. Nothing is observed/);
  await bench.click("button", "Undo");
  const [ill, result] = await nodesOf(bench);
  assert.deepEqual([ill.table, result.parents, result.observed], [[[0.01, "#"]], ["Ill"], "yes"]);
  assert.ok(result.at[1] > ill.at[1]);
});

test("a network can be built and observed by keys alone", async (t) => {
  const bench = await open(t);
  await bench.click("button", "New network");
  await bench.type("Rain{Tab}Wet{Tab}Slip{Enter}{ArrowUp}2");
  assert.match(await bench.answer(), /Given Wet = no/);
  await bench.type("0{Delete}");
  assert.deepEqual(
    (await nodesOf(bench)).map(({ name, parents }) => [name, parents]),
    [
      ["Rain", undefined],
      ["Slip", undefined],
    ],
  );
});

test("soft evidence, an estimate and a reversed arc", async (t) => {
  const bench = await open(t, { example: "returns" });
  assert.match(await bench.answer(), /^P\(Defective = yes\) = 0\.6797/);
  await click(bench, "Returned");
  await bench.command("Reverse an arc");
  await bench.click("menuitem", "Defective");
  assert.match(await bench.answer(), /^P\(Defective = yes\) = 0\.6797/);
  assert.deepEqual((await nodesOf(bench))[0].parents, ["Damaged", "Returned"]);

  await click(bench, "Returned");
  await bench.command("Enter soft evidence");
  await bench.type("3{Enter}");
  // (3 x 0.156 + 0.144) / (3 x 0.2295 + 0.7705)
  assert.match(await bench.answer(), /= 0\.4195\. Given Returned \(soft evidence\)/);
  await bench.command("Estimate by sampling");
  await answered(bench, /≈ 0\.4[12].* an estimate from 100,000 weighted draws/);
});

test("Delete takes the node that was clicked last, and says what that leaves", async (t) => {
  const bench = await open(t, { example: "car" });
  await click(bench, "Tank = empty");
  await bench.type("{Delete}");
  assert.match(
    await bench.page.getByRole("alert").textContent(),
    /“Tank” is deleted\..*rows for Tank = empty/,
  );
  await bench.click("button", "Undo");
  assert.equal(await bench.page.getByRole("alert").count(), 0);
});

test("a table is pasted in another program's orientation, and a misfit adds no states", async (t) => {
  const bench = await open(t, { example: "returns" });
  await click(bench, "Returned");
  await bench.type("{Enter}");
  await bench.paste("1\t2\t3\n4\t5\t6");
  assert.match(await bench.page.getByRole("alert").textContent(), /4 rows of 2 numbers/);
  await bench.paste("80\t80\t20\t20\n20\t20\t80\t80");
  // 0.24 / (0.24 + 0.14)
  assert.match(await bench.answer(), /= 0\.6316/);
});

test("observing a test's result takes the test", async (t) => {
  const bench = await open(t, { example: "wildcatter-diagram" });
  await click(bench, "Test result = closed");
  assert.match(
    await bench.answer(),
    /^Drill: yes\. Expected payoff 77\.5.*Given Test = yes and Test result = closed/,
  );
});

test("impossible findings are named", async (t) => {
  const bench = await open(t, { example: "car" });
  await click(bench, "Car starts = yes");
  await click(bench, "Engine turns = no");
  await bench.page
    .getByText(/impossible together: Engine turns = no, Car starts = yes/)
    .first()
    .waitFor();
});

test("the wildcatter's diagram gives its policy, its thresholds and its tree", async (t) => {
  const bench = await open(t, { example: "wildcatter-diagram" });
  assert.match(await bench.answer(), /^Test: yes\. Expected payoff 22\.5, which is 2\.5 more/);
  await bench.click("tab", "What if");
  await bench.find("cell", "12.5").waitFor({ state: "attached" });
  await bench.command("Make the equivalent tree");
  await bench.click("tab", "Answer");
  assert.match(await bench.answer(), /^Test: yes\. Expected payoff 22\.5/);
  assert.equal((await bench.saved()).models[1].kind, "tree");
});

test("a network is saved in another program's format, and opens again from it", async (t) => {
  const bench = await open(t, { example: "returns" });
  const file = await bench.download(() => bench.command("Save the network as GeNIe XDSL"));
  assert.equal(file.name, "Returns.xdsl");
  await bench.openFile(file.name, file.text);
  await answered(bench, /= 0\.3\. Nothing is observed/);
  await click(bench, "Returned = yes");
  assert.match(await bench.answer(), /= 0\.6797/);
});

test("a register becomes its noisy-OR network", async (t) => {
  const bench = await open(t, { example: "project-risks" });
  await bench.command("Make a network of it");
  assert.match(await bench.answer(), /^P\(.* = yes\) = 0\./);
  assert.ok((await bench.saved()).models[1].nodes.some(({ type }) => type === "noisy_max"));
});

test("a network too large for a frame is solved by a worker", async (t) => {
  const bench = await open(t);
  await bench.openFile("grid.fw.json", layeredNetwork(16, 16));
  await answered(bench, /^P\(n0 = yes\) = 0\.25\./);
  await bench.type("{Control+Shift+f}n255{Enter}{Escape}1");
  // Every node copies one of its parents, and so the corner.
  await answered(bench, /^P\(n0 = yes\) = 1\. Given n255 = yes\. With no findings it was 0\.25/);
});

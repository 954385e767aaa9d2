import assert from "node:assert/strict";
import { test } from "node:test";
import { centerOf, useSite } from "../support/workbench.mjs";

const open = useSite();
const namesOf = (node) => node.children.map(({ name }) => name);
const rootOf = async (bench) => (await bench.saved()).models[0].root;
const selected = (bench) => bench.page.getByRole("treeitem", { selected: true }).textContent();

async function newTree(t, outline) {
  const bench = await open(t);
  await bench.click("button", "New decision tree");
  if (outline) await bench.paste(outline);
  return bench;
}

const picnic = `Where?
\tIndoors | payoff: 40
\tOutdoors
\t\tRain | probability: 0.25
\t\tSun | probability: # | payoff: 100
`;

test("editing the house tree changes the best offer", async (t) => {
  const bench = await open(t, { example: "house" });
  assert.match(await bench.answer(), /^Offer 390k\. Expected payoff \$5,550/);
  await bench.click("treeitem", "Accepted");
  await bench.click("textbox", "Probability");
  await bench.type("0.2{Enter}");
  // 0.3 x 0.2 x 20,000 + 0.7 x 4,500 = 4,350, which falls below the 5,300 of offering 400k.
  assert.match(await bench.answer(), /^Offer 400k\. Expected payoff \$5,300, which is \$950 more/);
  await bench.click("button", "Undo");
  assert.match(await bench.answer(), /^Offer 390k/);
});

test("a tree of 22 nodes takes no clicks, and at most 60 keys besides its text", async (t) => {
  const bench = await open(t);
  const cases = (bid) =>
    [
      ["Alone", 0.6, 50],
      ["Rival", 0.4, 10],
    ]
      .map(
        ([name, chance, worth]) =>
          `${name}{ArrowDown}${chance}{Tab}Accept{ArrowDown}${worth - bid}{Enter}Refuse{ArrowDown}0`,
      )
      .join("{Shift+Tab}");
  const bids = [5, 15, 25].map((bid) => `Bid ${bid}{Tab}${cases(bid)}`).join("{Shift+Tab}{Shift+Tab}");
  const script = `{Tab}{Tab}{Tab}{Tab}{Tab}{Enter}Bid{Tab}${bids}{Escape}`;
  assert.ok(script.match(/\{/g).length <= 60);
  await bench.type(script);
  const root = await rootOf(bench);
  assert.deepEqual(namesOf(root), ["Bid 5", "Bid 15", "Bid 25"]);
  assert.equal(JSON.stringify(root).match(/"name"/g).length, 22);
  // 0.6 x 45 + 0.4 x 5 = 29, against 0.6 x 35 = 21.
  assert.match(await bench.answer(), /^Bid 5\. Expected payoff 29, which is 8 more/);
});

test("arrows move, typing renames, Space folds and Escape leaves the tree", async (t) => {
  const bench = await newTree(t, picnic);
  await bench.type("{Home}{ArrowRight}");
  assert.equal(await selected(bench), "Outdoors");
  await bench.type("{ArrowUp}Hall{Enter}=80{Enter}");
  assert.match(await bench.answer(), /^Hall\. Expected payoff 80, which is 5 more/);
  await bench.type("{ArrowDown}{Space}");
  assert.equal(await bench.find("treeitem", "Rain").count(), 0);
  await bench.type("{Space}{ArrowRight}%0.1{Enter}");
  assert.match(await bench.answer(), /^Outdoors\. Expected payoff 90,/);
  await bench.type("{Escape}");
  assert.equal(await bench.page.getByRole("combobox").getAttribute("aria-label"), "Name");
});

test("a node is inserted mid-branch, changes its type and takes a note", async (t) => {
  const bench = await newTree(t, picnic);
  await bench.click("treeitem", "Outdoors", { button: "right" });
  await bench.click("menuitem", "Insert a node before this");
  await bench.type("Go out{Enter}{ArrowLeft}");
  await bench.click("button", "Decision");
  await bench.click("textbox", "Note");
  await bench.type("Ask first{Enter}");
  const { name, type, note, children } = (await rootOf(bench)).children[1];
  assert.deepEqual(
    [name, type, note, children[0].name, namesOf(children[0])],
    ["Outdoors", "decision", "Ask first", "Go out", ["Rain", "Sun"]],
  );
});

test("dragging reorders and re-parents", async (t) => {
  const bench = await newTree(t, picnic);
  const sun = await bench.find("treeitem", "Sun").boundingBox();
  await bench.drag(await centerOf(bench.find("treeitem", "Rain")), {
    x: sun.x + 30,
    y: sun.y + sun.height - 4,
  });
  assert.deepEqual(namesOf((await rootOf(bench)).children[1]), ["Sun", "Rain"]);
  const outdoors = await bench.find("treeitem", "Outdoors").boundingBox();
  await bench.drag(await centerOf(bench.find("treeitem", "Indoors")), {
    x: outdoors.x + outdoors.width - 10,
    y: outdoors.y + outdoors.height / 2,
  });
  assert.deepEqual(namesOf((await rootOf(bench)).children[0]), ["Sun", "Rain", "Indoors"]);
});

test("a subtree is copied as an outline, and any bulleted list is pasted", async (t) => {
  const bench = await newTree(t, picnic);
  await bench.click("treeitem", "Outdoors");
  await bench.type("{Control+c}");
  assert.equal(
    await bench.clipboard(),
    "Outdoors | chance\n\tRain | probability: 0.25\n\tSun | probability: # | payoff: 100\n",
  );
  await bench.type("{Home}{Control+v}");
  await bench.paste("- Porch\n    - Stay\n    - Leave\n");
  const root = await rootOf(bench);
  assert.deepEqual(root.children[2], root.children[1]);
  assert.deepEqual(namesOf(root.children[3]), ["Stay", "Leave"]);
});

test("forcing a choice shows what the freedom to choose is worth", async (t) => {
  const bench = await newTree(t, picnic);
  await bench.click("treeitem", "Indoors");
  await bench.command("force");
  assert.match(
    await bench.answer(),
    /^Indoors \(forced\).* would be 75, so the freedom to choose is worth 35/,
  );
});

test("a delay discounts all that follows it", async (t) => {
  const bench = await newTree(t, picnic);
  await bench.click("treeitem", "Outdoors");
  await bench.click("textbox", "Duration");
  await bench.type("2{Enter}");
  await bench.click("textbox", "Discount rate");
  await bench.type("25%{Enter}");
  // 75 / 1.25^2
  assert.match(await bench.answer(), /^Outdoors\. Expected payoff 48,/);
});

test("flipping two chance nodes applies Bayes' rule", async (t) => {
  const results = (chance) => `\t\tPositive | probability: ${chance}\n\t\tNegative | probability: #\n`;
  const bench = await newTree(
    t,
    `Health\n\tIll | probability: 0.1\n${results(0.9)}\tWell | probability: #\n${results(0.1)}`,
  );
  await bench.type("{Home}");
  await bench.command("flip");
  // 0.09 + 0.09 test positive, and half of those are ill.
  assert.match(
    await bench.find("treeitem", "Positive").getAttribute("aria-description"),
    /Probability 0\.18,/,
  );
  assert.match(
    await bench.find("treeitem", "Ill").first().getAttribute("aria-description"),
    /Probability 0\.5,/,
  );
});

test("the tree pans, zooms, fits, and finds a node inside a fold", async (t) => {
  const bench = await open(t, { example: "house" });
  const root = bench.find("treeitem", "First offer");
  const before = await root.boundingBox();
  await bench.drag({ x: 900, y: 640 }, { x: 940, y: 600 });
  const after = await root.boundingBox();
  assert.ok(after.x - before.x > 25 && before.y - after.y > 25);
  await bench.page.keyboard.down("Control");
  await bench.page.mouse.wheel(0, -100);
  await bench.page.keyboard.up("Control");
  await bench.settle();
  assert.ok((await bench.find("treeitem", "Rival bids").boundingBox()).height > before.height * 1.1);

  await bench.type("{Control+Shift+f}withdraw{Enter}{Enter}{Escape}{ArrowLeft}{ArrowLeft}");
  assert.equal(await selected(bench), "Offer 405k");
  await bench.command("unfold all");
  await bench.click("button", "Zoom to fit");
  for (let i = 0; i < 3; i++) await bench.click("button", "Zoom out");
  assert.equal(
    await bench.page.getByRole("treeitem").count(),
    2,
    "far out, only the way to the selection is described",
  );
});

test("probabilities that do not add up are marked, and sound subtrees keep their values", async (t) => {
  const bench = await open(t, { example: "house" });
  await bench.click("treeitem", "Refused");
  await bench.type("%0.5{Enter}");
  assert.equal(await bench.find("treeitem", "Only bidder").getAttribute("aria-invalid"), "true");
  await bench.find("button", /Only bidder.*add up to 0\.9/).waitFor();
  assert.match(await bench.find("treeitem", "Offer 400k").getAttribute("aria-description"), /Value \$5,300/);
});

test("a switch shows values from here on instead of the whole path's", async (t) => {
  const bench = await open(t, { example: "wildcatter" });
  const closed = bench.find("treeitem", "Closed");
  // Drilling is then worth 87.5, and the test has cost 10.
  assert.match(await closed.getAttribute("aria-description"), /Value 77\.5/);
  await bench.command("from here on");
  assert.match(await closed.getAttribute("aria-description"), /Value 87\.5/);
});

test("adding branches by mouse gives options side by side", async (t) => {
  const bench = await newTree(t);
  for (let i = 0; i < 3; i++) await bench.click("button", "Add branch");
  assert.deepEqual(namesOf(await rootOf(bench)), ["", "", ""]);
});

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { useSite, Workbench } from "../support/workbench.mjs";

const open = useSite();

async function retitle(bench, title) {
  await bench.click("textbox", "Title");
  await bench.type(`${title}{Enter}`);
  await bench.kept();
}

async function newTab(bench) {
  const tab = new Workbench(await bench.page.context().newPage(), bench.url);
  await tab.goto();
  return tab;
}

const titleOf = (bench) => bench.find("textbox", "Title").textContent();

test("every example opens from the gallery with an answer, and saves as the file that it came from", async (t) => {
  const bench = await open(t);
  for (const name of readFileSync("public/examples/gallery.txt", "utf8").trim().split("\n")) {
    const file = readFileSync(`public/examples/${name}`, "utf8");
    // The keyboard also reaches the cards that need scrolling to.
    await bench.find("button", JSON.parse(file).title).first().focus();
    await bench.type("{Enter}");
    assert.doesNotMatch(await bench.answer(), /No answer yet/);
    assert.equal((await bench.download(() => bench.click("button", "Save"))).text, file);
    await bench.click("button", "Gallery and recent work");
  }
});

test("work comes back after a reload, with the cell that was still being typed", async (t) => {
  const bench = await open(t, { example: "investment" });
  await retitle(bench, "Mine");
  await bench.click("textbox", "Cost");
  await bench.type("7");
  await bench.page.reload();
  await bench.ready();
  assert.equal(await titleOf(bench), "Mine");
  assert.match(await bench.answer(), /costs 7\./);
});

test("work comes back after a crash", async (t) => {
  const bench = await open(t, { example: "house" });
  await retitle(bench, "Before the crash");
  const crashed = bench.page.waitForEvent("crash");
  (await bench.page.context().newCDPSession(bench.page)).send("Page.crash").catch(() => {});
  await crashed;
  assert.equal(await titleOf(await newTab(bench)), "Before the crash");
});

test("two tabs on one workbook do not overwrite each other", async (t) => {
  const first = await open(t, { example: "house" });
  await retitle(first, "Shared");
  const second = await newTab(first);
  await retitle(second, "Second's");
  await first.page.bringToFront();
  await retitle(first, "First's");
  await first.click("button", "Gallery and recent work");
  const recent = first.find("group", "Recent").getByRole("button", { name: /^(?!More)/ });
  assert.deepEqual(await recent.allTextContents(), ["First's", "Second's"]);
});

test("opening an example or a link leaves earlier work in the recent list, once", async (t) => {
  const bench = await open(t, { example: "house" });
  await retitle(bench, "Mine");
  await bench.click("button", "Gallery and recent work");
  await bench.click("button", "The oil wildcatter");
  await bench.goto("?src=examples/house.fw.json");
  assert.equal(await titleOf(bench), "Bidding for a house");
  await bench.click("button", "Gallery and recent work");
  await bench.click("button", "Mine");
  await retitle(bench, "Mine still");
  await bench.click("button", "Gallery and recent work");
  assert.deepEqual(
    await bench.find("group", "Recent").getByRole("button", { name: /^Mine/ }).allTextContents(),
    ["Mine still"],
  );
});

const faults = {
  full: () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("The disk is full", "QuotaExceededError");
    };
  },
  blocked: () => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("Storage is blocked", "SecurityError");
    };
  },
};

for (const [fault, init] of Object.entries(faults)) {
  test(`storage that is ${fault} is reported at once, and the work is not replaced unasked`, async (t) => {
    const bench = await open(t, { example: "house", init });
    await bench.click("textbox", "Title");
    await bench.type("Mine{Enter}");
    assert.match(await bench.page.getByRole("alert").textContent(), new RegExp(`cannot be kept.*${fault}`));
    await bench.command("new workbook");
    await bench.find("dialog", "Your changes are not saved").waitFor();
    await bench.click("button", "Cancel");
    assert.equal((await bench.saved()).title, "Mine");
  });
}

test("a dropped file opens", async (t) => {
  const bench = await open(t);
  const input = await bench.page.context().newCDPSession(bench.page);
  const data = {
    items: [],
    files: [`${process.cwd()}/public/examples/wildcatter.fw.json`],
    dragOperationsMask: 1,
  };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await input.send("Input.dispatchDragEvent", { type, x: 600, y: 400, data });
  assert.match(await bench.answer(), /^Seismic test\. Expected payoff 22\.5/);
});

test("a file that cannot be opened gets its place and cause, and the open workbook stays", async (t) => {
  const bench = await open(t, { example: "house" });
  await bench.openFile("typo.fw.json", {
    forkwise: 1,
    models: [{ kind: "tree", name: "T", root: { name: "R", payof: 1 } }],
  });
  await bench.page
    .getByText("typo.fw.json: model “T”, node “R”: “payof” is not a key here. Did you mean “payoff”?")
    .waitFor();
  await bench.type("{Escape}");
  assert.match(await bench.answer(), /^Offer 390k/);
  await bench.goto("?src=missing.fw.json");
  await bench.page.getByText(/missing\.fw\.json: .*404/).waitFor();
});

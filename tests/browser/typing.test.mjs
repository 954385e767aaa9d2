import assert from "node:assert/strict";
import { test } from "node:test";
import { useSite } from "../support/workbench.mjs";

const open = useSite();
const payoffs = async (bench) => (await bench.saved()).models[0].actions.flatMap((action) => action.payoffs);

test("names of variables and functions are completed", async (t) => {
  const bench = await open(t, { example: "investment" });
  await bench.cell("Keep, Favorable").click();
  await bench.type("sq");
  await bench.find("option", "sqrt(").waitFor();
  await bench.type("{Tab}4) * p_");
  await bench.click("option", "p_good");
  await bench.type(" + f{Tab}{Enter}");
  assert.equal((await payoffs(bench))[2], "sqrt(4) * p_good + fee");
});

test("a number becomes a variable, and renaming that updates its formulas", async (t) => {
  const bench = await open(t, { example: "investment" });
  await bench.cell("Add 100, Favorable").click({ button: "right" });
  await bench.click("menuitem", "Make this a variable");
  await bench.type("выигрыш{Enter}");
  await bench.find("group", "fee").getByRole("textbox", { name: "Name" }).click();
  await bench.type("price{Enter}");
  const { variables, models } = await bench.saved();
  assert.deepEqual(variables[2], { name: "выигрыш", value: 60 });
  assert.deepEqual([models[0].actions[0].payoffs[0], models[0].experiments[0].cost], ["выигрыш", "price"]);
  assert.match(await bench.answer(), /worth 15\.3 and costs 5/);
});

test("the answer follows a number while it is typed, and Escape takes it back", async (t) => {
  const bench = await open(t, { example: "investment" });
  await bench.click("textbox", "Cost");
  await bench.type("20");
  assert.match(await bench.answer(), /Do not pay for Adviser/);
  await bench.type("{Escape}");
  assert.match(await bench.answer(), /^Find out first/);
});

for (const [locale, comma, point] of [
  ["en-US", 1200, 1.2],
  ["de-DE", 1.2, 1200],
]) {
  test(`lone numbers are read as people write them, and ambiguous ones as ${locale} does`, async (t) => {
    const bench = await open(t, { example: "plant-size", locale });
    await bench.cell("Large, Boom").click();
    await bench.type(
      "$1,200.50{Tab}12 500{Tab}0,5{Tab}{Tab}35%{Tab}10k{Tab}−4{Tab}{Tab}1,200{Tab}1.200{Enter}",
    );
    assert.deepEqual(await payoffs(bench), [1200.5, 12500, 0.5, "35%", 10000, -4, comma, point, 20]);
  });
}

test("a workbook has its own unit and number format", async (t) => {
  const bench = await open(t, { example: "house" });
  await bench.command("units");
  await bench.click("textbox", "Unit");
  await bench.type("zł{Enter}");
  await bench.click("button", "As needed");
  await bench.click("menuitemcheckbox", "2");
  await bench.click("button", "1,234.5");
  await bench.click("menuitemcheckbox", "1 234,5");
  await bench.click("button", "Done");
  assert.match(await bench.answer(), /5\s550,00\szł/);
});

test("Chinese is typed through an input method and drawn without downloading a font", async (t) => {
  const bench = await open(t, { example: "plant-size" });
  const requests = [];
  bench.page.on("request", (request) => requests.push(request.url()));
  const input = await bench.page.context().newCDPSession(bench.page);
  await bench.cell("Large").click();
  const clip = await bench.cell("Large").boundingBox();
  const compose = async (text) => {
    for (const spelled of ["d", "da"]) {
      await input.send("Input.imeSetComposition", {
        text: spelled,
        selectionStart: spelled.length,
        selectionEnd: spelled.length,
      });
    }
    await input.send("Input.insertText", { text });
    await bench.type("{Enter}{ArrowUp}");
    return bench.page.screenshot({ clip });
  };
  const [first, second] = [await compose("小"), await compose("大")];
  assert.ok(!first.equals(second), "two characters must not be drawn as the same box");
  assert.deepEqual(
    requests.filter((url) => !url.endsWith("/icon.svg") && !url.endsWith("/later.wasm")),
    [],
  );
  assert.equal((await bench.saved()).models[0].actions[0].name, "大");
});

test("names that look like markup or formats stay text", async (t) => {
  const bench = await open(t, { example: "plant-size" });
  const name = "<img src=x> %s ##id";
  await bench.cell("Small").click();
  await bench.type(`${name}{Enter}`);
  assert.ok((await bench.answer()).includes(name));
  assert.equal(await bench.page.locator("img").count(), 0);
});

test("a number in brackets is negative, and a comma that could split a number is refused", async (t) => {
  const bench = await open(t, { example: "plant-size" });
  await bench.cell("Large, Boom").click();
  await bench.type("(1,200){Tab}min(9000, 2,500){Enter}");
  assert.equal(await bench.cell("Large, Boom").textContent(), "−1,200");
  assert.equal(await bench.cell("Large, Steady").getAttribute("aria-invalid"), "true");
});

test("a new variable is named, and Enter goes on to its value", async (t) => {
  const bench = await open(t, { example: "investment" });
  await bench.click("button", "Add a variable");
  await bench.type("two fees{Enter}fee * 2{Enter}");
  assert.deepEqual((await bench.saved()).variables[2], { name: "two_fees", value: "fee * 2" });
});

test("a key that follows text within one frame still finds that text", async (t) => {
  const bench = await open(t, { example: "investment" });
  await bench.type("{Control+k}");
  await bench.page.evaluate(() => (window.requestAnimationFrame = () => 0));
  await bench.page.keyboard.type("show the working");
  await bench.page.keyboard.press("Enter");
  assert.equal(await bench.find("tab", "Working").getAttribute("aria-selected"), "true");
});

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { centerOf, useSite } from "../support/workbench.mjs";

const open = useSite();
const phone = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };

/** Reads a PNG in the page: its size, the color at one point, and how many of its pixels are the best path's green. */
function inspect(page, png, x = 0, y = 0) {
  return page.evaluate(
    async ([base64, left, top]) => {
      const image = await createImageBitmap(
        new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]),
      );
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      const pixels = new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer);
      const color = [...context.getImageData(left, top, 1, 1).data.slice(0, 3)];
      return { width: image.width, color, green: pixels.filter((pixel) => pixel === 0xff3d8015).length };
    },
    [png.toString("base64"), x, y],
  );
}

test("the first download is under 750 KB gzipped", async (t) => {
  const { page, url } = await open(t);
  const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  const files = new Set(["index.html", ...loaded.map((name) => name.slice(url.length))]);
  assert.ok(files.has("workbench.wasm"));
  const bytes = [...files].reduce(
    (sum, file) => sum + gzipSync(readFileSync(`build/site/${file}`)).length,
    0,
  );
  assert.ok(bytes < 750_000, `${bytes} bytes`);
});

test("tables, trees and registers are opened and edited without the rest of the code", async (t) => {
  for (const example of ["investment", "house", "project-risks"]) {
    const bench = await open(t, { example });
    const loaded = () =>
      bench.page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    assert.ok(!(await loaded()).some((name) => name.endsWith("later.wasm")), example);
    await bench.page.route("**/later.wasm", (route) => route.abort());
    await bench.click("button", "Add a variable");
    await bench.type("fresh{Enter}");
    await bench.click("tab", "Working");
    assert.equal((await bench.saved()).variables.at(-1).name, "fresh");
  }
});

test("a diagram and a chart go out as SVG, as PNG and to the clipboard", async (t) => {
  const bench = await open(t, { example: "house" });
  const svg = await bench.download(() => bench.command("as svg"));
  assert.match(svg.text, /^<svg .*>Offer 405k<\/text>/s);
  const png = await inspect(bench.page, (await bench.download(() => bench.command("as png"))).bytes);
  assert.equal(png.width, 2 * Number(svg.text.match(/width="(\d+)"/)[1]));
  assert.ok(png.green > 1000);

  await bench.click("figure", "Options", { button: "right" });
  await bench.click("menuitem", "Copy as an image");
  await bench.page.getByText("The image is on the clipboard.").waitFor();
  assert.deepEqual(await bench.page.evaluate(async () => (await navigator.clipboard.read())[0].types), [
    "image/png",
  ]);
});

test("the HTML report holds the answer, the diagram and the working, and needs no other file", async (t) => {
  const bench = await open(t, { example: "wildcatter" });
  await bench.click("button", "Export");
  const { text } = await bench.download(() => bench.click("menuitem", "Export the full report (HTML)"));
  assert.match(text, /Expected payoff 22\.5.*<svg.*Rolling back/s);
  assert.doesNotMatch(text, /\b(src|href)=|<script/);
});

test("the theme follows the system, and the palette changes it for good", async (t) => {
  const bench = await open(t, { example: "house", colorScheme: "dark" });
  const ground = async () => (await inspect(bench.page, await bench.page.screenshot(), 700, 20)).color;
  assert.ok((await ground()).every((channel) => channel < 48));
  await bench.command("light theme");
  await bench.page.reload();
  await bench.ready();
  assert.deepEqual(await ground(), [255, 255, 255]);
});

test("the canvas has a pixel for each of the device's, at three ratios in a row", async (t) => {
  const bench = await open(t, { example: "house" });
  const device = await bench.page.context().newCDPSession(bench.page);
  for (const [width, deviceScaleFactor] of [
    [1200, 2],
    [1280, 1.25],
    [1000, 3],
  ]) {
    await device.send("Emulation.setDeviceMetricsOverride", {
      width,
      height: 600,
      deviceScaleFactor,
      mobile: false,
    });
    await bench.page.waitForFunction(
      (pixels) => document.querySelector("canvas").width === pixels,
      width * deviceScaleFactor,
    );
  }
});

test("the picture comes back after the graphics context is lost", async (t) => {
  const bench = await open(t, { example: "house" });
  await bench.page.getByText("Above 411,250").waitFor();
  await bench.settle();
  const before = await bench.page.screenshot();
  await bench.page.evaluate(async () => {
    const canvas = document.querySelector("canvas");
    const loser = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    canvas.addEventListener("webglcontextlost", () => setTimeout(() => loser.restoreContext()));
    loser.loseContext();
    await new Promise((restored) => canvas.addEventListener("webglcontextrestored", restored));
  });
  await bench.settle();
  assert.ok(before.equals(await bench.page.screenshot()));
});

test("no frame is drawn while nothing changes", async (t) => {
  const bench = await open(t, { example: "investment", query: "?profile" });
  await bench.page.getByText("Above 15.3, skip the information.").waitFor();
  await bench.click("textbox", "Cost");
  await bench.page.waitForTimeout(500);
  const frames = () => bench.page.evaluate(() => performance.getEntriesByName("frame").length);
  const before = await frames();
  await bench.page.waitForTimeout(1000);
  assert.ok(before > 0);
  assert.equal(await frames(), before);
});

test("mirrored controls take the focus and keys, and a screen reader's click", async (t) => {
  const bench = await open(t, { example: "investment" });
  const slider = bench.find("slider", "p_good");
  await slider.focus();
  await bench.type("{ArrowRight}{ArrowRight}");
  assert.equal(await slider.getAttribute("aria-valuenow"), "0.71");
  await bench.find("tab", "Working").evaluate((tab) => tab.click());
  assert.equal(await bench.find("tab", "Working").getAttribute("aria-selected"), "true");
});

test("on a phone, the answer stays in sight while a cell is typed", async (t) => {
  const bench = await open(t, { example: "investment", ...phone });
  const cell = await centerOf(bench.cell("Keep, Favorable"));
  for (let tap = 0; tap < 2; tap++) await bench.page.touchscreen.tap(cell.x, cell.y);
  await bench.page.setViewportSize({ width: 390, height: 420 }); // the keyboard comes up
  await bench.type("90");
  // 0.7 x 90 - 0.3 x 40 = 51, which the adviser can no longer improve on by the fee.
  assert.match(await bench.answer(), /^Keep\. Expected payoff 51/);
  for (const shown of [bench.find("status", "Answer"), bench.page.getByRole("combobox")]) {
    const box = await shown.boundingBox();
    assert.ok(box.height > 20 && box.y + box.height <= 420 && box.x + box.width <= 390);
  }
});

test("a finger pans the tree, and two pinch it", async (t) => {
  const bench = await open(t, { example: "house", ...phone });
  const node = bench.find("treeitem", "Offer 390k");
  const before = await node.boundingBox();
  await bench.touch([[300, 480]], [[280, 480]], [[240, 480]]);
  assert.ok(before.x - (await node.boundingBox()).x >= 40);
  const { x, y } = await centerOf(node);
  await bench.touch(
    [
      [x, y - 30],
      [x, y + 30],
    ],
    [
      [x, y - 45],
      [x, y + 45],
    ],
    [
      [x, y - 60],
      [x, y + 60],
    ],
  );
  assert.ok((await node.boundingBox()).height > 1.5 * before.height);
});

test("a finger scrolls the gallery without opening what it started on", async (t) => {
  const bench = await open(t, phone);
  const card = bench.find("button", "New risk register");
  const before = await centerOf(card);
  await bench.touch(...[0, 40, 100, 160].map((up) => [[before.x, before.y - up]]));
  assert.ok(before.y - (await centerOf(card)).y > 100);
});

// The workbench in Chromium. Without a GPU the frame rate means little, so these are times of our own work.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { launch } from "../tests/support/chromium.mjs";
import { serve } from "../tests/support/server.mjs";
import { launchWorkbook } from "./launch.ts";
import { networkWorkbook } from "./networks.ts";
import { frameTimes, freshPage, press, untilIdle } from "./page.ts";
import type { Figure, Suite } from "./suite.ts";
import { median, percentile } from "./timing.ts";
import { fullTree, irregularTree, treeWorkbook } from "./trees.ts";

/** SilverDecisions 1.2.1 as recorded on the benchmark machine, from a file's text to its first frame. */
const peerOpens5461Nodes = 16_779;

/** From the drop of a file to the end of the first frame that shows its answer. */
function timeToOpen(page: Page, text: string): Promise<number> {
  return page.evaluate(async (content) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([content], "tree.fw.json"));
    const start = performance.now();
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
    await new Promise((shown) => {
      new MutationObserver(() => {
        if (document.querySelector("[role=status]")) shown(undefined);
      }).observe(document.body, { childList: true, subtree: true });
    });
    return performance.now() - start;
  }, text);
}

async function command(page: Page, name: string): Promise<void> {
  await page.keyboard.press("Control+k");
  await page.keyboard.type(name);
  await page.keyboard.press("Enter");
}

/** One move of the pointer in each frame. */
async function dragSlider(page: Page, name = "price"): Promise<number[]> {
  const box = await page.getByRole("slider", { name }).boundingBox();
  if (!box) throw new Error("The slider is not showing.");
  await page.mouse.move(box.x + 10, box.y + 9);
  await page.mouse.down();
  await untilIdle(page);
  for (let step = 1; step <= 80; step++) {
    await page.mouse.move(box.x + 10 + 2 * step, box.y + 9);
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
  const times = await frameTimes(page);
  await page.mouse.up();
  return times;
}

async function largeTree(page: Page, nodes: number, most: number): Promise<Figure[]> {
  const size = nodes.toLocaleString("en-US");
  const target = { most, text: `under ${most} ms` };
  const figures: Figure[] = [
    {
      what: `Open ${size} nodes`,
      value: await timeToOpen(page, treeWorkbook(irregularTree(nodes, 7))),
      unit: "ms",
    },
  ];
  await command(page, "unfold all");
  figures.push({
    what: "  a slider's frame, unfolded, 95th percentile",
    value: percentile(await dragSlider(page), 0.95),
    unit: "ms",
    target,
  });
  await command(page, "zoom to fit");
  figures.push({
    what: "  the same with all of it in view",
    value: percentile(await dragSlider(page), 0.95),
    unit: "ms",
    target,
  });
  await page.getByRole("textbox", { name: "Payoff" }).click();
  await untilIdle(page);
  await page.keyboard.type("12345", { delay: 400 });
  figures.push({
    what: "  a key in a payoff, slowest frame",
    value: Math.max(...(await frameTimes(page))),
    unit: "ms",
  });
  await page.keyboard.press("Enter");
  await page.getByText("Kept on this device").waitFor();
  await untilIdle(page);
  await page.waitForTimeout(2000);
  figures.push({
    what: "  work in two idle seconds",
    value: (await frameTimes(page)).reduce((a, b) => a + b, 0),
    unit: "ms",
    target: { most: 0, text: "no frames" },
  });
  await page.close();
  return figures;
}

async function analyses(page: Page): Promise<Figure[]> {
  const target = { most: 16, text: "under 16 ms" };
  const figures: Figure[] = [];
  await timeToOpen(page, launchWorkbook);
  await press(page, "tab", "What if");
  for (const [view, what] of [
    ["Tornado", "a tornado"],
    ["Two inputs", "a 200 by 200 map"],
  ] as const) {
    await press(page, "button", view);
    figures.push({
      what: `30 nodes: a slider's frame with ${what}, 95th percentile`,
      value: percentile(await dragSlider(page, "low"), 0.95),
      unit: "ms",
      target,
    });
  }
  for (const what of ["the first 100,000 draws, with the engine's download", "a million draws"]) {
    const isFirst = figures.length === 2;
    if (!isFirst) await press(page, "button", "100,000 draws");
    await untilIdle(page);
    const start = performance.now();
    await (isFirst ? press(page, "tab", "Simulate") : press(page, "menuitemcheckbox", "1,000,000 draws"));
    await page.waitForFunction(
      (text) => document.body.textContent.includes(text),
      `All ${isFirst ? "100,000" : "1,000,000"} draws are in`,
    );
    figures.push({ what: `  click to ${what}`, value: performance.now() - start, unit: "ms" });
  }
  await page.close();
  return figures;
}

async function largeNetwork(page: Page): Promise<Figure[]> {
  const target = { most: 16, text: "under 16 ms" };
  const figures: Figure[] = [
    {
      what: "Open a network of 1,000 nodes",
      value: await timeToOpen(page, networkWorkbook(1000, 3)),
      unit: "ms",
    },
  ];
  const record = async (what: string, act: (step: number) => Promise<void>): Promise<void> => {
    await untilIdle(page);
    for (let step = 0; step < 40; step++) {
      await act(step);
      await page.evaluate(() => new Promise(requestAnimationFrame));
    }
    figures.push({
      what: `  ${what}, 95th percentile of frames`,
      value: percentile(await frameTimes(page), 0.95),
      unit: "ms",
      target,
    });
  };
  await page.mouse.move(640, 300);
  await record("panning with all of it in view", (step) => page.mouse.wheel(step < 20 ? 5 : -5, 0));
  await page.keyboard.press("Control+Shift+f");
  await page.keyboard.type("n500");
  await page.keyboard.press("Escape");
  await record("observing a node", (step) => page.keyboard.press(String(1 + (step % 2))));
  const title = await page.getByRole("treeitem", { selected: true }).boundingBox();
  if (!title) throw new Error("The node is not showing.");
  await page.mouse.move(title.x + 20, title.y + 8);
  await page.mouse.down();
  await record("dragging a node", (step) => page.mouse.move(title.x + 20 + 3 * step, title.y + 8));
  await page.close();
  return figures;
}

/** Each state leads on to the next three. */
function longChain(count: number): string {
  const states = Array.from({ length: count }, (_, from) => ({
    name: `S${from}`,
    cost: from,
    transitions: Array.from({ length: count }, (__, to) => (to > from && to <= from + 3 ? "p" : null)),
  }));
  const variables = [{ name: "p", value: 0.1, low: 0, high: 0.3 }];
  return JSON.stringify({ forkwise: 1, variables, models: [{ kind: "markov", cycles: 100, states }] });
}

async function linksAndCohorts(fresh: () => Promise<Page>): Promise<Figure[]> {
  const example = (name: string): string => readFileSync(`public/examples/${name}.fw.json`, "utf8");
  const figures: Figure[] = [];
  for (const [what, workbook, slider] of [
    ["Sick-Sicker", example("sick-sicker"), "c_A"],
    ["a tree linked to a network and a cohort", example("clinic"), "hr_treat"],
    ["a chain of 200 states", longChain(200), "p"],
  ] as const) {
    const page = await fresh();
    figures.push({ what: `Open ${what}`, value: await timeToOpen(page, workbook), unit: "ms" });
    figures.push({
      what: "  dragging a slider, 95th percentile of frames",
      value: percentile(await dragSlider(page, slider), 0.95),
      unit: "ms",
      target: { most: 16, text: "under 16 ms" },
    });
    await page.close();
  }
  return figures;
}

export const pageSuite: Suite = {
  name: "page",
  about: "the workbench in headless Chromium; the peer's time is a recorded one",
  async run() {
    const [server, browser] = await Promise.all([serve("build/site"), launch()]);
    try {
      const files = ["index.html", "icon.svg", "workbench.css", "workbench.js", "workbench.wasm"];
      const download = files.reduce(
        (sum, file) => sum + gzipSync(readFileSync(`build/site/${file}`)).length,
        0,
      );
      const openings: number[] = [];
      for (let trial = 0; trial < 5; trial++) {
        const page = await freshPage(browser, server.url);
        openings.push(await timeToOpen(page, treeWorkbook(fullTree(4, 6, trial + 1))));
        await page.close();
      }
      return [
        {
          what: "First download, gzipped",
          value: download / 1000,
          unit: "KB",
          target: { most: 750, text: "under 750 KB" },
        },
        {
          what: "Open 5,461 nodes",
          value: median(openings),
          unit: "ms",
          peer: peerOpens5461Nodes,
          target: { most: 170, text: "170 ms" },
        },
        ...(await analyses(await freshPage(browser, server.url))),
        ...(await largeNetwork(await freshPage(browser, server.url))),
        ...(await linksAndCohorts(() => freshPage(browser, server.url))),
        ...(await largeTree(await freshPage(browser, server.url), 10_000, 16)),
        ...(await largeTree(await freshPage(browser, server.url), 100_000, 50)),
      ];
    } finally {
      await Promise.all([browser.close(), server.close()]);
    }
  },
};

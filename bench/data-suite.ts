// Reading records, and a million of them in the page.
import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { launch } from "../tests/support/chromium.mjs";
import { serve } from "../tests/support/server.mjs";
import { frameTimes, freshPage, press } from "./page.ts";
import { build, loadPackage } from "./products.ts";
import { seeded } from "./random.ts";
import { beside, type Figure, type Suite } from "./suite.ts";

/** Three classes whose means differ a little in each of 20 numbers. */
function madeUpCsv(rows: number, scratch: string): string {
  const whole = seeded(rows);
  const random = (): number => whole(0, 9999) / 10_000;
  const means = ["a", "b", "c"].map((name) => ({ name, centers: Array.from({ length: 20 }, random) }));
  const file = join(scratch, `${rows}.csv`);
  appendFileSync(file, `${Array.from({ length: 20 }, (_, i) => `x${i}`).join(",")},class\n`);
  for (let written = 0; written < rows; written += 10_000) {
    const lines = Array.from({ length: 10_000 }, () => {
      const { name = "", centers = [] } = means[whole(0, 2)] ?? {};
      return `${centers.map((center) => (center + random() + random() + random()).toFixed(4)).join(",")},${name}\n`;
    });
    appendFileSync(file, lines.join(""));
  }
  return file;
}

async function fastest(work: () => unknown): Promise<number> {
  const times: number[] = [];
  while (times.length < 5) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return Math.min(...times);
}

async function reading(file: string): Promise<Figure[]> {
  const python = join(build, "../.toolchain/bench/bin/python");
  const peer = JSON.parse(
    execFileSync(python, [join(import.meta.dirname, "pandas_timer.py"), file], { encoding: "utf8" }),
  ) as { ms: number };
  const { openData } = await loadPackage();
  const bytes = readFileSync(file);
  const native = await fastest(() => execFileSync(join(build, "native/forkwise"), ["describe", file]));
  return [
    beside("200,000 rows of 21: describe, start to exit", native, peer.ms, 1),
    { what: "  openData", value: await fastest(() => openData(bytes)), unit: "ms", peer: peer.ms },
  ];
}

/** The most that any of the browser's pages has held, its workers included. */
async function peakMegabytes(browser: Browser): Promise<number> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const peaks = processInfo
    .filter(({ type }) => type === "renderer")
    .map(({ id }) => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1]));
  return (Math.max(...peaks) * 1024) / 1e6;
}

async function timeUntil(page: Page, text: string, act: () => Promise<void>): Promise<number> {
  const start = performance.now();
  await act();
  await page.waitForFunction((wanted) => document.body.textContent.includes(wanted), text, {
    polling: 100,
    timeout: 0,
  });
  return performance.now() - start;
}

async function inThePage(url: string, file: string, method: string): Promise<Figure[]> {
  const browser = await launch();
  try {
    const page = await freshPage(browser, url);
    const before = await peakMegabytes(browser);
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "button", "Open")]);
    const opening = await timeUntil(page, "Rows: 1,000,000", () => chooser.setFiles(file));
    await press(page, "button", "Compare every method");
    await press(page, "button", "Automatic");
    await press(page, "menuitemcheckbox", method);
    const learning = await timeUntil(page, "What each action loses", () => press(page, "button", "Learn"));
    const peak = await peakMegabytes(browser);
    return [
      { what: "A million rows in the page: opening", value: opening, unit: "ms" },
      { what: `  ${method}, with cross-validation`, value: learning, unit: "ms" },
      { what: "  slowest frame", value: Math.max(...(await frameTimes(page))), unit: "ms" },
      {
        what: "  peak memory of the page's process",
        value: peak,
        unit: "MB",
        target: { most: 500, text: "500 MB" },
      },
      { what: "  of which before the file", value: before, unit: "MB" },
    ];
  } finally {
    await browser.close();
  }
}

export const dataSuite: Suite = {
  name: "data",
  about: "made-up records as CSV; the peer is pandas.read_csv, and these times are the best of five",
  async run(scratch) {
    const figures = await reading(madeUpCsv(200_000, scratch));
    const [server, file] = [await serve("build/site"), madeUpCsv(1_000_000, scratch)];
    try {
      for (const method of ["Naive Bayes", "Automatic"])
        figures.push(...(await inThePage(server.url, file, method)));
      return figures;
    } finally {
      await server.close();
    }
  },
};

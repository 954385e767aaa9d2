// Driving the workbench in Chromium, and reading the times of its frames.
import type { Browser, Page } from "playwright-core";

export async function freshPage(browser: Browser, url: string): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(`${url}?profile`);
  await page.locator("#loading").waitFor({ state: "detached" });
  await untilIdle(page);
  return page;
}

export async function untilIdle(page: Page): Promise<void> {
  await page.evaluate(async () => {
    for (let frames = -1; frames !== (frames = performance.getEntriesByName("frame").length);) {
      await new Promise((later) => setTimeout(later, 700));
    }
    performance.clearMeasures();
  });
}

export function frameTimes(page: Page): Promise<number[]> {
  return page.evaluate(() => performance.getEntriesByName("frame").map(({ duration }) => duration));
}

export async function press(
  page: Page,
  role: "tab" | "button" | "menuitemcheckbox",
  name: string,
): Promise<void> {
  const box = await page.getByRole(role, { name, exact: true }).boundingBox();
  if (box) await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
}

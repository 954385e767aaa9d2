import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before } from "node:test";
import { launch } from "./chromium.mjs";
import { serve } from "./server.mjs";

/** The page as a user meets it. Controls are found through the DOM mirror, and used with real input events. */
export class Workbench {
  constructor(page, url) {
    this.page = page;
    this.url = url;
    // Choosers are caught from the start, since a key can overtake the request to catch the next one.
    page.on("filechooser", () => {});
  }

  async goto(query = "") {
    await this.page.goto(this.url + query);
    await this.ready();
  }

  async ready() {
    await this.page.locator("#loading").waitFor({ state: "detached" });
    await this.settle();
  }

  /** Waits for the few frames that follow an event. */
  async settle() {
    await this.page.evaluate(async () => {
      for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame);
    });
  }

  find(role, name, within = this.page) {
    return within.getByRole(role, { name, exact: typeof name === "string" });
  }

  async click(role, name, options) {
    await this.find(role, name).first().click(options);
    await this.settle();
  }

  /** A grid's cell, by the names of its row and column. */
  cell(name) {
    const escaped = name.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
    return this.page.getByRole("gridcell", { name: new RegExp(`^${escaped}(: |$)`) }).first();
  }

  /** Types text, and presses the keys that are named in braces: "60{Tab}-80{Enter}". */
  async type(script) {
    for (const [index, part] of script.split(/\{(.+?)\}/).entries()) {
      if (index % 2 === 1) await this.page.keyboard.press(part);
      else await this.page.keyboard.type(part);
    }
    await this.settle();
  }

  async command(name) {
    await this.type(`{Control+k}${name}{Enter}`);
  }

  async paste(text) {
    await this.page.evaluate((content) => navigator.clipboard.writeText(content), text);
    await this.type("{Control+v}");
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async drag(from, to, steps = 5) {
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.page.mouse.move(to.x, to.y, { steps });
    await this.settle();
    await this.page.mouse.up();
    await this.settle();
  }

  /** Puts fingers down at the first list of [x, y], moves them through the others, and lifts them. */
  async touch(...moves) {
    const screen = await this.page.context().newCDPSession(this.page);
    for (const [index, points] of [...moves, []].entries()) {
      const type = index === 0 ? "touchStart" : points.length > 0 ? "touchMove" : "touchEnd";
      await screen.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: points.map(([x, y], id) => ({ x, y, id })),
      });
      await this.settle();
    }
  }

  answer() {
    return this.find("status", "Answer").textContent();
  }

  async openFile(name, content) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.type("{Control+o}");
    const text = typeof content === "string" ? content : JSON.stringify(content);
    await (await chooser).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
    await this.page.waitForTimeout(150);
    await this.settle();
  }

  /** Drops a file on the page. */
  async drop(name, content) {
    await this.page.evaluate(
      ([fileName, base64]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(
          new File([Uint8Array.from(atob(base64), (each) => each.charCodeAt(0))], fileName),
        );
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
      },
      [name, Buffer.from(content).toString("base64")],
    );
  }

  /** Picks an item of the dropdown that is described so. */
  async choose(dropdown, item, within = this.page) {
    await within.locator(`[aria-description="${dropdown}"]`).first().click();
    await this.settle();
    await this.click("menuitemcheckbox", item);
  }

  /** The file that `action` makes the page download. */
  async download(action) {
    const started = this.page.waitForEvent("download");
    await action();
    const download = await started;
    const bytes = readFileSync(await download.path());
    return { name: download.suggestedFilename(), bytes, text: bytes.toString("utf8") };
  }

  async saved() {
    return JSON.parse((await this.download(() => this.type("{Control+s}"))).text);
  }

  kept() {
    return this.page.getByText("Kept on this device", { exact: true }).waitFor();
  }
}

export async function centerOf(locator) {
  const box = await locator.boundingBox();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/**
 * Serves the site under a sub-path for one file of tests. Gives a function that opens it in a fresh profile.
 * A test fails if the page throws, or asks another origin for anything.
 */
export function useSite() {
  let server;
  let browser;
  before(async () => {
    [server, browser] = await Promise.all([serve("build/site", "/some/sub/path/"), launch()]);
  });
  after(() => Promise.all([browser.close(), server.close()]));

  return async function open(test, { example, query = "", init, ...options } = {}) {
    const context = await browser.newContext({
      viewport: { width: 1440, height: 860 },
      locale: "en-US",
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    context.setDefaultTimeout(Number(process.env.WAIT_MS ?? 20_000));
    const faults = [];
    context.on("weberror", (error) => faults.push(error.error().stack));
    context.on("request", (request) => {
      if (
        !request
          .url()
          .replace(/^blob:/, "")
          .startsWith(new URL(server.url).origin)
      )
        faults.push(request.url());
    });
    test.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    if (init) await context.addInitScript(init);
    const workbench = new Workbench(await context.newPage(), server.url);
    await workbench.goto(example ? `?src=examples/${example}.fw.json${query.replace("?", "&")}` : query);
    return workbench;
  };
}

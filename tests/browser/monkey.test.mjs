import assert from "node:assert/strict";
import { test } from "node:test";
import { useSite } from "../support/workbench.mjs";

const open = useSite();
const steps = Number(process.env.MONKEY_STEPS ?? 120);
const keys =
  `Tab Shift+Tab Enter Enter Escape Delete Space F2 ArrowUp ArrowDown ArrowLeft ArrowRight Shift+ArrowDown Alt+ArrowUp
  Alt+c Alt+o Alt+v Control+z Control+z Control+y Control+c Control+x Control+v Control+d Control+a Control+Enter
  Control+Delete Control+Shift+Enter Control+k Shift+F10`.split(/\s+/);
const texts = ["0.5", "#", "-3", "High", "x", "1/0", "fee", "ü", "=", "%", "de", "10k"];
/** These would leave the workbook, or open the browser's own dialogs. */
const avoided = /Gallery|New workbook|Open|Save|Export|image/;

for (const [index, example] of ["investment", "wildcatter", "office-move", "hiv"].entries()) {
  test(`random clicks and keys on ${example} break nothing, and undo takes them all back`, async (t) => {
    let state = Number(process.env.MONKEY_SEED ?? 1) * 7919 + index;
    const pick = (list) => list[(state = (state * 48_271) % 2_147_483_647) % list.length];
    const bench = await open(t, { example });
    const { page } = bench;
    const start = await bench.saved();
    for (let step = 0; step < steps; step++) {
      const action = pick(["key", "key", "key", "text", "click", "click", "menu"]);
      const overlay = await page.evaluate(() => {
        const list = document.querySelector("[role=menu], [role=listbox][aria-label=Commands]");
        return (
          list && (document.getElementById(list.getAttribute("aria-activedescendant"))?.textContent ?? "")
        );
      });
      const focused = overlay ?? (await page.evaluate(() => document.activeElement.textContent));
      if (action === "key") {
        const key = pick(keys);
        if (!avoided.test(focused) || !["Enter", "Space"].includes(key)) await page.keyboard.press(key);
      } else if (action === "text") {
        await page.keyboard.insertText(pick(texts));
      } else {
        const targets = await page.evaluate((hasOverlay) => {
          const roles = hasOverlay
            ? "menuitem menuitemcheckbox option"
            : "button textbox gridcell columnheader treeitem slider tab";
          return [...document.querySelectorAll(roles.replace(/\w+/g, "[role=$&]").replaceAll(" ", ","))]
            .map((element) => ({ text: element.textContent, ...element.getBoundingClientRect().toJSON() }))
            .filter(({ width }) => width > 0);
        }, overlay !== null);
        const target = pick(targets.filter(({ text }) => !avoided.test(text)));
        if (target)
          await page.mouse.click(target.x + target.width / 2, target.y + target.height / 2, {
            button: action === "menu" ? "right" : "left",
          });
      }
    }
    await bench.type("{Escape}{Escape}{Escape}{Escape}");
    for (let undone = 0; undone <= steps && (await bench.find("button", "Undo").isEnabled()); undone++)
      await page.keyboard.press("Control+z");
    assert.deepEqual(await bench.saved(), start);
  });
}

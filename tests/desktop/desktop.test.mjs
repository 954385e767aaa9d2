import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { solved } from "../support/cli.mjs";
import { desktop, eventually } from "../support/desktop.mjs";
import { loans } from "../support/records.mjs";
import { scratch } from "../support/scratch.mjs";

const house = readFileSync("public/examples/house.fw.json", "utf8");
const houseWindow = ["--name", "Bidding for a house"];
const canvas = { left: 240, right: 1060 };
const bestPath = 0x15803d;
const accent = 0x2458d3;
const chanceNode = 0xfeefd6;

/** Goes down the best path to its first end, and makes its probability 0.2. */
function lowerTheOdds(screen) {
  screen.xdotool("mousemove", 900, 640, "click", 1, "key", "Right", "Right", "Right", "percent");
  screen.xdotool("type", "0.2");
  screen.xdotool("key", "Return");
}

test("the desktop program shows the house tree, and saves an edit to its file", async (t) => {
  const home = scratch();
  const file = home.write("house.fw.json", house);
  const screen = await desktop(t, home.folder);
  screen.start(file);
  await screen.window(houseWindow);
  // Seven chance nodes show, each a disc of radius 8 or more.
  await eventually(
    "the tree",
    () => screen.count(bestPath, canvas) > 500 && screen.count(chanceNode, canvas) > 7 * 150,
  );

  lowerTheOdds(screen);
  screen.xdotool("key", "ctrl+s");
  await eventually("the save", () => home.read("house.fw.json") !== house);
  // 0.3 x 0.2 x 20,000 + 0.7 x 4,500 = 4,350, which falls below the 5,300 of offering 400k.
  assert.equal(solved(file)[0].best, "Offer 400k");
  assert.deepEqual(
    readdirSync(home.folder).filter((name) => name.startsWith("house")),
    ["house.fw.json"],
  );
});

test("work outlives a killed program, and goes to a file chosen in a dialog", async (t) => {
  const home = scratch();
  const screen = await desktop(t, home.folder);
  const first = screen.start(home.write("house.fw.json", house));
  await screen.window(houseWindow);
  lowerTheOdds(screen);
  const kept = home.path(".local/share/forkwise/kept");
  await eventually(
    "the work to be kept",
    () => existsSync(kept) && readdirSync(kept).some((name) => name.endsWith(".fw.json")),
  );
  first.kill("SIGKILL");
  await once(first, "exit");

  screen.start();
  await screen.window(houseWindow);
  screen.xdotool("key", "ctrl+s");
  await screen.window(["--class", "zenity"]);
  screen.xdotool("sleep", 1, "key", "ctrl+a");
  screen.xdotool("type", home.path("copy.fw.json"));
  screen.xdotool("sleep", 0.5, "key", "Return");
  await eventually("the copy", () => existsSync(home.path("copy.fw.json")));
  assert.equal(solved(home.path("copy.fw.json"))[0].best, "Offer 400k");
});

test("a file of records becomes a classifier", async (t) => {
  const home = scratch();
  const screen = await desktop(t, home.folder);
  screen.start(home.write("loans.csv", loans()));
  await screen.window(["--name", "Forkwise"]);
  await eventually("the preview", () => screen.count(accent, { left: 240, right: 1200 }) > 1500);
  screen.xdotool("key", "ctrl+k");
  screen.xdotool("type", "Learn");
  screen.xdotool("key", "Return");
  const kept = ".local/share/forkwise/kept";
  const name = await eventually(
    "the classifier to be kept",
    () =>
      existsSync(home.path(kept)) && readdirSync(home.path(kept)).find((each) => each.endsWith(".fw.json")),
  );
  // Seven in ten of the loans were repaid.
  assert.equal(solved(home.path(`${kept}/${name}`))[0].best, "yes");
});

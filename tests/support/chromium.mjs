import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

function findChromium() {
  const names = process.env.CHROMIUM ? [process.env.CHROMIUM] : ["chromium", "chromium-browser"];
  const folders = (process.env.PATH ?? "").split(delimiter);
  const places = names.flatMap((name) =>
    name.includes("/") ? name : folders.map((folder) => join(folder, name)),
  );
  const found = places.find((place) => existsSync(place));
  if (!found) throw new Error(`Cannot find ${names[0]}. Put it on the PATH, or name it in $CHROMIUM.`);
  return found;
}

/** A headless Playwright Browser that draws WebGL in software and makes no requests of its own. */
export function launch() {
  return chromium.launch({
    executablePath: findChromium(),
    args: [
      "--enable-unsafe-swiftshader",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--disable-quic",
    ],
  });
}

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as pause } from "node:timers/promises";

/** Polls until `get` gives something truthy, and gives that. */
export async function eventually(what, get) {
  for (const deadline = Date.now() + 30_000; Date.now() < deadline;) {
    const value = get();
    if (value) return value;
    await pause(10);
  }
  assert.fail(`Gave up waiting for ${what}.`);
}

/** A virtual display of its own, with `home` as the user's folder. Both end with the test. */
export async function desktop(test, home) {
  const server = spawn(
    "Xvfb",
    ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1440x900x24"],
    {
      stdio: ["ignore", "pipe", "ignore"],
    },
  );
  const started = [server];
  test.after(() => started.forEach((child) => child.kill()));
  const [number] = await once(server.stdout, "data");
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    DISPLAY: `:${String(number).trim()}`,
    LANG: "C.UTF-8",
    SDL_FILE_DIALOG_DRIVER: "zenity",
  };
  const xdotool = (...args) => execFileSync("xdotool", args.map(String), { env, encoding: "utf8" }).trim();

  return {
    xdotool,

    start(...args) {
      const program = spawn("build/native/forkwise-desktop", args, { env, stdio: "ignore" });
      started.push(program);
      return program;
    },

    /** Waits for a window whose title matches, and gives it the keyboard. */
    async window(title) {
      const find = () => {
        try {
          return xdotool("search", "--onlyvisible", ...title)
            .split("\n")
            .at(-1);
        } catch {
          return undefined;
        }
      };
      xdotool("windowfocus", "--sync", await eventually(`a window: ${title.join(" ")}`, find));
    },

    /** How many pixels of a part of the screen have this 0xRRGGBB color. */
    count(color, { left, right }) {
      const dump = execFileSync("xwd", ["-root", "-silent"], { env, maxBuffer: 2 ** 26 });
      const [headerSize, height, bitsPerPixel, bytesPerLine, colors] = [0, 20, 44, 48, 76].map((offset) =>
        dump.readUInt32BE(offset),
      );
      let count = 0;
      for (let y = 0; y < height; y++) {
        const row = headerSize + 12 * colors + y * bytesPerLine;
        for (let x = left; x < right; x++) {
          count += dump.readUIntLE(row + (x * bitsPerPixel) / 8, 3) === color;
        }
      }
      return count;
    },
  };
}

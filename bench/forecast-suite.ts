// Forecasts from a million rows, and from ten million.
import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build, loadPackage } from "./products.ts";
import { seeded } from "./random.ts";
import { beside, type Figure, type Suite } from "./suite.ts";

const times = 50;
const states = ["trial", "active", "lapsing", "dormant"];

/** Units that mostly stay where they are, in shuffled rows. */
function madeUpPanel(rows: number, scratch: string): string {
  const whole = seeded(rows);
  const course = new Uint8Array(rows);
  const order = new Uint32Array(rows);
  for (let row = 0; row < rows; row++) {
    course[row] = row % times === 0 || whole(0, 3) === 0 ? whole(0, 3) : (course[row - 1] ?? 0);
    const other = whole(0, row);
    order[row] = order[other] ?? 0;
    order[other] = row;
  }
  const file = join(scratch, `panel-${rows}.csv`);
  appendFileSync(file, "unit,time,state\n");
  for (let written = 0; written < rows; written += 100_000) {
    const lines = Array.from(
      order.subarray(written, written + 100_000),
      (row) => `u${Math.floor(row / times)},${(row % times) + 1},${states[course[row] ?? 0] ?? ""}\n`,
    );
    appendFileSync(file, lines.join(""));
  }
  return file;
}

async function timesOf(file: string): Promise<Record<"peer" | "native" | "wasm" | "silence", number>> {
  const python = join(build, "../.toolchain/bench/bin/python");
  const peer = JSON.parse(
    execFileSync(python, [join(import.meta.dirname, "pandas_forecast_timer.py"), file], { encoding: "utf8" }),
  ) as { ms: number; error: number };
  let start = performance.now();
  execFileSync(join(build, "native/forkwise"), ["forecast", file, "--json"]);
  const native = performance.now() - start;

  const { openData } = await loadPackage();
  const bytes = readFileSync(file);
  start = performance.now();
  let [heard, silence] = [start, 0];
  const onProgress = (): void => {
    silence = Math.max(silence, performance.now() - heard);
    heard = performance.now();
  };
  const { methods } = await (await openData(bytes, file, { onProgress })).forecast({ onProgress });
  onProgress();
  if (Math.abs((methods[0].error ?? 0) / peer.error - 1) > 1e-9) throw new Error("The peer's error differs.");
  return { peer: peer.ms, native, wasm: heard - start, silence };
}

export const forecastSuite: Suite = {
  name: "forecast",
  about:
    "a made-up panel as CSV, shuffled; the peer is pandas, which makes only the fixed forecast; one run each",
  async run(scratch): Promise<Figure[]> {
    const small = await timesOf(madeUpPanel(1e6, scratch));
    const large = await timesOf(madeUpPanel(1e7, scratch));
    const grown = (ms: number): NonNullable<Figure["target"]> => ({
      most: 15 * ms,
      text: "15 × a million's",
    });
    return [
      beside("A million rows: forecast, start to exit", small.native, small.peer, 1),
      { what: "  openData and forecast", value: small.wasm, unit: "ms", peer: small.peer },
      {
        what: "Ten million rows: forecast, start to exit",
        value: large.native,
        unit: "ms",
        peer: large.peer,
        target: grown(small.native),
      },
      {
        what: "  openData and forecast",
        value: large.wasm,
        unit: "ms",
        peer: large.peer,
        target: grown(small.wasm),
      },
      { what: "  longest wait for progress", value: large.silence, unit: "ms" },
    ];
  },
};

// What browser_platform.cpp asks of the page.
import type { Reply } from "../wasm-bindings/engine.ts";
import { Pool, webWorker } from "../wasm-bindings/pool.ts";
import { download, pngOf, type Opener } from "./files.ts";
import { drawGlyph } from "./glyphs.ts";
import { reasonOf, type UseHost } from "./host.ts";
import { Keyboard, type Entry } from "./keyboard.ts";
import { Mirror, type Control } from "./mirror.ts";
import { followPointer } from "./pointer.ts";
import { remembered, Storage } from "./storage.ts";

interface Update {
  changed: Control[];
  removed: number[];
  focus: number;
  cursor: number;
  title: string;
  entry?: Entry;
}

/** By ImGuiMouseCursor. */
const cursors = ["default", "text", "move", "ns-resize", "ew-resize", "nesw-resize", "crosshair", "pointer"];
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

const spawn = webWorker(new URL("worker.js", import.meta.url));

async function compileEngine(): Promise<WebAssembly.Module> {
  const response = await fetch(new URL("engine.wasm", import.meta.url));
  if (!response.ok) throw new Error(`engine.wasm: status ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

export class Shell {
  readonly isMac = /Mac|iPhone|iPad/.test(navigator.userAgent);
  readonly decimalComma = (0.5).toLocaleString().includes(",");
  readonly dayFirst =
    new Intl.DateTimeFormat().formatToParts().find(({ type }) => type === "day" || type === "month")?.type ===
    "day";
  readonly drawGlyph = drawGlyph;
  readonly workerCount = Math.min(navigator.hardwareConcurrency, 8);
  recordsProgress = 0;

  readonly #surface: HTMLElement;
  readonly #use: UseHost;
  readonly #opener: Opener;
  readonly #mirror: Mirror;
  readonly #keyboard: Keyboard;
  readonly #storage = new Storage();
  #theme = remembered("localStorage", "forkwise.theme");
  #started = 0;
  #job = new Uint8Array();
  readonly #pool = new Pool(spawn, compileEngine);
  readonly #recordsPool = new Pool(spawn, compileEngine);

  constructor(surface: HTMLElement, input: HTMLInputElement, use: UseHost, opener: Opener) {
    this.#surface = surface;
    this.#use = use;
    this.#opener = opener;
    this.#mirror = new Mirror(surface);
    this.#keyboard = new Keyboard(input, this.#mirror, use, this.isMac);
    followPointer(surface, this.#mirror, this.#keyboard, use);
    systemIsDark.addEventListener("change", () => {
      use(() => undefined);
    });
    addEventListener("focus", () => void this.#listKept());
  }

  /** The file that the address names; or this tab's workbook, or the one last edited; or else the gallery. */
  async openFirst(): Promise<void> {
    const source = new URLSearchParams(location.search).get("src");
    const listed = this.#listKept();
    if (source) await this.#opener.fetch(source);
    this.#started = source ? 0 : 1;
    const kept = source ? [] : await listed;
    const first = kept.find((id) => id === remembered("sessionStorage", "forkwise.open")) ?? kept[0];
    if (first !== undefined) await this.reopen(first);
  }

  update(json: string): void {
    const update = JSON.parse(json) as Update;
    this.#mirror.update(update.changed, update.removed);
    this.#keyboard.update(update.focus, update.entry);
    this.#surface.style.cursor = cursors[update.cursor] ?? "default";
    if (document.title !== update.title) document.title = update.title;
    document.documentElement.classList.toggle("dark", this.isDark());
  }

  isDark(): boolean {
    return this.#theme ? this.#theme === "dark" : systemIsDark.matches;
  }

  /** Choosing the system's own theme goes back to following it. */
  chooseTheme(dark: boolean): void {
    this.#theme = dark === systemIsDark.matches ? "" : dark ? "dark" : "light";
    remembered("localStorage", "forkwise.theme", this.#theme);
  }

  addFont(bytes: Uint8Array, bold: boolean): void {
    document.fonts.add(new FontFace("Inter", bytes.slice(), { weight: bold ? "600" : "400" }));
  }

  chooseFile(): void {
    this.#opener.choose();
  }

  saveFile(name: string, bytes: Uint8Array, isWorkbook: boolean): void {
    download(name, new Blob([bytes.slice()], { type: "application/octet-stream" }));
    this.#use((host) => {
      if (isWorkbook) host.confirmSaved();
    });
  }

  async saveImage(name: string, rgba: Uint8Array, width: number): Promise<void> {
    download(name, await pngOf(rgba, width));
  }

  async copyText(text: string): Promise<void> {
    try {
      if (this.#keyboard.copying) this.#keyboard.copying.setData("text/plain", text);
      else await navigator.clipboard.writeText(text);
    } catch {
      this.#use((host) => {
        host.failToUseClipboard(false);
      });
    }
  }

  async copyImage(rgba: Uint8Array, width: number): Promise<void> {
    const write = async (): Promise<void> =>
      navigator.clipboard.write([new ClipboardItem({ "image/png": pngOf(rgba, width) })]);
    const [{ status }] = await Promise.allSettled([write()]);
    this.#use((host) => {
      host.confirmImageCopied(status === "fulfilled");
    });
  }

  async requestPaste(): Promise<void> {
    const read = async (): Promise<string> => navigator.clipboard.readText();
    const text = await read().catch(() => undefined);
    this.#use((host) => {
      if (text === undefined) host.failToUseClipboard(true);
      else host.paste(text);
    });
  }

  setJob(bytes: Uint8Array): void {
    this.#job = bytes.slice();
  }

  runTask(id: number, task: Uint8Array): Promise<void> {
    return this.#deliver(id, this.#pool.run(this.#job, task.slice(), this.workerCount));
  }

  holdRecords(bytes: Uint8Array): void {
    this.#opener.records = new Blob([bytes as Uint8Array<ArrayBuffer>]);
  }

  runOnRecords(id: number, task: Uint8Array): Promise<void> {
    const hear = (fraction: number): void => {
      this.#use(() => (this.recordsProgress = fraction));
    };
    this.recordsProgress = 0;
    return this.#deliver(id, this.#recordsPool.run(this.#opener.records, task.slice(), 1, hear));
  }

  stopRecordsTask(): void {
    this.#recordsPool.stop(new Error("stopped"));
  }

  openExample(name: string): Promise<void> {
    return this.#opener.fetch(new URL(`examples/${name}`, import.meta.url).href);
  }

  startWorkbook(keptId: string): void {
    if (this.#started++ > 0) this.#forgetSource();
    this.#storage.start(keptId);
    remembered("sessionStorage", "forkwise.open", keptId);
  }

  async keep(title: string, text: string): Promise<void> {
    // A reload must now bring back this work, not the file that it began as.
    this.#forgetSource();
    remembered("sessionStorage", "forkwise.open", this.#storage.id);
    const failure = await this.#storage.write(title, text).then(() => undefined, reasonOf);
    this.#use((host) => {
      host.confirmKept(failure === undefined, failure ?? "");
    });
    await this.#listKept();
  }

  async reopen(id: string): Promise<void> {
    const text = await this.#storage.read(id);
    this.#use((host) => {
      if (text !== undefined) host.open(text, "kept.fw.json", id);
    });
    await this.#listKept();
  }

  async discard(id: string): Promise<void> {
    await this.#storage.remove(id);
    await this.#listKept();
  }

  async #deliver(id: number, running: Promise<Reply<Uint8Array>>): Promise<void> {
    const reply = await running.catch((error: unknown) => ({ error: reasonOf(error) }));
    this.#use((host) => {
      if ("value" in reply) host.finishTask(id, reply.value);
      else host.failTask(id, reply.error);
    });
  }

  #forgetSource(): void {
    const address = new URL(location.href);
    if (!address.searchParams.has("src")) return;
    address.searchParams.delete("src");
    history.replaceState(null, "", address);
  }

  /** Storage that is blocked has nothing in it. The user hears of that at the first change. */
  async #listKept(): Promise<string[]> {
    const kept = await this.#storage.list().catch(() => []);
    this.#use((host) => {
      host.setKept(kept);
    });
    return kept.map(({ id }) => id);
  }
}

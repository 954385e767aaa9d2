// Files in and out of the page.
import { reasonOf, type UseHost, type WorkbenchModule } from "./host.ts";

export function download(name: string, content: Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => {
    URL.revokeObjectURL(link.href);
  }, 60_000);
}

export function pngOf(rgba: Uint8Array, width: number): Promise<Blob> {
  const pixels = new ImageData(new Uint8ClampedArray(rgba), width);
  const canvas = new OffscreenCanvas(width, pixels.height);
  canvas.getContext("2d")?.putImageData(pixels, 0, 0);
  return canvas.convertToBlob({ type: "image/png" });
}

/** Past this size, a file of records goes to its worker without passing through the workbench's memory. */
const largeFile = 4 << 20;

export class Opener {
  /** The file of records that was opened last. */
  records = new Blob();
  readonly #use: UseHost;
  readonly #limits: WorkbenchModule;

  constructor(use: UseHost, limits: WorkbenchModule) {
    this.#use = use;
    this.#limits = limits;
    addEventListener("dragover", (event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
    addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      void this.#open(file.name, Promise.resolve(file));
    });
  }

  choose(): void {
    const picker = Object.assign(document.createElement("input"), {
      type: "file",
      accept:
        ".json,.csv,.tsv,.txt,.xlsx,.arff,.gz,.bif,.bifxml,.xmlbif,.xml,.xdsl,.net,.dne,.dnet,.uai,.png,.jpg,.jpeg,.bmp,.gif,.ppm",
    });
    picker.addEventListener("change", () => {
      const file = picker.files?.[0];
      if (file) void this.#open(file.name, Promise.resolve(file));
    });
    picker.click();
  }

  fetch(address: string): Promise<void> {
    const content = fetch(address, { referrerPolicy: "no-referrer" }).then((response) => {
      if (!response.ok) throw new Error(`${response.status} ${response.statusText}`.trim());
      return response.blob();
    });
    return this.#open(address.replace(/[?#].*/, "").replace(/.*\//, ""), content);
  }

  async #holdIfRecords(name: string, blob: Blob): Promise<boolean> {
    const start = new Uint8Array(await blob.slice(0, 1 << 16).arrayBuffer());
    const { largestRecords } = this.#limits;
    return new Promise((resolve) => {
      this.#use((host) => {
        const isRecords = host.wantsRecords(start, name, Math.min(blob.size, largestRecords));
        resolve(isRecords);
        if (isRecords && blob.size > largestRecords) {
          host.refuseSize(name, largestRecords);
        } else if (isRecords) {
          this.records = blob;
          host.openRecords(name);
        }
      });
    });
  }

  async #open(name: string, content: Promise<Blob>): Promise<void> {
    try {
      const blob = await content;
      if (blob.size > largeFile && (await this.#holdIfRecords(name, blob))) return;
      const { largestFile } = this.#limits;
      const bytes = blob.size > largestFile ? undefined : new Uint8Array(await blob.arrayBuffer());
      this.#use((host) => {
        if (bytes) host.open(bytes, name, "");
        else host.refuseSize(name, largestFile);
      });
    } catch (error) {
      this.#use((host) => {
        host.failToRead(name, reasonOf(error));
      });
    }
  }
}

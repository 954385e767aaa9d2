// Files in and out of the page.
import { reasonOf, type UseHost } from "./host.ts";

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

export class Opener {
  readonly #use: UseHost;
  readonly #largest: number;

  constructor(use: UseHost, largest: number) {
    this.#use = use;
    this.#largest = largest;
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
      accept: ".json,.csv,.tsv,.txt,.bif,.bifxml,.xmlbif,.xml,.xdsl,.net,.dne,.dnet,.uai",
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

  async #open(name: string, content: Promise<Blob>): Promise<void> {
    try {
      const blob = await content;
      const bytes = blob.size > this.#largest ? undefined : new Uint8Array(await blob.arrayBuffer());
      this.#use((host) => {
        if (bytes) host.open(bytes, name, "");
        else host.refuseSize(name);
      });
    } catch (error) {
      this.#use((host) => {
        host.failToRead(name, reasonOf(error));
      });
    }
  }
}

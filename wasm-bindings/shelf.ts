// Decides which books stay in WebAssembly memory, so that callers never free one.
//
// Finalizers alone would not do: the collector does not see that memory, and they never run during a loop
// that only awaits promises. So the books used longest ago are put away, and read again if they are needed.
import type { Engine, EngineBook, Reply } from "./engine.js";

export interface Source {
  readonly bytes: Uint8Array;
  readonly name: string;
}

/** Holds no Source, so that a Source can become garbage while its book is still here. */
interface Entry {
  readonly book: EngineBook;
  readonly weight: number;
}

// Weights are in bytes of files. A solved book takes about ten times its file's size.
const capacity = 16 << 20;
const overhead = 1024;
const alwaysKept = 4;

export class Shelf {
  readonly engine: Engine;
  /** In order of last use. */
  readonly #kept = new Set<Entry>();
  readonly #entries = new WeakMap<Source, Entry>();
  readonly #finalizers = new FinalizationRegistry<Entry>((entry) => {
    this.#putAway(entry);
  });
  #weight = 0;

  constructor(engine: Engine) {
    this.engine = engine;
  }

  /** The book is valid only until the next call. */
  take(source: Source): Reply<EngineBook> {
    const known = this.#entries.get(source);
    if (known && this.#kept.delete(known)) {
      this.#kept.add(known);
      return { value: known.book };
    }
    const weight = source.bytes.length + overhead;
    this.#makeRoom(weight);
    const reply = this.engine.open(source.bytes, source.name);
    if ("value" in reply) this.#keep(source, { book: reply.value, weight });
    return reply;
  }

  #keep(source: Source, entry: Entry): void {
    this.#entries.set(source, entry);
    this.#finalizers.register(source, entry, entry);
    this.#kept.add(entry);
    this.#weight += entry.weight;
  }

  #makeRoom(weight: number): void {
    for (const oldest of this.#kept) {
      if (this.#weight + weight <= capacity || this.#kept.size < alwaysKept) return;
      this.#putAway(oldest);
    }
  }

  #putAway(entry: Entry): void {
    this.#finalizers.unregister(entry);
    this.#kept.delete(entry);
    this.#weight -= entry.weight;
    entry.book.delete();
  }
}

// Workbooks kept in IndexedDB. Each opening writes to a record of its own, so two tabs cannot overwrite each
// other. The record that it was opened from is then dropped, unless that has changed in the meantime.
import { openDB, type DBSchema, type IDBPDatabase } from "idb";
import type { KeptWorkbook } from "./host.ts";

interface Summary {
  id: string;
  title: string;
  saved: number;
}

interface Schema extends DBSchema {
  summaries: { key: string; value: Summary };
  texts: { key: string; value: string };
}

const stores = ["summaries", "texts"] as const;

async function connect(): Promise<IDBPDatabase<Schema>> {
  return openDB<Schema>("forkwise", 1, {
    upgrade(database) {
      database.createObjectStore("summaries", { keyPath: "id" });
      database.createObjectStore("texts");
    },
  });
}

export class Storage {
  /** The record of the open workbook. */
  id = "";

  readonly #database = connect();
  readonly #read = new Map<string, number>();
  #source = "";

  start(sourceId: string): void {
    this.id = crypto.getRandomValues(new BigUint64Array(1)).join();
    this.#source = sourceId;
  }

  async list(): Promise<KeptWorkbook[]> {
    const format = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
    const summaries = await (await this.#database).getAll("summaries");
    return summaries
      .sort((a, b) => b.saved - a.saved)
      .map(({ id, title, saved }) => ({ id, title, when: format.format(saved) }));
  }

  async read(id: string): Promise<string | undefined> {
    const transaction = (await this.#database).transaction(stores);
    const [summary, text] = await Promise.all([
      transaction.objectStore("summaries").get(id),
      transaction.objectStore("texts").get(id),
    ]);
    if (summary) this.#read.set(id, summary.saved);
    return text;
  }

  async write(title: string, text: string): Promise<void> {
    const id = this.id;
    const source = this.#source;
    const transaction = (await this.#database).transaction(stores, "readwrite");
    const writes = [
      transaction.objectStore("summaries").put({ id, title, saved: Date.now() }),
      transaction.objectStore("texts").put(text, id),
    ];
    // At once, so that it goes through even if the page is closing.
    transaction.commit();
    await Promise.all([...writes, transaction.done]);
    const savedWhenRead = this.#read.get(source);
    if (this.#read.delete(source)) await this.remove(source, savedWhenRead);
  }

  async remove(id: string, onlyIfSavedAt?: number): Promise<void> {
    const transaction = (await this.#database).transaction(stores, "readwrite");
    const summary = await transaction.objectStore("summaries").get(id);
    if (onlyIfSavedAt !== undefined && summary?.saved !== onlyIfSavedAt) return;
    await Promise.all([
      ...stores.map((store) => transaction.objectStore(store).delete(id)),
      transaction.done,
    ]);
  }
}

/** Web storage throws where it is blocked. What is put there is only a convenience. */
export function remembered(
  area: "localStorage" | "sessionStorage",
  key: string,
  value?: string,
): string | null {
  try {
    if (value !== undefined) window[area].setItem(key, value);
    return window[area].getItem(key);
  } catch {
    return null;
  }
}

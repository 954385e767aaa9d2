// Does the work of every Data on one thread, which is ended when it has rested, or to cancel.
import { asSignal, misuse } from "./arguments.js";
import type { Book } from "./book.js";
import type { Prediction } from "./classifiers.js";
import { type Aim, asBook, asKeys } from "./data-arguments.js";
import type { Data, WorkOptions } from "./data.js";
import type { Engine } from "./engine.js";
import type { Pool } from "./pool.js";
import type { Source } from "./shelf.js";
import { unwrap } from "./unwrap.js";

type Parts = ReturnType<Engine["unpackReply"]>;

const restMs = 10_000;

function parsed(json: Uint8Array): object {
  return JSON.parse(new TextDecoder().decode(json)) as object;
}

export class DataDesk {
  readonly #engine: Engine;
  readonly #pool: Pool;
  readonly #openBook: (source: Source) => Book;
  #queue: Promise<unknown> = Promise.resolve();
  #rest: ReturnType<typeof setTimeout> | undefined;

  constructor(engine: Engine, pool: Pool, openBook: (source: Source) => Book) {
    this.#engine = engine;
    this.#pool = pool;
    this.#openBook = openBook;
  }

  async open(file: Blob, name: string, reading: WorkOptions): Promise<Data> {
    const common = { name, ...asKeys("describe", reading) };
    // One byte past the limit is enough for the file to be refused.
    const job = file.slice(0, this.#engine.largestRecords + 1);
    const ask = (aim: Aim, keys: object, options: WorkOptions): Promise<Parts> =>
      this.#inTurn(job, { ...common, aim, ...keys }, options);
    const learn = async <Learned>(aim: Aim, options: WorkOptions = {}): Promise<Learned> => {
      const { start, ...keys } = asKeys(aim, options);
      const { json, workbook } = await ask(aim, { ...keys, workbook: start }, options);
      return {
        ...parsed(json),
        book: this.#openBook({ bytes: workbook, name: `${name}.fw.json` }),
      } as Learned;
    };
    const score = (book: unknown, options: WorkOptions, forced?: string): Promise<Parts> => {
      const { format, ...request } = asKeys("predict", options);
      return ask(
        "predict",
        { workbook: asBook(book, "book").save(request), format: forced ?? format },
        options,
      );
    };
    return {
      ...(parsed((await ask("describe", {}, reading)).json) as Pick<
        Data,
        "rows" | "notes" | "sheets" | "columns"
      >),
      learnClassifier: (options) => learn("classifier", options),
      learnNetwork: (options) => learn("network", options),
      cutoff: (options) => learn("cutoff", options),
      async predict(book, options = {}) {
        const { json } = await score(book, options, "json");
        if (json.length === 0) misuse("An image has no rows. score() gives its mask.");
        return (parsed(json) as { predictions: Prediction[] }).predictions;
      },
      score: async (book, options = {}) => (await score(book, options)).file,
    };
  }

  #inTurn(job: Blob, request: { name: string; aim: Aim }, options: WorkOptions): Promise<Parts> {
    const signal = asSignal(options.signal);
    const { onProgress } = options;
    if (onProgress !== undefined && typeof onProgress !== "function")
      misuse("“onProgress” must be a function.");
    const stop = (): void => {
      this.#pool.stop(signal?.reason);
    };
    const hear = (fraction: number): void => {
      try {
        onProgress?.(fraction);
      } catch (error) {
        this.#pool.stop(error);
      }
    };
    const work = async (): Promise<Parts> => {
      signal?.throwIfAborted();
      clearTimeout(this.#rest);
      signal?.addEventListener("abort", stop);
      try {
        const reply = await this.#pool.run(job, this.#engine.recordsTask(JSON.stringify(request)), 1, hear);
        return this.#engine.unpackReply(unwrap(reply, request.name));
      } finally {
        signal?.removeEventListener("abort", stop);
        this.#rest = setTimeout(stop, restMs);
        // In Node, a timer would keep the program from ending.
        if (typeof this.#rest === "object") this.#rest.unref();
      }
    };
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => undefined);
    return result;
  }
}

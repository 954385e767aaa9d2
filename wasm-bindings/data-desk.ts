// Does the work of every Data on one thread, which is ended when it has rested, or to cancel.
import { asSignal, misuse } from "./arguments.js";
import type { Book } from "./book.js";
import type { Prediction } from "./classifiers.js";
import { type Aim, asBook, asKeys } from "./data-arguments.js";
import type { Data, PredictOptions, WorkOptions } from "./data.js";
import type { Engine } from "./engine.js";
import type { Decoding } from "./forecasts.js";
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
      const { start, report, ...keys } = asKeys(aim, options);
      const format = report === "text" ? "txt" : report;
      const { json, workbook, file } = await ask(aim, { ...keys, workbook: start, format }, options);
      return {
        ...parsed(json),
        ...(format === undefined ? {} : { report: new TextDecoder().decode(file) }),
        book: this.#openBook({ bytes: workbook, name: `${name}.fw.json` }),
      } as Learned;
    };
    const score = (aim: Aim, book: unknown, options: WorkOptions, forced?: string): Promise<Parts> => {
      const { format, model, scenario, set, ...keys } = asKeys(aim, options);
      const workbook = asBook(book, "book").save({ model, scenario, set } as PredictOptions);
      return ask(aim, { ...keys, workbook, format: forced ?? format }, options);
    };
    return {
      ...(parsed((await ask("describe", {}, reading)).json) as Pick<
        Data,
        "rows" | "notes" | "sheets" | "columns"
      >),
      learnClassifier: (options) => learn("classifier", options),
      learnNetwork: (options) => learn("network", options),
      learnHidden: (options) => learn("hidden", options),
      forecast: (options) => learn("forecast", options),
      cutoff: (options) => learn("cutoff", options),
      async predict(book, options = {}) {
        const { json } = await score("predict", book, options, "json");
        if (json.length === 0) misuse("An image has no rows. score() gives its mask.");
        const result = parsed(json) as { predictions: Prediction[] };
        if ("log_likelihood" in result) misuse("This is a hidden Markov model. decode() gives its states.");
        return result.predictions;
      },
      decode: async (book, options = {}) =>
        parsed((await score("decode", book, options, "json")).json) as Decoding,
      score: async (book, options = {}) => (await score("predict", book, options)).file,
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

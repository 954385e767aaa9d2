import type { Sensitivity, Simulation } from "./analyses.js";
import {
  asBlob,
  asBytes,
  asChoice,
  asOptions,
  asRequest,
  asSensitivity,
  asSimulation,
  asText,
  requestKeys,
} from "./arguments.js";
import type { Book, Open } from "./book.js";
import type { EngineBook, Reply } from "./engine.js";
import type { OpenData } from "./data.js";
import { DataDesk } from "./data-desk.js";
import { finishSensitivity, finishSimulation, here, onThreads, type RunTask } from "./jobs.js";
import { Pool } from "./pool.js";
import type { Solution } from "./results.js";
import { Shelf, type Source } from "./shelf.js";
import { startEngine } from "./start.js";
import { spawn } from "./threads.js";
import { unwrap } from "./unwrap.js";

/** What all books share. */
interface Library {
  shelf: Shelf;
  pool: Pool;
  runHere: RunTask;
  desk: DataDesk;
}

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const tasksForEachWorker = 3;

function openOn({ shelf, pool, runHere }: Library, source: Source): Book {
  const { Format, Scope, mostDraws } = shelf.engine;
  const take = (): EngineBook => unwrap(shelf.take(source), source.name);
  const textOf = (reply: Reply<Uint8Array>): string => decoder.decode(unwrap(reply, source.name));
  take(); // a file that cannot be read is refused now

  return {
    solve(options = {}) {
      const request = asRequest(asOptions(options, requestKeys));
      return JSON.parse(textOf(take().solve(request))) as Solution;
    },

    report: ((options: unknown = {}) => {
      const {
        format = "text",
        scope = "everything",
        ...rest
      } = asOptions(options, ["format", "scope", ...requestKeys]);
      const request = asRequest(rest);
      const chosenFormat = Format[asChoice(format, "format", ["text", "html", "svg", "csv", "xlsx"])];
      const chosenScope = Scope[asChoice(scope, "scope", ["answer", "summary", "everything"])];
      const reply = take().report(request, chosenFormat, chosenScope);
      return format === "xlsx" ? unwrap(reply, source.name) : textOf(reply);
    }) as Book["report"],

    save(options = {}) {
      const { format = "workbook", ...rest } = asOptions(options, ["format", ...requestKeys]);
      const extension = asChoice(format, "format", ["workbook", "bif", "bifxml", "xdsl", "net"]);
      return textOf(take().save(asRequest(rest), extension));
    },

    async sensitivity(options = {}) {
      const { request, numbers, spread, map, signal } = asSensitivity(options);
      signal?.throwIfAborted();
      const work = unwrap(take().sensitivity(request, numbers, spread, map), source.name);
      try {
        await finishSensitivity(work, signal);
        return JSON.parse(decoder.decode(work.json())) as Sensitivity;
      } finally {
        work.delete();
      }
    },

    async simulate(options = {}) {
      const { request, draws, seed, groups, workers, signal, onProgress } = asSimulation(options, mostDraws);
      signal?.throwIfAborted();
      const job = unwrap(take().simulate(request, draws, seed, groups), source.name);
      const soFar = (): Simulation => JSON.parse(textOf(job.json())) as Simulation;
      try {
        const run = workers === 1 ? runHere : onThreads(pool, workers);
        await finishSimulation(job, run, workers === 1 ? 1 : tasksForEachWorker * workers, (result) => {
          signal?.throwIfAborted();
          const before = job.tried();
          job.accept(unwrap(result, source.name));
          if (job.tried() > before) onProgress?.({ done: job.tried(), total: draws, soFar });
        });
        return soFar();
      } finally {
        job.delete();
      }
    },
  };
}

/** Makes `open` and `openData`, which start the engine when either is first called. */
export function openers(readEngine: () => Promise<Uint8Array>): { open: Open; openData: OpenData } {
  let loading: Promise<Library> | undefined;
  const load = async (): Promise<Library> => {
    const module = await WebAssembly.compile((await readEngine()) as BufferSource);
    const engine = await startEngine(module);
    const newPool = (): Pool => new Pool(spawn, () => Promise.resolve(module));
    const loaded: Library = {
      shelf: new Shelf(engine),
      pool: newPool(),
      runHere: here(new engine.Worker()),
      desk: new DataDesk(engine, newPool(), (source) => openOn(loaded, source)),
    };
    return loaded;
  };
  const library = (): Promise<Library> =>
    (loading ??= load().catch((error: unknown) => {
      loading = undefined; // a download that failed may work next time
      throw error;
    }));
  return {
    async open(content, name = "Untitled") {
      const source = { bytes: asBytes(content), name: asText(name, "The file's name") };
      return openOn(await library(), source);
    },
    async openData(content, name = "Untitled", options = {}) {
      const file = asBlob(content);
      return (await library()).desk.open(file, asText(name, "The file's name"), options);
    },
  };
}

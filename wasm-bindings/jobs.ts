// Long work, in steps that leave the caller's thread free to draw, and to cancel.
import type { EngineSensitivity, EngineSimulation, EngineWorker, Reply } from "./engine.js";
import type { Pool } from "./pool.js";

const sliceMs = 12;

/** Unlike a timer, this has no least delay, and is not slowed in a hidden tab. */
function nextTurn(): Promise<void> {
  return new Promise((resolve) => {
    if ("setImmediate" in globalThis) {
      setImmediate(resolve);
      return;
    }
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(undefined);
  });
}

export async function finishSensitivity(
  work: EngineSensitivity,
  signal: AbortSignal | undefined,
): Promise<void> {
  while (!work.workFor(sliceMs)) {
    await nextTurn();
    signal?.throwIfAborted();
  }
}

export type RunTask = (job: Uint8Array, task: Uint8Array) => Promise<Reply<Uint8Array>>;

/** Does tasks on the caller's own thread. */
export function here(worker: EngineWorker): RunTask {
  let loaded: Uint8Array | undefined;
  let sliceEnd = 0;
  return async (job, task) => {
    if (performance.now() > sliceEnd) {
      await nextTurn();
      sliceEnd = performance.now() + sliceMs;
    }
    if (loaded !== job) worker.load((loaded = job));
    return worker.work(task, () => undefined);
  };
}

export function onThreads(pool: Pool, threads: number): RunTask {
  return (job, task) => pool.run(job, task, threads);
}

/** Keeps up to `atOnce` tasks under way, and calls `after` for each result, which may throw to stop it. */
export async function finishSimulation(
  job: EngineSimulation,
  run: RunTask,
  atOnce: number,
  after: (result: Reply<Uint8Array>) => void,
): Promise<void> {
  const text = job.text();
  const awaited = new Set<Promise<void>>();
  const results: Reply<Uint8Array>[] = [];
  while (!job.isDone()) {
    for (let task; awaited.size < atOnce && (task = job.nextTask());) {
      const running: Promise<void> = run(text, task).then((result) => {
        results.push(result);
        awaited.delete(running);
      });
      awaited.add(running);
    }
    await Promise.race(awaited);
    for (const result of results.splice(0)) after(result);
  }
}

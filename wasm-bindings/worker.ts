// A worker of a Pool, in a browser or in Node.
import type { EngineWorker } from "./engine.js";
import type { Answer, Order } from "./pool.js";
import { startEngine } from "./start.js";

interface Port {
  addEventListener(type: "message", listener: (event: { data: Order }) => void): void;
  postMessage(answer: Answer, transfer: ArrayBufferLike[]): void;
}

const port = ("postMessage" in globalThis
  ? globalThis
  : process.getBuiltinModule("node:worker_threads").parentPort) as unknown as Port;
let started: Promise<EngineWorker> | undefined;

async function obey({ module, job, task }: Order): Promise<void> {
  try {
    const worker = await (started ??= startEngine(module).then((engine) => new engine.Worker()));
    if (job) worker.load(job);
    const reply = worker.work(task);
    port.postMessage(reply, "value" in reply ? [reply.value.buffer] : []);
  } catch (error) {
    port.postMessage({ crash: error instanceof Error ? error.message : "out of memory" }, []);
  }
}

port.addEventListener("message", ({ data }) => void obey(data));

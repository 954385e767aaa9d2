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

let obeying = Promise.resolve();

/** A smaller file's text is kept, since the file may change on disk before it is needed again. */
const largeBytes = 1 << 25;
let largeFile: Blob | undefined;

/** In parts, so that a large file is never in memory twice. */
async function loadBlob(worker: EngineWorker, blob: Blob): Promise<void> {
  const part = 1 << 22;
  worker.beginLoading(blob.size);
  for (let start = 0; start < blob.size; start += part) {
    const buffer = await blob.slice(start, start + part).arrayBuffer();
    worker.loadMore(new Uint8Array(buffer));
    // The garbage collector would let dozens of parts pile up. Node 20 lacks this way of freeing one.
    (buffer as { transfer?: (size: number) => unknown }).transfer?.(0);
  }
}

function tell(progress: number): void {
  port.postMessage({ progress }, []);
}

async function obey({ module, job, task }: Order): Promise<void> {
  try {
    const worker = await (started ??= startEngine(module).then((engine) => new engine.Worker()));
    if (job) largeFile = "size" in job && job.size > largeBytes ? job : undefined;
    if (job && "size" in job) await loadBlob(worker, job);
    else if (job) worker.load(job);
    let reply = worker.work(task, tell);
    if (largeFile && worker.missesText()) {
      await loadBlob(worker, largeFile);
      reply = worker.work(task, tell);
    }
    if (largeFile) worker.shedText();
    port.postMessage(reply, "value" in reply ? [reply.value.buffer] : []);
  } catch (error) {
    port.postMessage({ crash: error instanceof Error ? error.message : "out of memory" }, []);
  }
}

port.addEventListener("message", ({ data }) => {
  obeying = obeying.then(() => obey(data));
});

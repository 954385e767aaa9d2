// The package's workers, which are made from text so that a bundler has no other file to find.
import source from "worker-source";

import { type Answer, type Spawn, webWorker } from "./pool.js";

const nodeWorker: Spawn = (hear) => {
  const worker = new (process.getBuiltinModule("node:worker_threads").Worker)(source, {
    eval: true,
    execArgv: [],
  });
  worker.on("message", (answer: Answer) => {
    hear(answer);
  });
  worker.on("error", (error: Error) => {
    hear({ crash: error.message });
  });
  return {
    send: (order) => {
      worker.postMessage(order);
    },
    setBusy: (isBusy) => {
      if (isBusy) worker.ref();
      else worker.unref();
    },
    end: () => void worker.terminate(),
  };
};

export const spawn: Spawn = (hear) =>
  "Worker" in globalThis
    ? webWorker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })))(hear)
    : nodeWorker(hear);

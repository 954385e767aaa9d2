import start from "engine-glue";

import type { Engine } from "./engine.js";

/** Workers share the compiled module, and so its optimized code. */
export function startEngine(module: WebAssembly.Module): Promise<Engine> {
  return new Promise((resolve, reject) => {
    start({
      instantiateWasm(imports, ready) {
        WebAssembly.instantiate(module, imports).then(ready, reject);
        return {};
      },
      // Without this, the glue makes a URL that it has no need of and that a bundle cannot give.
      locateFile: (name) => name,
    }).then(resolve, reject);
  });
}

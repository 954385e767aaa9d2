// Starts the workbench in index.html.
import load from "workbench-glue";
import { Opener } from "./files.ts";
import { scheduleFrames } from "./frames.ts";
import type { Host, UseHost, WorkbenchModule } from "./host.ts";
import { instantiate } from "./later.ts";
import { Shell } from "./shell.ts";

function element<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no #${id}.`);
  return found;
}

/** One canvas pixel to each device pixel, in the room that a phone's keyboard leaves. */
function followSize(canvas: HTMLCanvasElement, module: WorkbenchModule, use: UseHost): void {
  const fit = (): void => {
    const width = document.documentElement.clientWidth;
    const height = Math.round(visualViewport ? visualViewport.height * visualViewport.scale : innerHeight);
    if (width === 0 || height === 0) return;
    use(() => {
      canvas.width = Math.round(width * devicePixelRatio);
      canvas.height = Math.round(height * devicePixelRatio);
      canvas.style.width = `${canvas.width / devicePixelRatio}px`;
      canvas.style.height = `${canvas.height / devicePixelRatio}px`;
      module.resize(canvas.width / devicePixelRatio, canvas.height / devicePixelRatio, devicePixelRatio);
    });
  };
  const watchRatio = (): void => {
    fit();
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchRatio, {
      once: true,
    });
  };
  (visualViewport ?? window).addEventListener("resize", fit);
  watchRatio();
}

function guardWork(use: UseHost): void {
  addEventListener("beforeunload", (event) => {
    use((host) => {
      if (host.flush()) event.preventDefault();
    });
  });
  // A phone may end a hidden page without any further word.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) use((host) => host.flush());
  });
}

async function start(): Promise<void> {
  const module = (await new Promise<unknown>((resolve, reject) => {
    load({
      instantiateWasm(imports, receive) {
        instantiate(imports).then(receive, reject);
      },
    }).then(resolve, reject);
  })) as WorkbenchModule;
  if (!module.startGraphics()) throw new Error("WebGL 2 is not available.");
  const canvas = element("canvas", HTMLCanvasElement);
  const use = scheduleFrames(() => host, new URLSearchParams(location.search).has("profile"));
  const shell = new Shell(
    element("mirror", HTMLDivElement),
    element("typing", HTMLInputElement),
    use,
    new Opener(use, module),
  );
  const host: Host = new module.Host(shell);
  followSize(canvas, module, use);
  guardWork(use);
  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault();
  });
  canvas.addEventListener("webglcontextrestored", () => {
    use(() => {
      module.restoreGraphics();
    });
  });
  await shell.openFirst();
  element("loading", HTMLDivElement).remove();
}

start().catch((error: unknown) => {
  element("failure", HTMLParagraphElement).hidden = false;
  throw error;
});

import type { Host, UseHost } from "./host.ts";

/** Draws only after something has happened. With `profile`, each frame and the events before it are one measure. */
export function scheduleFrames(getHost: () => Host, profile: boolean): UseHost {
  let requested = false;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let spent = 0;
  let busy = false;

  function timed(work: (host: Host) => void): void {
    const start = performance.now();
    busy = true;
    try {
      work(getHost());
    } finally {
      busy = false;
    }
    spent += performance.now() - start;
  }

  function request(): void {
    if (!requested) requestAnimationFrame(draw);
    requested = true;
  }

  function draw(): void {
    requested = false;
    clearTimeout(timer);
    timed((host) => {
      const wait = host.draw();
      if (wait === 0) request();
      if (wait > 0) timer = setTimeout(request, wait);
    });
    if (profile) performance.measure("frame", { end: performance.now(), duration: spent });
    spent = 0;
  }

  return function use(work) {
    // The host's own requests, such as moving the focus, can raise events while it is still at work.
    if (busy) {
      queueMicrotask(() => {
        use(work);
      });
      return;
    }
    timed(work);
    request();
  };
}

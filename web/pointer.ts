// Mouse, pen and fingers.
import type { Host, UseHost } from "./host.ts";
import type { Keyboard } from "./keyboard.ts";
import type { Mirror } from "./mirror.ts";

const left = 0;
const right = 1;
const pixelsPerLine = 32;

function move(host: Host, event: MouseEvent): void {
  const touch = event instanceof PointerEvent && event.pointerType === "touch";
  host.move(event.clientX, event.clientY, touch, event.ctrlKey, event.shiftKey);
}

/** Lets go where nothing is, so that whatever was held is not clicked. */
function abandon(host: Host): void {
  host.move(NaN, NaN, true, false, false);
  host.press(left, false);
}

function spread([a, b]: PointerEvent[]): { x: number; y: number; distance: number } | undefined {
  if (!a || !b) return undefined;
  const distance = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  return { x: (a.clientX + b.clientX) / 2, y: (a.clientY + b.clientY) / 2, distance: Math.max(distance, 1) };
}

export function followPointer(surface: HTMLElement, mirror: Mirror, keyboard: Keyboard, use: UseHost): void {
  const fingers = new Map<number, PointerEvent>();
  let abandoned = false;
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    work: (host: Host, event: HTMLElementEventMap[Type]) => void,
  ): void => {
    const listener = (event: HTMLElementEventMap[Type]): void => {
      use((host) => {
        work(host, event);
      });
    };
    surface.addEventListener(type, listener, { passive: false });
  };

  on("pointerdown", (host, event) => {
    keyboard.byTouch = event.pointerType === "touch";
    surface.setPointerCapture(event.pointerId);
    if (keyboard.byTouch) fingers.set(event.pointerId, event);
    abandoned = fingers.size > 1;
    if (abandoned) {
      abandon(host);
      return;
    }
    move(host, event);
    if (event.button !== 1) host.press(event.button === 2 ? right : left, true);
  });

  on("pointermove", (host, event) => {
    const before = spread([...fingers.values()]);
    if (fingers.has(event.pointerId)) fingers.set(event.pointerId, event);
    const now = spread([...fingers.values()]);
    if (before && now) {
      host.move(now.x, now.y, true, false, false);
      host.pinch(now.distance / before.distance);
    } else if (!abandoned) {
      move(host, event);
    }
  });

  on("pointerup", (host, event) => {
    const byTouch = fingers.delete(event.pointerId);
    if (!abandoned) {
      move(host, event);
      host.press(event.button === 2 ? right : left, false);
    }
    if (byTouch) host.move(NaN, NaN, true, false, false);
    abandoned &&= fingers.size > 0;
  });

  on("pointercancel", (host, event) => {
    fingers.delete(event.pointerId);
    abandon(host);
  });

  on("pointerleave", (host, event) => {
    host.move(NaN, NaN, event.pointerType === "touch", false, false);
  });

  on("contextmenu", (host, event) => {
    event.preventDefault();
    if (fingers.size !== 1) return;
    // A long press.
    abandoned = true;
    abandon(host);
    host.move(event.clientX, event.clientY, true, false, false);
    host.press(right, true);
    host.press(right, false);
  });

  on("wheel", (host, event) => {
    // Anywhere but on a tree, Ctrl and the wheel zoom the page as usual.
    if (event.ctrlKey && !(event.target instanceof Element && event.target.closest("[role=tree]"))) return;
    event.preventDefault();
    const scale = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : pixelsPerLine;
    move(host, event);
    host.wheel(event.deltaX * scale, event.deltaY * scale);
  });

  // A click with no press before it comes from assistive technology.
  on("click", (host, event) => {
    if (event.detail === 0) host.activate(mirror.idOf(event.target));
  });

  // The workbench moves the focus itself.
  surface.addEventListener("mousedown", (event) => {
    event.preventDefault();
  });
}

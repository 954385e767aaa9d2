// The C++ side, as host.cpp binds it.

export interface KeptWorkbook {
  id: string;
  title: string;
  when: string;
}

export interface Host {
  /** NaN is off the page. */
  move(x: number, y: number, touch: boolean, ctrl: boolean, shift: boolean): void;
  wheel(x: number, y: number): void;
  press(button: number, down: boolean): void;
  /** Whether the workbench used the key. */
  key(name: string, ctrl: boolean, shift: boolean, alt: boolean): boolean;
  type(text: string): void;
  paste(text: string): void;
  activate(id: number): void;
  focus(id: number): void;
  pinch(factor: number): void;
  setTyped(revision: number, beforeCaret: string, afterCaret: string): void;
  /** The milliseconds until the next frame is wanted, or -1 for none. */
  draw(): number;
  open(content: Uint8Array | string, name: string, keptId: string): void;
  /** Whether a file that starts so is one of records, which the page then need not read itself. */
  wantsRecords(start: Uint8Array, name: string, size: number): boolean;
  /** The ones that the shell now holds. */
  openRecords(name: string): void;
  failToRead(name: string, cause: string): void;
  refuseSize(name: string, limit: number): void;
  finishTask(id: number, result: Uint8Array): void;
  failTask(id: number, cause: string): void;
  setKept(list: KeptWorkbook[]): void;
  confirmKept(succeeded: boolean, cause: string): void;
  confirmSaved(): void;
  confirmImageCopied(succeeded: boolean): void;
  failToUseClipboard(pasting: boolean): void;
  /** Keeps everything now. Whether work would be lost if the page closed. */
  flush(): boolean;
}

export interface WorkbenchModule {
  Host: new (shell: object) => Host;
  largestFile: number;
  largestRecords: number;
  startGraphics(): boolean;
  restoreGraphics(): void;
  resize(width: number, height: number, density: number): void;
}

/** Runs some work on the host, and asks for a frame to show it. */
export type UseHost = (work: (host: Host) => void) => void;

export type Rectangle = [x: number, y: number, width: number, height: number];

export function place(element: HTMLElement, [x, y, width, height]: Rectangle): void {
  Object.assign(element.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message || error.name : String(error);
}

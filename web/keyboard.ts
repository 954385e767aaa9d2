// Keys, text and the clipboard. Text is typed into a real input, which lies over the cell while it is edited
// and is hidden otherwise. That gives input methods, phone keyboards and selection as the browser has them.
import { place, type Rectangle, type UseHost } from "./host.ts";
import { domId, setAttributes, type Mirror } from "./mirror.ts";

export interface Entry {
  revision: number;
  beforeCaret: string;
  afterCaret: string;
  selectAll: boolean;
  label: string;
  size: number;
  bold: boolean;
  right: boolean;
  box: Rectangle;
}

/** A letter's place on the keyboard stands in for it in layouts that have no Latin letters. */
function nameOf(event: KeyboardEvent): string {
  if (/^[a-z]$/i.test(event.key)) return event.key.toLowerCase();
  return /^Key[A-Z]$/.test(event.code) && event.key > "~" ? event.code.slice(3).toLowerCase() : event.key;
}

export class Keyboard {
  /** The copy or cut that the user has just asked the browser for. */
  copying: DataTransfer | null = null;
  /** A finger does not want a keyboard for a cell that is only selected. */
  byTouch = false;

  readonly #input: HTMLInputElement;
  readonly #mirror: Mirror;
  readonly #use: UseHost;
  readonly #isMac: boolean;
  #entry: Entry | undefined;
  #focus = 0;

  constructor(input: HTMLInputElement, mirror: Mirror, use: UseHost, isMac: boolean) {
    this.#input = input;
    this.#mirror = mirror;
    this.#use = use;
    this.#isMac = isMac;
    document.addEventListener("keydown", (event) => {
      this.#onKey(event);
    });
    input.addEventListener("input", () => {
      this.#onText();
    });
    document.addEventListener("selectionchange", () => {
      if (this.#entry) this.#onText();
    });
    for (const type of ["cut", "copy", "paste"] as const) {
      document.addEventListener(type, (event) => {
        this.#onClipboard(event);
      });
    }
    document.addEventListener("focusin", (event) => {
      const id = mirror.idOf(event.target);
      if (id === 0 || id === this.#focus) return;
      use((host) => {
        host.focus(id);
      });
    });
  }

  update(focus: number, entry: Entry | undefined): void {
    const input = this.#input;
    const focused = this.#mirror.get(focus);
    const moved = focus !== this.#focus || entry?.revision !== this.#entry?.revision;
    const waitsForText = focused?.control.takesTyping === true && !this.byTouch;
    input.className = entry ? "editing" : "";
    setAttributes(input, {
      "aria-label": entry?.label ?? focused?.control.name ?? "Forkwise",
      "aria-controls": domId(focused?.control.id),
      "aria-activedescendant": domId(focused?.control.activeChild),
      "aria-description": entry ? undefined : focused?.control.value,
      "aria-expanded": focused?.control.activeChild !== undefined,
    });
    if (entry) {
      place(input, entry.box);
      input.style.font = `${entry.bold ? 600 : 400} ${entry.size}px Inter, system-ui, sans-serif`;
      input.style.textAlign = entry.right ? "right" : "left";
      if (entry.revision !== this.#entry?.revision) this.#setText(entry);
    } else {
      // An input method shows its candidates beside the input, even a hidden one.
      const [x, y] = this.#mirror.get(focused?.control.activeChild ?? focus)?.control.box ?? [0, 0];
      place(input, [x, y, 1, 24]);
      if (input.value !== "") input.value = "";
    }
    this.#focus = focus;
    this.#entry = entry;
    const wanted = entry || waitsForText ? input : focused?.element;
    const isAdrift = document.hasFocus() && document.activeElement === document.body;
    if (wanted && wanted !== document.activeElement && (moved || isAdrift))
      wanted.focus({ preventScroll: true });
    if (!wanted && document.activeElement === input) input.blur();
  }

  /** Text that is already there is left alone, since setting it would break off a composition. */
  #setText({ beforeCaret, afterCaret, selectAll }: Entry): void {
    const text = beforeCaret + afterCaret;
    if (this.#input.value === text && !selectAll && !this.#entry) return;
    this.#input.value = text;
    this.#input.setSelectionRange(selectAll ? 0 : beforeCaret.length, beforeCaret.length);
  }

  #onText(): void {
    const { value, selectionEnd } = this.#input;
    const caret = selectionEnd ?? value.length;
    const entry = this.#entry;
    this.#use((host) => {
      if (entry) host.setTyped(entry.revision, value.slice(0, caret), value.slice(caret));
      else host.type(value);
    });
  }

  #onKey(event: KeyboardEvent): void {
    const ctrl = this.#isMac ? event.metaKey : event.ctrlKey;
    const name = nameOf(event);
    if (event.isComposing || event.key === "Process" || event.getModifierState("AltGraph")) return;
    // These arrive again as clipboard events, which alone may use the clipboard without asking.
    if (ctrl && ["c", "v", "x"].includes(name)) return;
    if (name.length === 1 && !ctrl && (this.#entry || (!event.altKey && name !== " "))) return;
    if (!this.#entry) this.byTouch = false;
    if (this.#entry) this.#onText();
    this.#use((host) => {
      if (host.key(name, ctrl, event.shiftKey, event.altKey)) event.preventDefault();
    });
  }

  #onClipboard(event: ClipboardEvent): void {
    const data = event.clipboardData;
    if (!data) return;
    // Several cells or lines cannot be meant for the empty one that has just been opened.
    const isBlock = this.#input.value === "" && /[\t\n]/.test(data.getData("text/plain").trim());
    const isEditing = this.#entry !== undefined;
    if (isEditing && !(isBlock && event.type === "paste")) return;
    event.preventDefault();
    this.#use((host) => {
      if (isEditing) host.key("Escape", false, false, false);
      this.copying = data;
      if (event.type === "paste") host.paste(data.getData("text/plain"));
      else host.key(event.type === "cut" ? "x" : "c", true, false, false);
      this.copying = null;
    });
  }
}

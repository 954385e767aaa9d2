// The canvas's content as real, transparent DOM, for screen readers and tests. mirror.cpp sends the changes.
import { place, type Rectangle } from "./host.ts";

export interface Control {
  id: number;
  parent: number;
  after: number;
  role: string;
  name: string;
  box: Rectangle;
  value?: string;
  description?: string;
  on?: boolean;
  expanded?: boolean;
  disabled?: boolean;
  invalid?: boolean;
  focusable?: boolean;
  takesTyping?: boolean;
  activeChild?: number;
  level?: number;
  low?: number;
  now?: number;
  high?: number;
}

const namedByText = new Set(
  "button cell columnheader heading menuitem menuitemcheckbox option paragraph tab treeitem".split(" "),
);
const showsValue = new Set(["alert", "gridcell", "status", "textbox"]);
const stateAttributes: Record<string, string> = { button: "aria-pressed", menuitemcheckbox: "aria-checked" };
const levelAttributes: Record<string, string> = {
  row: "aria-rowindex",
  gridcell: "aria-colindex",
  columnheader: "aria-colindex",
};

export function domId(id: number | undefined): string | undefined {
  return id ? `control-${id}` : undefined;
}

export function setAttributes(
  element: Element,
  attributes: Record<string, string | number | boolean | undefined>,
): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) element.removeAttribute(name);
    else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
}

function describe(element: HTMLElement, control: Control): void {
  const { role, name, value } = control;
  const label = role === "gridcell" && value && value !== name ? `${name}: ${value}` : name;
  setAttributes(element, {
    role,
    tabindex: control.focusable ? 0 : role === "menu" ? -1 : undefined,
    "aria-label": namedByText.has(role) || !label ? undefined : label,
    "aria-description": control.description,
    "aria-disabled": control.disabled,
    "aria-invalid": control.invalid,
    "aria-expanded": control.expanded,
    "aria-modal": role === "dialog" || undefined,
    "aria-readonly": (role === "gridcell" && !control.takesTyping) || undefined,
    "aria-activedescendant": domId(control.activeChild),
    "aria-valuemin": control.low,
    "aria-valuenow": control.now,
    "aria-valuemax": control.high,
    "aria-valuetext": role === "slider" ? value : undefined,
    [stateAttributes[role] ?? "aria-selected"]: control.on,
    [levelAttributes[role] ?? "aria-level"]: control.level,
  });
  const text = namedByText.has(role) ? name : showsValue.has(role) ? (value ?? "") : undefined;
  if (text !== undefined && element.textContent !== text) element.textContent = text;
  place(element, control.box);
}

export class Mirror {
  readonly #root: HTMLElement;
  readonly #known = new Map<number, { element: HTMLElement; control: Control }>();

  constructor(root: HTMLElement) {
    this.#root = root;
  }

  get(id: number): { element: HTMLElement; control: Control } | undefined {
    return this.#known.get(id);
  }

  /** 0 for what is not a mirrored control. */
  idOf(target: EventTarget | null): number {
    return target instanceof HTMLElement ? Number(target.dataset.control ?? 0) : 0;
  }

  update(changed: Control[], removed: number[]): void {
    for (const id of removed) {
      this.#known.get(id)?.element.remove();
      this.#known.delete(id);
    }
    for (const control of changed) {
      const element = this.#known.get(control.id)?.element ?? this.#create(control.id);
      this.#known.set(control.id, { element, control });
      describe(element, control);
      const parent = this.#known.get(control.parent)?.element ?? this.#root;
      const elder = this.#known.get(control.after)?.element ?? null;
      if (element.parentElement === parent && element.previousElementSibling === elder) continue;
      if (elder) elder.after(element);
      else parent.prepend(element);
    }
  }

  #create(id: number): HTMLElement {
    const element = document.createElement("div");
    setAttributes(element, { id: domId(id), "data-control": id });
    return element;
  }
}

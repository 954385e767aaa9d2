// Checks what callers pass, since plain JavaScript has no compiler to do it.
import type { Request } from "./engine.js";
import { ForkwiseError } from "./error.js";

function misuse(message: string): never {
  throw new ForkwiseError("usage", message);
}

/** Unlike instanceof, this also knows values from another frame or a test runner's sandbox. */
function isA(type: string, value: unknown): boolean {
  return Object.prototype.toString.call(value) === `[object ${type}]`;
}

function asRecord(value: unknown, what: string): Record<string, unknown> {
  return isA("Object", value)
    ? (value as Record<string, unknown>)
    : misuse(`${what} must be a plain object.`);
}

export function asText(value: unknown, what: string): string {
  return typeof value === "string" ? value : misuse(`${what} must be a string.`);
}

/** Always a copy, so that the caller may reuse its buffer. */
export function asBytes(content: unknown): Uint8Array {
  if (typeof content === "string") return new TextEncoder().encode(content);
  if (ArrayBuffer.isView(content))
    return new Uint8Array(content.buffer, content.byteOffset, content.byteLength).slice();
  if (isA("ArrayBuffer", content)) return new Uint8Array(content as ArrayBuffer).slice();
  return misuse("The file's content must be a string, a Uint8Array or an ArrayBuffer.");
}

export function asOptions(value: unknown, known: readonly string[]): Record<string, unknown> {
  const options = asRecord(value, "The options");
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  return unknown === undefined
    ? options
    : misuse(`“${unknown}” is not an option. The options are: ${known.join(", ")}.`);
}

export function asChoice<Choice extends string>(
  value: unknown,
  what: string,
  known: readonly Choice[],
): Choice {
  return (
    known.find((choice) => choice === value) ??
    misuse(`“${what}” cannot be “${String(value)}”. It must be one of: ${known.join(", ")}.`)
  );
}

function asCell(value: unknown, name: string): string {
  if (typeof value === "string") return value;
  // With an exponent, no one could take 1.234 for a thousand and more.
  if (typeof value === "number" && Number.isFinite(value)) return value.toExponential();
  return misuse(`set: “${name}” must be a finite number, or a formula in a string.`);
}

export function asRequest({ set = {}, model = "" }: Record<string, unknown>): Request {
  return {
    set: Object.entries(asRecord(set, "“set”")).map(([name, value]) => ({
      name,
      value: asCell(value, name),
    })),
    model: asText(model, "“model”"),
  };
}

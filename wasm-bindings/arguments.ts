// Checks what callers pass, since plain JavaScript has no compiler to do it.
import type { Question, Request } from "./engine.js";
import { ForkwiseError } from "./error.js";
import type { SimulateOptions } from "./options.js";

export function misuse(message: string): never {
  throw new ForkwiseError("usage", message);
}

/** Unlike instanceof, this also knows values from another frame or a test runner's sandbox. */
export function isA(type: string, value: unknown): boolean {
  return Object.prototype.toString.call(value) === `[object ${type}]`;
}

export function asRecord(value: unknown, what: string): Record<string, unknown> {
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

export function asBlob(content: unknown): Blob {
  if (isA("Blob", content) || isA("File", content)) return content as Blob;
  return new Blob([(ArrayBuffer.isView(content) ? content : asBytes(content)) as BlobPart]);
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

export function asCell(value: unknown, name: string, what = "set"): string {
  if (typeof value === "string") return value;
  // With an exponent, no one could take 1.234 for a thousand and more.
  if (typeof value === "number" && Number.isFinite(value)) return value.toExponential();
  return misuse(`${what}: “${name}” must be a finite number, or a formula in a string.`);
}

const methods = ["exact", "sampling", "message_passing"];
const mostSamples = 10_000_000;

export function asFlag(value: unknown, what: string): boolean {
  return typeof value === "boolean" ? value : misuse(`“${what}” must be true or false.`);
}

function asQuestion({
  evidence = {},
  target,
  targetState = "",
  method,
  samples,
  explain = false,
}: Record<string, unknown>): Question {
  const question: Question = {
    nodes: [],
    states: [],
    likelihoods: [],
    target: target === undefined ? undefined : asText(target, "“target”"),
    targetState: asText(targetState, "“targetState”"),
    method: method === undefined ? undefined : methods.indexOf(asChoice(method, "method", methods)),
    samples: samples === undefined ? undefined : asWhole(samples, "samples", 1, mostSamples),
    explain: asFlag(explain, "explain"),
  };
  for (const [node, seen] of Object.entries(asRecord(evidence, "“evidence”"))) {
    if (typeof seen === "string" || typeof seen === "number" || seen === null) {
      question.nodes.push(node);
      question.states.push(String(seen ?? ""));
    } else if (Array.isArray(seen) && seen.length > 0 && seen.every(Number.isFinite)) {
      question.likelihoods.push({ node, values: seen as number[] });
    } else {
      misuse(`evidence: “${node}” must be a state's name, a number, a list of likelihoods, or null.`);
    }
  }
  return question;
}

export const requestKeys = [
  "set",
  "model",
  "scenario",
  "evidence",
  "target",
  "targetState",
  "method",
  "samples",
  "explain",
];

export function asRequest({
  set = {},
  model = "",
  scenario = "",
  ...rest
}: Record<string, unknown>): Request {
  return {
    set: Object.entries(asRecord(set, "“set”")).map(([name, value]) => ({
      name,
      value: asCell(value, name),
    })),
    model: asText(model, "“model”"),
    scenario: asText(scenario, "“scenario”"),
    question: asQuestion(rest),
  };
}

export function asWhole(value: unknown, what: string, least: number, most: number): number {
  const isSound = typeof value === "number" && Number.isInteger(value) && value >= least && value <= most;
  return isSound ? value : misuse(`“${what}” must be a whole number from ${least} to ${most}.`);
}

export function asList<Item>(
  value: unknown,
  what: string,
  asItem: (item: unknown, what: string) => Item,
): Item[] {
  return Array.isArray(value)
    ? value.map((item) => asItem(item, `Each of ${what}`))
    : misuse(`${what} must be an array.`);
}

export function asSignal(value: unknown): AbortSignal | undefined {
  return value === undefined || isA("AbortSignal", value)
    ? (value as AbortSignal | undefined)
    : misuse("“signal” must be an AbortSignal.");
}

interface SensitivityCall {
  request: Request;
  numbers: boolean;
  spread: number;
  map: string[];
  signal: AbortSignal | undefined;
}

export function asSensitivity(options: unknown): SensitivityCall {
  const {
    numbers = false,
    spread = 0.2,
    map = [],
    signal,
    ...rest
  } = asOptions(options, [...requestKeys, "numbers", "spread", "map", "signal"]);
  return {
    request: asRequest(rest),
    numbers: asFlag(numbers, "numbers"),
    spread:
      typeof spread === "number" && spread > 0 && spread <= 10
        ? spread
        : misuse("“spread” must be above 0, and at most 10."),
    map: asList(map, "“map”", asText),
    signal: asSignal(signal),
  };
}

interface SimulationCall extends Pick<SimulateOptions, "signal" | "onProgress"> {
  request: Request;
  draws: number;
  seed: number;
  workers: number;
  groups: string[][];
}

export function asSimulation(options: unknown, mostDraws: number): SimulationCall {
  const known = [...requestKeys, "draws", "seed", "workers", "groups", "signal", "onProgress"];
  const {
    draws = 100_000,
    seed = 1,
    workers = 1,
    groups = [],
    signal,
    onProgress,
    ...rest
  } = asOptions(options, known);
  if (onProgress !== undefined && typeof onProgress !== "function")
    misuse("“onProgress” must be a function.");
  return {
    request: asRequest(rest),
    draws: asWhole(draws, "draws", 1, mostDraws),
    seed: asWhole(seed, "seed", 0, Number.MAX_SAFE_INTEGER),
    workers: asWhole(workers, "workers", 1, 256),
    groups: asList(groups, "“groups”", (group, what) => asList(group, what, asText)),
    signal: asSignal(signal),
    onProgress: onProgress as SimulateOptions["onProgress"],
  };
}

// Checks the options of Data's methods, and turns them into the keys of core/api/records_request.hpp.
import {
  asCell,
  asChoice,
  asFlag,
  asList,
  asOptions,
  asRecord,
  asText,
  asWhole,
  misuse,
} from "./arguments.js";
import type { Book } from "./book.js";

type Check = (value: unknown, name: string) => unknown;

const text: Check = (value, name) => asText(value, `“${name}”`);
const oneOf =
  (names: string): Check =>
  (value, name) =>
    asChoice(value, name, names.split(" "));
const whole =
  (least: number, most: number): Check =>
  (value, name) =>
    asWhole(value, name, least, most);
const seed = whole(0, Number.MAX_SAFE_INTEGER);
const byName =
  (check: Check): Check =>
  (value, name) =>
    Object.entries(asRecord(value, `“${name}”`)).map(([key, each]) => [key, check(each, name)]);
const amount: Check = (value, name) => asCell(value, name, "Each amount");

const arcs: Check = (value, name) =>
  asList(value, `“${name}”`, (arc, what) => {
    const ends = asList(arc, what, asText);
    return ends.length === 2 ? ends : misuse(`${what} must be [from, to].`);
  });

const losses: Check = (value, name) =>
  Object.entries(asRecord(value, `“${name}”`)).flatMap(([actual, loss]) =>
    typeof loss === "object"
      ? Object.entries(asRecord(loss, `“${actual}”`)).map(([action, each]) => [
          `${actual}:${action}`,
          asCell(each, action, name),
        ])
      : [[actual, asCell(loss, actual, name)]],
  );

const columnOrNone: Check = (value, name) => (value === null ? "none" : text(value, name));
const step: Check = (value, name) =>
  typeof value === "number" && value > 0 && Number.isFinite(value)
    ? String(value)
    : oneOf("second minute hour day weekday week month quarter year")(value, name);
const start: Check = (value, name) => asBook(value, name).save();

export function asBook(value: unknown, name: string): Book {
  const isBook = typeof value === "object" && value !== null && "save" in value && "solve" in value;
  return isBook ? (value as Book) : misuse(`“${name}” must be a book.`);
}

const stakes = { keepRows: asFlag, losses, priors: byName(amount), undecided: amount };

const panel = {
  layout: oneOf("long wide"),
  unit: columnOrNone,
  time: columnOrNone,
  dates: oneOf("day-first month-first"),
  step,
};
const scoring = { ...panel, symbol: text, model: text, scenario: text, set: asRecord };
const report = oneOf("text html svg csv");

export const checks = {
  describe: {
    encoding: text,
    sheet: text,
    decimal: oneOf("point comma"),
    header: (value, name) => (asFlag(value, name) ? "yes" : "no"),
    types: byName(oneOf("number category ignore")),
  },
  classifier: {
    ...stakes,
    target: text,
    method: oneOf("auto naive-bayes tan c45 bayes-tree hybrid nbtree ttree lda qda boosted-lda"),
    compare: asFlag,
    folds: whole(2, 100),
    seed,
  },
  cutoff: { ...stakes, column: text, target: text, counts: text },
  network: {
    keepRows: asFlag,
    method: oneOf("auto hill-climb mi-mdl given"),
    score: oneOf("bic bdeu"),
    start,
    priorRows: (value, name) =>
      typeof value === "number" && value >= 0 && value <= 1e9
        ? value
        : misuse(`“${name}” must be from 0 to 1e9.`),
    require: arcs,
    forbid: arcs,
    hidden: byName(whole(2, 10_000)),
    maxParents: whole(0, 1000),
    bins: whole(2, 100),
    bootstrap: whole(0, 10_000),
    seed,
  },
  forecast: {
    ...panel,
    state: text,
    keepRows: asFlag,
    train: (value, name) =>
      typeof value === "number" && value > 0 && value <= 1
        ? value
        : misuse(`“${name}” must be above 0 and at most 1.`),
    ahead: whole(1, 1000),
    method: oneOf("auto fixed adaptive"),
    report,
  },
  hidden: {
    ...panel,
    symbol: text,
    keepRows: asFlag,
    states: whole(2, 50),
    restarts: whole(1, 1000),
    iterations: whole(1, 100_000),
    start,
    seed,
    report,
  },
  predict: { ...scoring, format: oneOf("csv xlsx") },
  decode: scoring,
} satisfies Record<string, Record<string, Check>>;

export type Aim = keyof typeof checks;

/** The options that are given, but for `signal` and `onProgress`. */
export function asKeys(aim: Aim, options: unknown): Record<string, unknown> {
  const known: Record<string, Check> = checks[aim];
  const given = asOptions(options, [...Object.keys(known), "signal", "onProgress"]);
  return Object.fromEntries(
    Object.entries(known)
      .filter(([name]) => given[name] !== undefined)
      .map(([name, check]) => [name === "symbol" ? "state" : name, check(given[name], name)]),
  );
}

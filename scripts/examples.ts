// node scripts/examples.ts: makes up the records of the examples that are learned, and learns them.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { clinicModels, clinicVariables } from "./clinic.ts";
import { seeded } from "../bench/random.ts";

type Row = Record<string, string | number>;

interface Example {
  file: string;
  title: string;
  description: string;
  unit?: string;
  variables?: object[];
  row: () => Row;
  /** For each model: the verb's arguments, and the keys to lay over what it learns. */
  models: [string, object][];
  /** Models that link to those, and stand before them. */
  users?: object[];
}

const rows = 600;
const draw = seeded(20_260);
const uniform = (): number => (draw(0, 999_999) + 0.5) / 1e6;
const chance = (probability: number): boolean => uniform() < probability;
const logistic = (logOdds: number): boolean => chance(1 / (1 + Math.exp(-logOdds)));
const yesOrNo = (isSo: boolean): string => (isSo ? "yes" : "no");

function normal(mean: number, deviation: number, decimals = 0, least = -Infinity): number {
  const z = Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  return Number(Math.max(least, mean + deviation * z).toFixed(decimals));
}

function pick(shares: Record<string, number>): string {
  let left = uniform();
  return Object.entries(shares).find(([, share]) => (left -= share) < 0)?.[0] ?? "";
}

/** Each row has the classes in alphabetical order; a cut-off has them by their means. */
const actions = (losses: Record<string, (number | string)[]>): object[] =>
  Object.entries(losses).map(([name, row]) => ({ name, losses: row }));

const examples: Example[] = [
  {
    file: "credit",
    title: "Who gets the loan?",
    description:
      "Credit scoring, on made-up records. A default loses five times what a refused good customer does.",
    unit: "$",
    variables: [{ name: "default_loss", value: 5000, low: 500, high: 12_000 }],
    row: () => {
      const record = pick({ clean: 0.55, "some late": 0.3, defaulted: 0.15 });
      const savings = pick({ none: 0.4, some: 0.4, ample: 0.2 });
      const [income, debt, years] = [normal(52, 17, 0, 12), normal(32, 13, 0, 0), normal(6, 5, 0, 0)];
      const lateness = { defaulted: 2.4, "some late": 1.2 }[record] ?? 0;
      const cushion = { ample: 1.8, some: 0.8 }[savings] ?? 0;
      const defaults = logistic(
        -1.4 + lateness - cushion + 0.07 * (debt - 32) - 0.03 * (income - 52) - 0.1 * (years - 6),
      );
      return {
        "Past record": record,
        Savings: chance(0.05) ? "" : savings,
        "Income ($k)": income,
        "Debt (% of income)": debt,
        "Years in job": years,
        Home: pick({ owns: 0.55, rents: 0.45 }),
        Outcome: defaults ? "default" : "repaid",
      };
    },
    models: [
      [
        "learn classifier --compare --loss default=5",
        {
          name: "Loan decision",
          actions: actions({ Refuse: [0, 1000], Lend: ["default_loss", 0] }),
          case: {
            "Past record": "some late",
            Savings: "some",
            "Income ($k)": 61,
            "Debt (% of income)": 38,
            "Years in job": 4,
          },
        },
      ],
    ],
  },
  {
    file: "false-alarms",
    title: "Which alarms are real?",
    description:
      "Filtering an intrusion detector’s false alarms, on made-up records, with a zone of doubt. Losses are in minutes.",
    unit: "min",
    row: () => {
      const isAttack = chance(0.2);
      const source = pick(
        isAttack
          ? { outside: 0.8, office: 0.17, scanner: 0.03 }
          : { outside: 0.25, office: 0.4, scanner: 0.35 },
      );
      return {
        Source: source,
        Rule: pick(
          isAttack
            ? { login: 0.45, injection: 0.4, "port scan": 0.15 }
            : { login: 0.3, injection: 0.15, "port scan": 0.55 },
        ),
        "Alarms in the hour": normal(isAttack || source === "scanner" ? 24 : 6, isAttack ? 10 : 4, 0, 1),
        "At night": yesOrNo(chance(isAttack ? 0.6 : 0.25)),
        Truth: isAttack ? "attack" : "false alarm",
      };
    },
    models: [
      [
        "learn classifier --compare --method bayes-tree",
        {
          name: "Alarm filter",
          actions: actions({ Escalate: [0, 60], Dismiss: [240, 0], "Take a look": [12, 12] }),
          case: { Source: "office", Rule: "login", "Alarms in the hour": 13, "At night": "yes" },
        },
      ],
    ],
  },
  {
    file: "churn",
    title: "Who is about to leave?",
    description:
      "Churn among a phone company’s customers, on made-up records. An offer costs money, and keeps only some of them.",
    unit: "$",
    variables: [
      { name: "offer", value: 40, low: 0, high: 200 },
      { name: "customer", value: 400, low: 100, high: 1000 },
      { name: "p_kept", value: 0.35, low: 0, high: 1, distribution: "beta(7, 13)" },
    ],
    row: () => {
      const contract = pick({ monthly: 0.55, yearly: 0.45 });
      const [months, bill, calls] = [normal(26, 18, 0, 1), normal(65, 22, 0, 15), normal(1.5, 1.8, 0, 0)];
      const leaves = logistic(
        contract === "monthly" ? -0.3 - 0.09 * (months - 26) + 0.04 * (bill - 65) : -4.2 + 1.1 * calls,
      );
      return {
        Contract: contract,
        "Months with us": months,
        "Monthly bill": bill,
        Complaints: calls,
        "Pays by": pick({ card: 0.6, transfer: 0.4 }),
        "Next quarter": leaves ? "leaves" : "stays",
      };
    },
    models: [
      [
        "learn classifier --compare --method ttree",
        {
          name: "Retention offer",
          actions: actions({
            "Make the offer": ["offer + (1 - p_kept) * customer", "offer"],
            "Leave alone": ["customer", 0],
          }),
          case: {
            Contract: "monthly",
            "Months with us": 20,
            "Monthly bill": 70,
            Complaints: 1,
            "Pays by": "card",
          },
        },
      ],
    ],
  },
  {
    file: "driver-health",
    title: "Fit to drive the shift?",
    description:
      "A driver’s health risk from a check before the shift, on made-up records: a discriminant, and a cut-off on one test.",
    row: () => {
      const unwell = chance(0.22) ? 1 : 0;
      const pulse = normal(72 + 11 * unwell, 9);
      return {
        "Reaction (ms)": normal(260 + 75 * unwell, 32 + 12 * unwell),
        Pulse: pulse,
        "Blood pressure": normal(122 + 12 * unwell + 0.5 * (pulse - 72), 11),
        "Sleep (h)": normal(7.2 - 1.2 * unwell, 1, 1),
        Age: normal(44, 10, 0, 21),
        Shift: unwell ? "at risk" : "fit",
      };
    },
    models: [
      [
        "learn classifier --compare --method lda",
        {
          name: "Whole check",
          actions: actions({ "Stand down": [0, 4], Drive: [20, 0], "See the doctor": [1, 1] }),
          case: { "Reaction (ms)": 305, Pulse: 80, "Blood pressure": 133, "Sleep (h)": 6.5, Age: 51 },
        },
      ],
      [
        "cutoff --column=Reaction_(ms) --target Shift",
        { name: "Reaction alone", actions: actions({ Drive: [0, 20], "Stand down": [4, 0] }) },
      ],
    ],
  },
  {
    file: "city-hazards",
    title: "What do the warning signs mean?",
    description:
      "A city’s fires, floods and outages, on made-up records: the response of least risk, and a network of the signs. Losses are in thousands.",
    row: () => {
      const weather = pick({ mild: 0.55, heat: 0.2, storm: 0.25 });
      const usual = { fire: 0.05, flood: 0.02, outage: 0.05, none: 0.88 };
      const hazard = pick(
        { heat: { fire: 0.3, outage: 0.2, none: 0.5 }, storm: { flood: 0.4, outage: 0.25, none: 0.35 } }[
          weather
        ] ?? usual,
      );
      const sign = (chances: Record<string, number>, otherwise: number): string =>
        yesOrNo(chance(chances[hazard] ?? otherwise));
      return {
        Weather: weather,
        "Smoke sensor": sign({ fire: 0.85 }, 0.06),
        "River high": sign({ flood: 0.9 }, weather === "storm" ? 0.35 : 0.03),
        "Voltage dips": sign({ outage: 0.85, fire: 0.3, flood: 0.3 }, 0.05),
        "Many calls": sign({ none: 0.1 }, 0.75),
        Hazard: hazard,
      };
    },
    models: [
      [
        "learn classifier --compare --method tan",
        {
          name: "Response",
          actions: actions({
            "Fire crews": [60, 520, 20, 220],
            "Pumps and barriers": [830, 90, 30, 230],
            "Line crews": [810, 510, 10, 40],
            "Full alert": [130, 150, 90, 110],
            "Keep watch": [800, 500, 0, 200],
          }),
          case: {
            Weather: "storm",
            "Smoke sensor": "no",
            "River high": "yes",
            "Voltage dips": "yes",
            "Many calls": "no",
          },
        },
      ],
      [
        "learn network --bootstrap 50 --require Weather:Hazard",
        { name: "Signs", target: "Hazard", target_state: "flood" },
      ],
    ],
  },
  {
    file: "clinic",
    title: "From records to a treatment",
    description:
      "Linked models, on made-up figures: a network learned from a clinic’s records gives the tree its probabilities, and a Markov model its ends.",
    unit: "$",
    variables: clinicVariables,
    row: () => {
      const smoker = chance(0.35);
      const ill = chance(smoker ? 0.35 : 0.1);
      return {
        Smoker: yesOrNo(smoker),
        Cough: yesOrNo(chance(ill ? 0.7 : smoker ? 0.45 : 0.2)),
        Scan: chance(ill ? 0.88 : 0.1) ? "positive" : "negative",
        Disease: yesOrNo(ill),
      };
    },
    models: [
      [
        "learn network --require Smoker:Disease",
        { name: "Diagnosis", target: "Disease", target_state: "yes" },
      ],
    ],
    users: clinicModels,
  },
];

const folder = mkdtempSync(join(tmpdir(), "forkwise-examples-"));
const forkwise = (...words: string[]): unknown => execFileSync("build/native/forkwise", words);
for (const { file, row, models, users = [], ...heading } of examples) {
  const table = Array.from({ length: rows }, row);
  const records = {
    name: `made-up-${file}.csv`,
    csv: [Object.keys(table[0] ?? {}), ...table.map(Object.values)].join("\n") + "\n",
  };
  const [data, draft] = [join(folder, records.name), join(folder, "draft.fw.json")];
  writeFileSync(data, records.csv);
  const learned = models.map(([command, keys]) => {
    forkwise(...command.split(" ").map((word) => word.replace("_", " ")), data, "-o", draft);
    return { ...(JSON.parse(readFileSync(draft, "utf8")) as { models: object[] }).models[0], ...keys };
  });
  writeFileSync(draft, JSON.stringify({ forkwise: 1, ...heading, models: [...users, ...learned], records }));
  forkwise("convert", draft, `public/examples/${file}.fw.json`);
}
rmSync(folder, { recursive: true });

// The made-up tree and Markov model of the example that links three kinds.

const link = (...words: string[]): string => `result(${words.map((word) => `"${word}"`).join(", ")})`;

export const clinicVariables = [
  { name: "wtp", value: 30_000, low: 0, high: 80_000 },
  { name: "c_scan", value: 900, low: 0, high: 12_000 },
  { name: "c_treat", value: 22_000, low: 5000, high: 60_000, distribution: "gamma(mean = 22000, sd = 6000)" },
  { name: "hr_treat", value: 0.55, low: 0.2, high: 1, distribution: "lognormal(ln(0.55), 0.3)" },
  { name: "r_worsen", value: 0.12, distribution: "gamma(mean = 0.12, sd = 0.03)" },
  { name: "harm", value: 0.2, distribution: "gamma(mean = 0.2, sd = 0.1)" },
  { name: "p_ill", value: link("Diagnosis", "Disease = yes", "Cough = yes") },
  { name: "p_positive", value: link("Diagnosis", "Scan = positive", "Cough = yes") },
];

const end = (name: string, probability: string, strategy: string): object => ({
  name,
  probability,
  payoff: link("Course", strategy, "cost"),
  effect: link("Course", strategy, "effect"),
});

const options = (chance: string): object[] =>
  Object.entries({ Treat: "treated", Wait: "untreated" }).map(([name, care]) => ({
    name,
    type: "chance",
    event: "Disease",
    children: [end("Ill", chance, `Ill, ${care}`), end("Well", "#", `Well, ${care}`)],
  }));

const afterScan = (name: string, probability: string): object => ({
  name,
  type: "decision",
  probability,
  children: options(link("Diagnosis", "Disease = yes", "Cough = yes", `Scan = ${name.toLowerCase()}`)),
});

const objective = { goal: "minimize", willingness_to_pay: "wtp", effect_unit: "QALY" };
const treated = { cost: "c_treat", effect: "-harm" };

export const clinicModels = [
  {
    kind: "tree",
    name: "A patient with a cough",
    ...objective,
    root: {
      name: "What to do?",
      type: "decision",
      children: [
        ...options("p_ill"),
        {
          name: "Scan first",
          type: "chance",
          event: "Scan",
          payoff: "c_scan",
          children: [afterScan("Positive", "p_positive"), afterScan("Negative", "#")],
        },
      ],
    },
  },
  {
    kind: "markov",
    name: "Course",
    ...objective,
    cycles: 30,
    discount_rate: "3%",
    strategies: [
      { name: "Ill, untreated" },
      { name: "Ill, treated", ...treated },
      { name: "Well, untreated" },
      { name: "Well, treated", ...treated },
    ],
    parameters: [
      { name: "ill", values: [1, null, 0, 0] },
      { name: "worsening", values: ["r_worsen", "r_worsen * hr_treat"] },
      { name: "dying", values: ["prob_from_rate(interpolate(mortality, 59 + cycle))"] },
    ],
    table_keys: [60, 70, 80, 90],
    tables: [{ name: "mortality", values: [0.008, 0.02, 0.05, 0.15] }],
    states: [
      { name: "Well", start: "#", effect: 0.9, transitions: [null, null, null, "dying"] },
      {
        name: "Early",
        start: "ill",
        cost: 800,
        effect: 0.8,
        transitions: [null, null, "(1 - dying) * prob_from_rate(worsening)", "dying"],
      },
      {
        name: "Advanced",
        cost: 9000,
        effect: 0.5,
        entry_cost: 12_000,
        transitions: [null, null, null, "0.25 + dying"],
      },
      { name: "Dead" },
    ],
  },
];

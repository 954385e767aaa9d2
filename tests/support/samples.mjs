// Small models, each with its answer worked out beside it.

export const investment = {
  kind: "table",
  name: "Investment",
  states: [
    { name: "Good", probability: "p_good" },
    { name: "Bad", probability: "#" },
  ],
  actions: [
    { name: "Invest", payoffs: [60, -80] },
    { name: "Withdraw", payoffs: [0, 0] },
  ],
  experiments: [
    {
      name: "Adviser",
      cost: "fee",
      outcomes: ["Says good", "Says bad"],
      likelihood: [
        [0.85, "#"],
        ["#", 0.9],
      ],
    },
  ],
};

// Investing is worth 0.7 × 60 − 0.3 × 80 = 18, and 0.7 × 60 = 42 to one who knows the state. Investing only on
// good advice is worth 0.7 × 0.85 × 60 − 0.3 × 0.1 × 80 = 33.3, which is 15.3 more, less the fee of 5.
export const investmentAnswer = {
  name: "Investment",
  kind: "table",
  value: 18,
  best: "Invest",
  evpi: 24,
  best_experiment: "Adviser",
  experiments: [{ evsi: 15.3, net_gain: 10.3, value: 28.3, buy: true }],
};

// The oil wildcatter of Raiffa's Decision Analysis, in thousands.
export const wildcatter = {
  kind: "tree",
  name: "Wildcatter",
  root: {
    name: "Drill?",
    type: "decision",
    children: [
      {
        name: "Drill",
        type: "chance",
        event: "Oil",
        payoff: -70,
        children: [
          { name: "Dry", probability: 0.5 },
          { name: "Wet", probability: 0.3, payoff: 120 },
          { name: "Soaking", probability: "#", payoff: 270 },
        ],
      },
      { name: "Walk away" },
    ],
  },
};

// −70 + 0.3 × 120 + 0.2 × 270 = 20. Drilling only where there is oil gives 0.3 × 50 + 0.2 × 200 = 55.
export const wildcatterAnswer = {
  name: "Wildcatter",
  kind: "tree",
  value: 20,
  best: "Drill",
  risk_profile: [
    { payoff: -70, probability: 0.5 },
    { payoff: 50, probability: 0.3 },
    { payoff: 200, probability: 0.2 },
  ],
  information: [{ name: "Oil", evpi: 35 }],
};

export const delays = {
  kind: "risks",
  name: "Delays",
  groups: [
    {
      name: "Late launch",
      causes: [
        { name: "Strike", probability: 0.1, severity: 4 },
        { name: "Late parts", probability: 0.6, likelihood: 0.5, severity: 3 },
      ],
    },
  ],
};

// Their chances are 0.1 and 0.6 × 0.5 = 0.3, and at least one strikes with 1 − 0.9 × 0.7 = 0.37.
export const delaysAnswer = {
  name: "Delays",
  kind: "risks",
  ranking: [
    { rank: 1, name: "Late parts", overall: 0.9, share: 0.75 },
    { rank: 2, name: "Strike", overall: 0.4, share: 0.25, posterior: 0.1 / 0.37 },
  ],
  groups: [{ name: "Late launch", probability: 0.37 }],
};

export const answers = [investmentAnswer, wildcatterAnswer, delaysAnswer];

/** The text of a workbook that holds these models, or all three. */
export function workbook(models = [investment, wildcatter, delays], title = "Samples") {
  const variables = [
    { name: "p_good", value: 0.7 },
    { name: "fee", value: 5 },
  ];
  return JSON.stringify({ forkwise: 1, title, variables, models }, null, 2);
}

export const partySheet = "Action,Rain,Sun\nProbability,0.3,0.7\nMarquee,40,60\nCafé 庭,-50,120\n";

// −0.3 × 50 + 0.7 × 120 = 69 beats 54. Knowing the weather gives 0.3 × 40 + 0.7 × 120 = 96.
export const partyAnswer = { kind: "table", best: "Café 庭", value: 69, evpi: 27 };

/** A bet that is worth p × prize, against a sure 40. */
export function bet() {
  const outcomes = [
    { name: "Win", probability: "p", payoff: "prize" },
    { name: "Lose", probability: "#" },
  ];
  const options = [
    { name: "Bet", type: "chance", children: outcomes },
    { name: "Pass", payoff: 40 },
  ];
  return JSON.stringify({
    forkwise: 1,
    variables: [
      { name: "p", value: 0.5, low: 0, high: 1 },
      { name: "prize", value: 100, distribution: "uniform(50, 150)" },
    ],
    scenarios: [{ name: "Gloom", set: { p: 0.1 } }],
    models: [{ kind: "tree", name: "Bet", root: { name: "Start", type: "decision", children: options } }],
  });
}

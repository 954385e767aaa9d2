#include <numbers>

#include "core/api/simulation_json.hpp"
#include "core/io/workbook_file.hpp"
#include "tests/core/simulation_support.hpp"

namespace forkwise {
namespace {

double normal_loss_at(double z) {
  return (std::exp(-z * z / 2) / std::sqrt(2 * std::numbers::pi)) -
         (z * std::erfc(z / std::numbers::sqrt2) / 2);
}

Workbook uncertain(const std::string& outline, const Settings& distributions,
                   const Objective& objective = {}) {
  Tree tree = tree_of(outline);
  tree.objective = objective;
  Settings values;
  for (const auto& [name, text] : distributions) values.emplace_back(name, "0.5");
  Workbook workbook = book_of(tree, values);
  for (Id id = 1; const auto& [name, text] : distributions)
    workbook = forkwise::apply(workbook, SetText{{Field::variable_distribution, id++}, text});
  return workbook;
}

Workbook launch() {
  return uncertain("Start\n Launch | payoff: a - b + 0 * c\n Shelve",
                   {{"a", "normal(120, 40)"}, {"b", "normal(100, 30)"}, {"c", "uniform(0, 1)"}});
}

TEST_CASE("A linear payoff has the figures of the normal loss integral") {
  const Summary summary = simulated(launch(), {.draws = 200'000, .groups = {{0, 1}}});
  const SimulatedOutput& option = summary.outputs.at(0);
  CHECK(option.mean == about(20, 0.45));
  CHECK(option.standard_error == about(50 / std::sqrt(200'000), 0.001));
  CHECK(option.probability_best == about(0.65542, 0.005));
  CHECK(option.histogram.percentile(0.95) == about(20 + (50 * 1.64485), 1));
  CHECK(option.histogram.below(20) == about(0.5, 0.005));
  CHECK(summary.outputs[1].histogram.percentile(0.3) == 0);
  CHECK(summary.evpi == about(50 * normal_loss_at(0.4), 0.2));
  CHECK(summary.variables[0].evppi == about(40 * normal_loss_at(0.5), 0.2));
  CHECK(summary.variables[1].evppi == about(30 * normal_loss_at(2.0 / 3), 0.2));
  CHECK(summary.variables[2].evppi == 0);
  CHECK(summary.variables[0].variance_share == about(0.64, 0.01));
  CHECK(summary.groups.at(0).evppi == about(50 * normal_loss_at(0.4), 0.35));
}

TEST_CASE("One seed gives one answer on any number of workers, and another seed another") {
  const Workbook workbook = launch();
  const auto json = [&](std::uint64_t seed, std::size_t workers) {
    return to_json(workbook, simulated(workbook, {.draws = 100'001, .seed = seed}, workers));
  };
  CHECK(json(7, 1) == json(7, 3));
  CHECK(simulated(workbook, {.draws = 100, .seed = 7}).outputs[0].mean !=
        simulated(workbook, {.draws = 100, .seed = 8}).outputs[0].mean);
}

TEST_CASE("A variable's draws do not depend on the other variables") {
  const auto mean = [](const Settings& variables) {
    return simulated(uncertain("Start\n A | payoff: a", variables), {.draws = 500}).outputs[0].mean;
  };
  CHECK(mean({{"a", "gamma(2, 3)"}}) == mean({{"z", "normal(0, 1)"}, {"a", "gamma(2, 3)"}}));
}

TEST_CASE("A later choice does not see the draw") {
  const Summary summary =
      simulated(uncertain("Start\n Sell | payoff: 15\n Wait | payoff: -2\n  Stay\n  Expand | payoff: d",
                          {{"d", "normal(10, 50)"}}));
  CHECK(summary.outputs[1].mean == about(8, 0.65));
  CHECK(summary.best == 0);
  CHECK(summary.evpi == about(50 * normal_loss_at(7.0 / 50), 0.35));
}

TEST_CASE("The held policy weighs each payoff by the chance of getting to it in the same draw") {
  // E[p (1 - p)] = 1/6 is less than E[p] 0.4 = 1/5, though at the mean 1 - p is more than 0.4.
  const Summary summary = simulated(uncertain("Toss\n Hit | probability: p\n  Risky | payoff: 1 - p\n  Safe "
                                              "| payoff: 0.4\n Miss | probability: #",
                                              {{"p", "uniform(0, 1)"}}),
                                    {.draws = 20'000});
  CHECK(summary.outputs[0].mean == about(0.2, 0.004));
  CHECK(summary.later_choices == std::vector<std::pair<Index, Index>>{{0, 1}});
}

TEST_CASE("The policy is that of all the draws, even where the first few favor another") {
  // The jackpot comes about once in 25,000 draws, and makes the ticket's mean 40.
  const Workbook workbook = uncertain("Start\n Play\n  Cash | payoff: 1\n  Ticket | payoff: j",
                                      {{"j", "discrete(0: #, 1000000: 0.00004)"}});
  REQUIRE(simulated(workbook, {.draws = 2048}).outputs[0].mean == 1);
  const double alone =
      simulated(uncertain("Start\n Ticket | payoff: j", {{"j", "discrete(0: #, 1000000: 0.00004)"}}),
                {.draws = 200'000})
          .outputs[0]
          .mean;
  REQUIRE(alone > 1);
  CHECK(simulated(workbook, {.draws = 200'000}, 2).outputs[0].mean == near(alone));
}

TEST_CASE("Under a utility, utilities are averaged") {
  // A normal gain is worth its mean less its variance over twice the tolerance.
  const Summary wary = simulated(uncertain("Start\n Risky | payoff: g\n Sure | payoff: 1e9 + 7",
                                           {{"g", "normal(1e9 + 10, 20)"}}, {.risk_tolerance = 50.0}),
                                 {.draws = 50'000});
  CHECK(wary.outputs[0].mean - 1e9 == about(6, 0.4));
  CHECK(wary.best == 1);
  CHECK(wary.variables[0].evppi == about(wary.evpi, 0.02));
  // Under a logarithm, a lognormal gain is worth its median.
  const Summary logarithmic =
      simulated(uncertain("Start\n Risky | payoff: g", {{"g", "lognormal(2, 1)"}}, {.utility = "ln(x)"}),
                {.draws = 10'000});
  CHECK(logarithmic.outputs[0].mean == about(std::exp(2), 0.3));
  CHECK(logarithmic.outputs[0].standard_error == about(std::exp(2) / 100, 0.005));

  const Summary huge = simulated(uncertain("Start\n Risky | payoff: g\n Sure",
                                           {{"g", "discrete(-1e9: 0.5, 1e9: #)"}}, {.risk_tolerance = 10.0}),
                                 {.draws = 10'000});
  CHECK(huge.outputs[0].mean + 1e9 == about(10 * std::log(2), 0.4));
}

TEST_CASE("Invalid draws are counted, explained and left out") {
  const Summary summary =
      simulated(uncertain("Toss\n Win | probability: p | payoff: sqrt(s)\n Lose | probability: #",
                          {{"p", "uniform(0, 1.25)"}, {"s", "discrete(-1: 0.1, 4: #)"}}),
                {.draws = 40'000});
  REQUIRE(summary.invalid.size() == 2);
  CHECK(summary.invalid[0].problem.cause.id == Msg::not_a_probability);
  CHECK(summary.invalid[0].count / 40'000 == about(0.2, 0.008));
  CHECK(summary.invalid[1].count / 40'000 == about(0.08, 0.006));
  CHECK(summary.kept + summary.invalid[0].count + summary.invalid[1].count == 40'000);
  CHECK(summary.outputs[0].mean == about(1, 0.015));

  const Summary ruined = simulated(
      uncertain("Start\n A | payoff: g", {{"g", "uniform(-1, 3)"}}, {.utility = "ln(x)"}), {.draws = 4000});
  CHECK(ruined.invalid.at(0).count == about(1000, 110));
}

TEST_CASE("Rank correlations are as typed, and impossible ones are refused") {
  Workbook workbook = uncertain("Start\n A | payoff: 12 * (a - 0.5) * (b - 0.5)",
                                {{"a", "uniform(0, 1)"}, {"b", "uniform(0, 1)"}, {"c", "normal(0, 1)"}});
  for (const double rank : {-1.0, 0.3, 0.8}) {
    workbook = forkwise::apply(workbook, SetText{{Field::correlation, 2, 0, 1}, format_exact(rank)});
    CHECK(simulated(workbook, {.draws = 50'000}).outputs[0].mean == about(rank, 0.018));
  }
  workbook = forkwise::apply(workbook, SetText{{Field::correlation, 1, 0, 3}, "0.8"});
  workbook = forkwise::apply(workbook, SetText{{Field::correlation, 2, 0, 3}, "-0.8"});
  CHECK(Design::of(workbook, subject_of(workbook), {}).error().cause.id == Msg::correlations_clash);
}

TEST_CASE("A Dirichlet group adds up to 1, with the right marginals and covariance") {
  const Settings group{{"a", "dirichlet(g, 2)"}, {"b", "dirichlet(g, 0.1)"}, {"c", "dirichlet(g, 1)"}};
  const Summary summary = simulated(
      uncertain("Start\n Sum | payoff: a + b + c\n Product | payoff: a * c\n B | payoff: b\n C | payoff: c",
                group),
      {.draws = 60'000});
  CHECK(summary.outputs[0].histogram.least == near(1));
  CHECK(summary.outputs[0].histogram.most == near(1));
  CHECK(summary.outputs[1].mean == about(2 / (3.1 * 4.1), 0.002));
  CHECK(summary.outputs[2].mean == about(0.1 / 3.1, 0.002));
  // c is beta(1, 2.1).
  for (const double x : {0.01, 0.3, 0.9})
    CHECK(summary.outputs[3].histogram.below(x) == about(1 - std::pow(1 - x, 2.1), 0.007));
}

TEST_CASE("EVPPI follows a payoff that bends or jumps, and a group's an interaction") {
  const Settings normals{{"a", "normal(0, 1)"}, {"b", "normal(0, 1)"}};
  // E max(a^2 - 1, 0) is twice the normal density at 1.
  CHECK(simulated(uncertain("Start\n A | payoff: a^2 - 1 + b\n B", normals)).variables[0].evppi ==
        about(0.48394, 0.02));
  CHECK(simulated(uncertain("Start\n A | payoff: if(a > 1, 5, -2) + b\n B", normals)).variables[0].evppi ==
        about(5 * 0.158655, 0.03));
  const Summary product =
      simulated(uncertain("Start\n A | payoff: a * b\n B", normals), {.groups = {{0, 1}}});
  CHECK(product.variables[0].evppi == about(0, 0.02));
  CHECK(product.groups[0].evppi == about(1 / std::numbers::pi, 0.015));
}

TEST_CASE("Options that tie share the chance of being best") {
  const Summary summary = simulated(
      uncertain("Start\n A | payoff: x * 0.1 * 3\n B | payoff: 0.3 * x\n C", {{"x", "uniform(-1, 3)"}}),
      {.draws = 10'000});
  CHECK(summary.outputs[0].probability_best == summary.outputs[1].probability_best);
  CHECK(summary.outputs[2].probability_best + (2 * summary.outputs[0].probability_best) == near(1));
}

TEST_CASE("An acceptability curve is the chance that the effect is worth the cost") {
  const Summary summary =
      simulated(uncertain("Start\n Old\n New | payoff: 100 | effect: e", {{"e", "uniform(0, 4)"}},
                          {.goal = Goal::minimize, .has_effects = true, .willingness_to_pay = 100.0}),
                {.draws = 20'000});
  CHECK(summary.outputs[1].cost == 100);
  CHECK(summary.outputs[1].effect == about(2, 0.035));
  for (std::size_t step = 1; step < Design::prices; ++step)
    CHECK(summary.acceptability[step][1] ==
          about(std::max(0.0, 1 - (25 / (summary.price_step * static_cast<double>(step)))), 0.015));
}

TEST_CASE("A register's contingency is a percentile of the risks that strike") {
  const Summary summary = simulated(book(R"({"kind": "risks", "causes": [
    {"name": "A", "probability": 0.3, "severity": 1, "cost": 100, "price": 10, "probability_after": 0.02},
    {"name": "B", "probability": 0.1, "severity": 1, "cost": 40, "delay_low": 0, "delay": 0, "delay_high": 6}]})"),
                                    {.draws = 50'000});
  // The totals 0, 40, 100 and 140 have the chances 0.63, 0.07, 0.27 and 0.03.
  const Histogram& cost = summary.outputs.at(0).histogram;
  CHECK(std::array{cost.percentile(0.5), cost.percentile(0.66), cost.percentile(0.8),
                   cost.percentile(0.99)} == std::array<double, 4>{0, 40, 100, 140});
  CHECK(summary.contributions.at(0).tail_share == about(30 / (30 + 1.2), 0.005));
  CHECK(summary.outputs.at(1).mean == about(10 + 2 + 4, 0.35));
  // Half of B's strikes are longer than 6 (1 - sqrt(1/2)).
  CHECK(summary.outputs.at(2).histogram.percentile(0.95) == about(6 * (1 - std::sqrt(0.5)), 0.17));
}

TEST_CASE("Everything that these analyses read is saved and read back") {
  const Workbook workbook = must(read_workbook(R"json({"forkwise": 1,
    "variables": [{"name": "a", "value": 1, "distribution": "normal(1, 2)", "study": {"noise": 3, "cost_each": "a"}}, {"name": "b", "value": 2}],
    "correlations": [{"between": ["b", "a"], "rank": -0.5}], "scenarios": [{"name": "S", "set": {"b": "2 * a", "a": 4}}],
    "models": [{"kind": "table", "sequences": true, "states": [{}], "actions": [{"payoffs": [1], "effects": [2]}], "experiments": [{"trials": 3, "success": [0.5]}]},
      {"kind": "tree", "rule": "worst_case", "willingness_to_pay": "", "root": {}}, {"kind": "risks", "budget": 5, "delay_cost": 2, "causes": [{"cost": 1, "price": 2}]}]})json",
                                               {}));
  CHECK(workbook.models[1].objective()->has_effects);
  CHECK(workbook.scenarios->at(0).values.size() == 2);
  CHECK(must(read_workbook(write_workbook(workbook), {})) == workbook);
}

TEST_CASE("The mitigations are the best of all the sets within the budget") {
  Random random(2);
  for (int round = 0; round < 150; ++round) {
    std::vector<Offer> offers;
    for (Index item = 0, count = 1 + random.below(10); item < count; ++item)
      offers.push_back({item, random.whole(0, 40) / 10, random.whole(-10, 50) / 10});
    const double budget = random.whole(0, 100) / 10;
    double best = 0;
    for (unsigned set = 0; set < 1U << offers.size(); ++set) {
      Offer total;
      for (const Offer& offer : offers) {
        if ((set >> offer.item & 1U) != 0) total = {0, total.price + offer.price, total.gain + offer.gain};
      }
      if (total.price <= budget + 1e-9) best = std::max(best, total.gain);
    }
    Offer bought;
    for (const Index item : best_portfolio(offers, budget).items)
      bought = {0, bought.price + offers[item].price, bought.gain + offers[item].gain};
    CHECK(bought.gain == near(best));
    CHECK(bought.price <= budget + 1e-9);
  }
}

}  // namespace

}  // namespace forkwise

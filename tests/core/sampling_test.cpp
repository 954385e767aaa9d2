#include <bit>
#include <numbers>

#include "core/analysis/scenarios.hpp"
#include "core/analysis/study.hpp"
#include "core/convert/table_to_tree.hpp"
#include "tests/core/support.hpp"

namespace forkwise {
namespace {

Workbook lot_with(const std::string& experiments, const std::string& more = "") {
  return book(R"({"kind": "table", "goal": "minimize", )" + more +
              R"("states": [{"name": "Bad", "probability": 0.25}, {"name": "Good", "probability": "#"}],
    "actions": [{"name": "Accept", "payoffs": [900, 0]}, {"name": "Reject", "payoffs": [50, 250]}], "experiments": [)" +
              experiments + "]}");
}

/// Given the joint probability of each state with what has been seen.
double least_loss(double bad, double good) { return std::min(900 * bad, (50 * bad) + (250 * good)); }

TEST_CASE("A sample's worth is that of the best action after every run of successes and failures") {
  const TableSolution table = table_solution(
      lot_with(R"({"name": "Sample", "cost": 3, "trials": 4, "cost_each": 7, "success": [0.4, 0.1]})"));
  std::vector<double> gains{0};
  for (unsigned n = 1; n <= 10; ++n) {
    double loss = 0;
    for (unsigned run = 0; run < 1U << n; ++run) {
      const int k = std::popcount(run);
      loss += least_loss(0.25 * std::pow(0.4, k) * std::pow(0.6, n - k),
                         0.75 * std::pow(0.1, k) * std::pow(0.9, n - k));
    }
    gains.push_back(least_loss(0.25, 0.75) - loss - 3 - (7 * n));
    CHECK(table.experiments[0].sizes.net_gains.at(n) == near(gains.back()));
  }
  CHECK(table.experiments[0].net_gain.value() == near(gains[4]));
  CHECK(table.experiments[0].sizes.best == std::ranges::max_element(gains) - gains.begin());
  CHECK(table.experiments[0].sizes.is_settled);
}

TEST_CASE("A thousand trials neither overflow nor lose probability") {
  const TableSolution table =
      table_solution(lot_with(R"({"trials": 1000, "cost_each": 9, "success": [0.5, 0.001]})"));
  double total = 0;
  for (const Revision& outcome : table.experiments[0].outcomes) total += outcome.probability;
  CHECK(total == near(1));
  CHECK(table.experiments[0].evsi.value() == near(0.75 * 250));
  for (const char* trials : {"0", "2.5", "1001", "\"n\""})
    CHECK(fault_of(lot_with(std::string(R"({"success": [0.5, 0.1], "trials": )") + trials + "}")) ==
          Msg::not_a_trial_count);
}

TEST_CASE("A second experiment is bought only after the outcome that leaves doubt") {
  const Workbook workbook = lot_with(
      R"({"name": "Glance", "cost": 2, "outcomes": ["Odd", "Fine"], "likelihood": [[0.9, 0.1], [0.4, 0.6]]},
    {"name": "Lab", "cost": 60, "outcomes": ["Fails", "Passes"], "likelihood": [[0.98, 0.02], [0.02, 0.98]]})",
      R"("sequences": true, )");
  const auto with_lab = [](double bad, double good) {
    return (60 * (bad + good)) + least_loss(0.98 * bad, 0.02 * good) + least_loss(0.02 * bad, 0.98 * good);
  };
  REQUIRE(with_lab(0.225, 0.3) < least_loss(0.225, 0.3));
  REQUIRE(with_lab(0.025, 0.45) > least_loss(0.025, 0.45));
  const double expected = 2 + with_lab(0.225, 0.3) + least_loss(0.025, 0.45);

  const TableSolution table = table_solution(workbook);
  CHECK(table.buys_in_sequence());
  CHECK(table.best_experiment() == 0);
  CHECK(table.sequences[0].after[0].experiment == 1);
  CHECK(table.sequences[0].after[1].experiment == none);
  CHECK(table.sequences[0].value == near(expected));
  CHECK(standing_of(subject_of(workbook)).value == near(expected));
  CHECK(tree_solution(book_of(must(to_tree(*workbook.models[0].as<Table>(), {})))).value() == near(expected));
}

TEST_CASE("Trials in sequence under a utility come to the same as a table, as steps and as a tree") {
  const Workbook workbook =
      lot_with(R"({"name": "Few", "cost": 1, "trials": 3, "cost_each": 2, "success": [0.5, 0.1]},
    {"name": "Lab", "cost": 60, "outcomes": ["Fails", "Passes"], "counts": [[49, 1], [1, 49]]})",
               R"json("sequences": true, "utility": "sqrt(x + 1100)", )json");
  const TableSolution table = table_solution(workbook);
  REQUIRE(table.buys_in_sequence());
  const double value = table.sequences[table.best_experiment()].value;
  CHECK(standing_of(subject_of(workbook)).value == near(value));
  CHECK(tree_solution(book_of(must(to_tree(*workbook.models[0].as<Table>(), {})))).value() == near(value));
}

StudyResult study_of(const std::string& payoff) {
  const Workbook workbook = book(
      R"({"kind": "tree", "root": {"type": "decision", "children": [{"payoff": ")" + payoff +
          R"("}, {}, {"payoff": "-m - 5"}]}})",
      R"json({"name": "m", "value": 12, "distribution": "normal(12, 8)", "study": {"noise": 20, "cost": 0.5, "cost_each": 0.02}})json");
  Studies studies(subject_of(workbook), uncertainty_of(workbook));
  studies.finish();
  return studies.results.at(0);
}

TEST_CASE("Normal measurements are worth the integral over their mean of the best payoff") {
  const auto net_gain = [](double n) {
    const double spread = std::sqrt(64 + (400 / n));
    double worth = -6;
    for (int i = -4000; i <= 4000; ++i) {
      const double z = i / 500.0;
      const double posterior = ((12.0 / 64) + (n * (12 + (spread * z)) / 400)) / ((1.0 / 64) + (n / 400));
      worth += std::max({(3 * posterior) - 30, 0.0, -posterior - 5}) * std::exp(-z * z / 2) /
               std::sqrt(2 * std::numbers::pi) / 500;
    }
    return worth - 0.5 - (0.02 * n);
  };
  const StudyResult study = study_of("3 * (m - 10)");
  CHECK(study.net_gain == doctest::Approx(net_gain(study.best_size)).epsilon(1e-6));
  CHECK(net_gain(study.best_size) > net_gain(study.best_size - 1));
  CHECK(net_gain(study.best_size) > net_gain(study.best_size + 1));
  CHECK(study.evpi == doctest::Approx(net_gain(1e12) + 0.5 + 2e10).epsilon(1e-5));
}

TEST_CASE("Measurements are not valued where a payoff bends") {
  for (const char* payoff : {"m * m", "min(m, 0)", "10 / (m + 100)"})
    CHECK(study_of(payoff).why_not.value_or(Message()).id == Msg::study_needs_linear);
}

}  // namespace

}  // namespace forkwise

#include "core/analysis/thresholds.hpp"

#include <numbers>
#include "tests/core/support.hpp"

namespace forkwise {
namespace {

/// Along the workbook's first variable.
std::vector<Threshold> thresholds_of(const Workbook& workbook, double low, double high) {
  const Result result = sound_result(workbook);
  ThresholdSearch search(result.plan(), result.slots(), 0, low, high);
  for (int steps = 0; steps < 10'000 && !search.is_done(); ++steps) search.step();
  REQUIRE(search.is_done());
  return search.thresholds();
}

std::vector<Threshold> thresholds_among(const std::vector<std::string>& payoffs, double low, double high) {
  std::string outline = "Start";
  for (const std::string& payoff : payoffs) outline += "\n Option | payoff: " + payoff;
  return thresholds_of(book_of(tree_of(outline), {{"x", "0.5"}}), low, high);
}

void check(const std::vector<Threshold>& found, const std::vector<Threshold>& expected) {
  REQUIRE(found.size() == expected.size());
  for (std::size_t i = 0; i < found.size(); ++i) {
    CHECK(found[i].at == near(expected[i].at));
    CHECK(found[i].decision == expected[i].decision);
    CHECK(found[i].below == expected[i].below);
    CHECK(found[i].above == expected[i].above);
  }
}

TEST_CASE("A sweep reaches derived variables") {
  const Tree tree = tree_of(
      "Start\n Gamble\n  Win | probability: q | payoff: 100\n  Lose | probability: #\n Sure | payoff: 40");
  const Workbook workbook = book_of(tree, {{"p", "0.5"}, {"q", "1 - p"}});
  Solver solver;
  for (const double p : {0.2, 0.5, 0.8}) {
    const Workbook moved = forkwise::apply(workbook, SetText{{Field::variable_value, 1}, format_exact(p)});
    const auto result = solver.solve(moved, moved.models[0]);
    CHECK(std::get<SolvedTree>(result->solved).solution.steps[1].whole_path() == near(100 * (1 - p)));
  }
  check(thresholds_of(workbook, 0, 1), {{0.6, 0, 0, 1}});
  // Beyond 0 and 1 the model is invalid, which is no change of mind.
  check(thresholds_of(workbook, -1, 2), {{0.6, 0, 0, 1}});
}

TEST_CASE("Thresholds match their closed forms") {
  check(thresholds_among({"x ^ 2", "2"}, -3, 3),
        {{-std::numbers::sqrt2, 0, 0, 1}, {std::numbers::sqrt2, 0, 1, 0}});
  check(thresholds_among({"if(x > 0.3, 2, 0)", "1"}, 0, 1), {{0.3, 0, 1, 0}});
  check(thresholds_among({"1 - x", "0.5001", "x"}, 0, 1.1), {{0.4999, 0, 0, 1}, {0.5001, 0, 1, 2}});
  check(thresholds_among({"1 - x", "0.5", "x"}, 0, 1.1), {{0.5, 0, 0, 2}});
}

TEST_CASE("A threshold at zero is exactly zero") {
  CHECK(thresholds_among({"x", "0"}, -1, 2.3).at(0).at == 0);
}

TEST_CASE("A tie is no threshold") {
  CHECK(thresholds_among({"x * 0.1 * 3", "0.3 * x"}, 0, 7).empty());
  CHECK(thresholds_among({"max(x, 0.5)", "0.5"}, 0, 1).empty());
  CHECK(thresholds_among({"-(x - 0.5) ^ 2", "0"}, 0, 1).empty());
  CHECK(thresholds_among({"x", "1"}, 0, 1).empty());
}

TEST_CASE("A table has thresholds for what to do and for what to buy") {
  const Workbook workbook = book(R"({"kind": "table", "goal": "minimize",
    "states": [{"name": "Rain", "probability": "p"}, {"name": "Dry", "probability": "#"}],
    "actions": [{"name": "Risk it", "payoffs": [100, 0]}, {"name": "Cover", "payoffs": [30, 30]}],
    "experiments": [{"name": "Oracle", "cost": 7, "outcomes": ["Rain", "Dry"], "likelihood": [[1, 0], [0, 1]]}]})",
                                 R"({"name": "p", "value": 0.5})");
  // The costs are 100 p, 30, and 30 p + 7 with the oracle.
  check(thresholds_of(workbook, 0, 1), {{0.1, 1, 0, 1}, {0.3, 0, 0, 1}, {23.0 / 30, 1, 1, 0}});
}

}  // namespace
}  // namespace forkwise

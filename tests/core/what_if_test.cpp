#include <numbers>

#include "core/analysis/scenarios.hpp"
#include "core/analysis/sweep.hpp"
#include "core/analysis/two_way.hpp"
#include "tests/core/support.hpp"

namespace forkwise {
namespace {

Swept swept_along(const Subject& subject, const VariedInput& input) {
  Sweep sweep(subject, input);
  for (int steps = 0; steps < 10'000 && !sweep.is_done(); ++steps) sweep.step();
  REQUIRE(sweep.is_done());
  return sweep.swept();
}

/// Along the workbook's first variable.
std::vector<Threshold> thresholds_of(const Workbook& workbook, double low, double high) {
  return swept_along(subject_of(workbook), {.low = low, .high = high}).thresholds;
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
  check(thresholds_of(workbook, 0, 1), {{0.1, 0, 0, 1}, {0.3, 1, 0, 1}, {23.0 / 30, 0, 1, 0}});
}

TEST_CASE("A window of half a percent is found wherever it lies") {
  Random random(5);
  for (int round = 0; round < 30; ++round) {
    const double middle = random.whole(100, 9900) / 10'000;
    const auto found = thresholds_among({"0", "0.0025^2 - (x - " + format_exact(middle) + ")^2"}, 0, 1);
    check(found, {{middle - 0.0025, 0, 0, 1}, {middle + 0.0025, 0, 1, 0}});
  }
}

TEST_CASE("Large payoffs do not blur a threshold") {
  CHECK(thresholds_among({"1000000 + x", "1000000.3"}, 0, 1).at(0).at ==
        doctest::Approx(0.3).epsilon(1e-9).scale(0));
}

TEST_CASE("A later choice has a threshold only while the best policy leads to it") {
  const std::string wait = "\n Wait\n  Expand | payoff: x\n  Hold | payoff: 10";
  check(thresholds_of(book_of(tree_of("Start\n Sell | payoff: 5" + wait), {{"x", "0"}}), 0, 30),
        {{10, 1, 1, 0}});
  check(thresholds_of(book_of(tree_of("Start\n Sell | payoff: 15" + wait), {{"x", "0"}}), 0, 30),
        {{15, 0, 0, 1}});
}

TEST_CASE("The first choice's thresholds are where the best of all policies changes its first step") {
  Random random(11);
  int seen = 0;
  for (int round = 0; round < 40; ++round) {
    Tree tree = random_tree(random, 3);
    if (tree[tree.root].type != NodeType::decision) continue;
    for (const Id id : tree.subtree(tree.root)) {
      if (random.one_in(2))
        tree.change_node(id, [&](Node& node) {
          node.payoff = Cell::typed(format_exact(random.whole(-90, 90) / 7) + " * x");
        });
    }
    const auto best_of_branch = [&](Index option, double x) {
      const auto value_of = [x](const Cell& cell) {
        return cell.formula() != nullptr ? std::stod(cell.text()) * x : plain_number(cell);
      };
      double best = -1e300;
      for (const Lottery& lottery : every_policy(tree, tree[tree.root].children[option], value_of)) {
        double mean = 0;
        for (const auto& [total, chance] : lottery) mean += total * chance;
        best = std::max(best, mean);
      }
      return best;
    };
    const Subject subject = subject_of(book_of(tree, {{"x", "0"}}));
    std::vector<Threshold> found = swept_along(subject, {.low = -5, .high = 5}).thresholds;
    std::erase_if(found, [&](const Threshold& each) {
      return subject.choices->decisions[each.decision].kind == Decision::Kind::later;
    });
    for (const Threshold& each : found)
      CHECK(best_of_branch(each.below, each.at) == near(best_of_branch(each.above, each.at)));
    for (int i = 0; i < 20 && !found.empty(); ++i) {
      const double x = random.whole(-4999, 4999) / 1000;
      const auto next = std::ranges::lower_bound(found, x, {}, &Threshold::at);
      const double claimed = best_of_branch(next == found.end() ? found.back().above : next->below, x);
      for (Index option = 0; option < tree[tree.root].children.size(); ++option)
        CHECK(claimed >= best_of_branch(option, x) - 1e-9);
    }
    seen += static_cast<int>(found.size());
  }
  CHECK(seen > 10);
}

TEST_CASE("A typed probability is varied with the others making room in proportion") {
  const Subject subject =
      subject_of(book_of(tree_of("Toss\n A | probability: 0.5 | payoff: 100\n B | probability: 0.3 | payoff: "
                                 "10\n C | probability: 0.2")));
  const Swept swept = swept_along(subject, number_inputs(*subject.result, 0.2).at(0));
  CHECK(swept.values.front() == near((0.4 * 100) + (0.6 * 0.6 * 10)));
  CHECK(swept.values.back() == near((0.6 * 100) + (0.4 * 0.6 * 10)));
}

TEST_CASE("A range is the typed one, else the distribution's, else a share of the value") {
  const Workbook workbook = book(
      R"({"kind": "tree", "root": {"payoff": "a + b + c + p + d"}})",
      R"json({"name": "a", "value": 5, "low": 1, "high": 7, "distribution": "normal(5, 9)"}, {"name": "b", "value": 5, "distribution": "uniform(0, 10)"},
         {"name": "c", "value": -50}, {"name": "p", "value": 0.9}, {"name": "d", "value": "2 * a"})json");
  const std::vector<VariedInput> inputs =
      variable_inputs(sound_result(workbook), uncertainty_of(workbook), 0.2);
  const std::vector<std::pair<double, double>> expected{{1, 7}, {0.5, 9.5}, {-60, -40}, {0.72, 1}};
  REQUIRE(inputs.size() == expected.size());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    CHECK(inputs[i].low == near(expected[i].first));
    CHECK(inputs[i].high == near(expected[i].second));
  }
}

TEST_CASE("A map names the best option in each square, and none where the model is invalid") {
  const Workbook workbook = book_of(
      tree_of(
          "Start\n Bet\n  Win | probability: p | payoff: 100\n  Lose | probability: #\n Sure | payoff: s"),
      {{"p", "0.5"}, {"s", "1"}});
  TwoWay work(subject_of(workbook), {.slot = 0, .low = 0, .high = 1.25}, {.slot = 1, .low = 0, .high = 97});
  work.finish();
  int wrong = 0;
  for (std::size_t square = 0; square < work.map.best.size(); ++square) {
    const double p = 1.25 * (static_cast<double>(square % 200) + 0.5) / 200;
    const double sure = 97 * (std::floor(static_cast<double>(square) / 200) + 0.5) / 200;
    wrong +=
        static_cast<int>(work.map.best[square] != (p > 1 ? none : static_cast<Index>(sure > 100 * p + 1e-9)));
  }
  CHECK(work.map.best.size() == 40'000);
  CHECK(wrong == 0);
}

TEST_CASE("A scenario keeps the values that it was saved with, and follows its variables") {
  Workbook workbook =
      book_of(tree_of("Start\n A | payoff: a\n B | payoff: 1 / b"), {{"a", "3"}, {"b", "0.5"}});
  for (const Edit& edit : std::initializer_list<Edit>{
           Insert{{Field::scenario_name}, "Then"}, SetText{{Field::variable_value, 1}, "1"},
           Insert{{.field = Field::scenario_name, .row = 1}, "Broken"},
           SetText{{Field::scenario_value, 2, 0, 1}, "0"}, SetText{{Field::variable_name, 1}, "renamed"}}) {
    workbook = forkwise::apply(workbook, edit);
  }
  Comparison comparison(workbook, workbook.models[0].id);
  comparison.finish();
  CHECK(comparison.standings.at(0)->options == std::vector<double>{3, 2});
  CHECK(comparison.standings.at(1).error().cause.id == Msg::division_by_zero);
  CHECK(standing_of(subject_of(workbook)).best == std::vector<std::size_t>{1});
  CHECK(forkwise::apply(workbook, Remove{{Field::variable_name, 1}}).scenarios->at(0).values.size() == 1);
}

TEST_CASE("A variable that is removed leaves its value in the cells that used it") {
  Workbook workbook = book_of(tree_of("Start\n A | payoff: a\n B | payoff: a^2\n C | payoff: max(b,1)"),
                              {{"a", "-3"}, {"b", "5"}});
  for (const Id id : {1U, 2U}) workbook = forkwise::apply(workbook, Remove{{Field::variable_name, id}});
  CHECK(workbook.variables->empty());
  CHECK(standing_of(subject_of(workbook)).options == std::vector<double>{-3, 9, 5});
}

}  // namespace
}  // namespace forkwise

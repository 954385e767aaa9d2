#include "core/analysis/frontier.hpp"
#include "core/convert/table_to_tree.hpp"
#include "tests/core/support.hpp"

namespace forkwise {
namespace {

using Status = Strategy::Status;

TEST_CASE("Extended dominance is found through a run of options") {
  std::vector<Strategy> all{{0, 0}, {30, 1}, {70, 2}, {120, 3}, {125, 5}, {130, 4}};
  find_frontier(all);
  const std::array expected{Status::frontier, Status::extended, Status::extended,
                            Status::extended, Status::frontier, Status::dominated};
  CHECK(std::ranges::equal(all, expected, {}, &Strategy::status));
  CHECK(all[4].icer == 25);
  CHECK(all[4].against == 0);
}

TEST_CASE("An option is on the frontier when neither another nor a mix of two beats it") {
  Random random(4);
  for (int round = 0; round < 300; ++round) {
    std::vector<Strategy> all(2 + random.below(6));
    for (Strategy& each : all) each = {random.whole(0, 6), random.whole(0, 6)};
    find_frontier(all);
    for (const Strategy& own : all) {
      Status expected = Status::frontier;
      for (const Strategy& a : all) {
        for (const Strategy& b : all) {
          const bool is_between = a.effect < own.effect && own.effect < b.effect;
          if (is_between &&
              (own.cost - a.cost) * (b.effect - a.effect) > (b.cost - a.cost) * (own.effect - a.effect))
            expected = Status::extended;
        }
      }
      const auto beats = [&](const Strategy& a) {
        return a.cost <= own.cost && a.effect >= own.effect && (a.cost < own.cost || a.effect > own.effect);
      };
      CHECK(own.status == (std::ranges::any_of(all, beats) ? Status::dominated : expected));
    }
  }
}

TEST_CASE("Costs and effects follow the later choices that are best at the willingness to pay") {
  const auto strategies = [](double price) {
    const Workbook workbook =
        book(R"({"kind": "table", "goal": "minimize", "willingness_to_pay": )" + format_exact(price) + R"(,
      "states": [{"name": "Ill", "probability": 0.2}, {"name": "Well", "probability": "#"}],
      "actions": [{"name": "Wait", "payoffs": [0, 0], "effects": [5, 10]}, {"name": "Treat", "payoffs": [100, 100], "effects": [9, 10]}],
      "experiments": [{"name": "Test", "cost": 4, "outcomes": ["+", "-"], "likelihood": [[1, 0], [0.25, 0.75]]}]})");
    const Subject table = subject_of(workbook);
    const Subject tree = subject_of(book_of(must(to_tree(*workbook.models[0].as<Table>(), {}))));
    return std::array{frontier_of(*table.choices, table.slots()).strategies.at(2),
                      frontier_of(*tree.choices, tree.slots()).strategies.at(1)};
  };
  // After a positive test, which comes 0.4 of the time, treating gains 2 for 100.
  for (const Strategy& tested : strategies(60)) {
    CHECK(tested.cost == near(4 + 40));
    CHECK(tested.effect == near(9.8));
  }
  for (const Strategy& tested : strategies(40)) {
    CHECK(tested.cost == near(4));
    CHECK(tested.effect == near(9));
  }
}

TEST_CASE("Effects are discounted as payoffs are, and need a willingness to pay") {
  const std::string root =
      R"("discount_rate": 0.25, "root": {"type": "decision", "children": [{"payoff": -10, "effect": 5, "duration": 1}]}})";
  CHECK(tree_solution(book(R"({"kind": "tree", "willingness_to_pay": 3, )" + root)).value() ==
        near((15 - 10) / 1.25));
  CHECK(fault_of(book(R"({"kind": "tree", )" + root)) == Msg::cell_missing);
}

}  // namespace

}  // namespace forkwise

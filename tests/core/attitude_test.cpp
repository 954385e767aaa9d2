#include "core/analysis/premium.hpp"
#include "core/convert/table_to_tree.hpp"
#include "tests/core/support.hpp"

namespace forkwise {
namespace {

double solved_for(const std::function<double(double)>& rising, double low, double high) {
  for (int step = 0; step < 200; ++step) (rising((low + high) / 2) > 0 ? high : low) = (low + high) / 2;
  return low;
}

Workbook investment(const std::string& attitude) {
  return book(R"({"kind": "table", )" + attitude +
              R"(, "states": [{"name": "Up", "probability": 0.7}, {"name": "Down", "probability": 0.3}],
    "actions": [{"name": "Add", "payoffs": [60, -80]}, {"name": "Keep", "payoffs": [30, -40]}, {"name": "Leave", "payoffs": [0, 0]}],
    "experiments": [{"name": "Adviser", "cost": 5, "outcomes": ["Yes", "No"], "likelihood": [[0.9, 0.1], [0.2, 0.8]]}]})");
}

TEST_CASE("A tree's certainty equivalent is that of the best of all its policies") {
  Random random(21);
  for (int round = 0; round < 60; ++round) {
    Tree tree = random_tree(random, 3);
    const int kind = round % 3;
    tree.objective.goal = random.one_in(2) ? Goal::minimize : Goal::maximize;
    if (kind == 2) tree.objective.utility = "sqrt(x + 500)";
    if (kind < 2) tree.objective.risk_tolerance = kind == 0 ? 15.0 : -40.0;
    const double sign = sign_of(tree.objective.goal);
    const auto utility = [&](double gain) {
      return std::array{-std::exp(-gain / 15), std::exp(gain / 40), std::sqrt(gain + 500)}.at(kind);
    };
    double best = -1e300;
    for (const Lottery& lottery : every_policy(tree, tree.root, plain_number)) {
      double mean = 0;
      for (const auto& [total, chance] : lottery) mean += chance * utility(sign * total);
      best = std::max(best, mean);
    }
    CHECK(tree_solution(book_of(tree)).value() ==
          near(sign * solved_for([&](double gain) { return utility(gain) - best; }, -499, 499)));
  }
}

TEST_CASE("Exponential utility is stable for huge payoffs and huge tolerances") {
  const auto equivalent = [](const std::string& first, const std::string& second, double tolerance) {
    Tree tree = tree_of("Toss\n A | probability: " + first + "\n B | probability: # | payoff: " + second);
    tree.objective.risk_tolerance = tolerance;
    return tree_solution(book_of(tree)).value();
  };
  CHECK(equivalent("0.5 | payoff: -1e9", "1e9", 100) ==
        doctest::Approx(-1e9 + (100 * std::log(2))).epsilon(1e-15));
  CHECK(equivalent("1e-30 | payoff: -1e6", "0", 100) ==
        doctest::Approx(-1e6 + (3000 * std::log(10))).epsilon(1e-14));
  CHECK(equivalent("0 | payoff: -1e9", "7", 100) == 7);
  // The premium tends to the variance over twice the tolerance.
  CHECK(equivalent("0.5 | payoff: -1000", "1000", 1e12) == doctest::Approx(-5e-7).epsilon(1e-5).scale(0));
}

TEST_CASE("Information is worth the fee that leaves the chooser indifferent") {
  const auto utility = [](double x) { return x > -100 ? std::log(x + 100) : -1e9; };
  const auto best = [&](double up, double down, double fee) {
    const auto of = [&](double gain, double loss) {
      return (up * utility(gain - fee)) + (down * utility(loss - fee));
    };
    return std::max({of(60, -80), of(30, -40), of(0, 0)});
  };
  const double blind = best(0.7, 0.3, 0);
  const Workbook workbook = investment(R"json("utility": "ln(x + 100)")json");
  const TableSolution table = table_solution(workbook);
  const double evpi =
      solved_for([&](double fee) { return blind - best(0.7, 0, fee) - best(0, 0.3, fee); }, 0, 90);
  CHECK(table.evpi == near(evpi));
  CHECK(table.experiments[0].evsi.value() ==
        near(solved_for([&](double fee) { return blind - best(0.63, 0.06, fee) - best(0.07, 0.24, fee); }, 0,
                        90)));
  const double advised = std::exp(best(0.63, 0.06, 5) + best(0.07, 0.24, 5)) - 100;
  CHECK(table.experiments[0].value == near(advised));

  Table plain = *workbook.models[0].as<Table>();
  CHECK(tree_solution(book_of(must(to_tree(plain, {})))).value() == near(advised));
  plain.experiments.clear();
  CHECK(tree_solution(book_of(must(to_tree(plain, {})))).information.at(0).evpi == near(evpi));
}

TEST_CASE("The risk premium is the expected value less the certainty equivalent") {
  const Subject subject = subject_of(investment(R"("risk_tolerance": 100)"));
  const Premium keep = premiums_of(*subject.choices, subject.slots()).at(1);
  CHECK(keep.expected == near(9));
  CHECK(keep.premium == near(9 + (100 * std::log((0.7 * std::exp(-0.3)) + (0.3 * std::exp(0.4))))));
}

TEST_CASE("A risk attitude that cannot serve is a problem") {
  CHECK(fault_of(investment(R"json("utility": "ln(x)")json")) == Msg::utility_undefined);
  CHECK(fault_of(investment(R"("utility": "x^2")")) == Msg::utility_not_rising);
  CHECK(fault_of(investment(R"("utility": "5")")) == Msg::utility_not_rising);
  CHECK(fault_of(investment(R"("utility": "x + wealth")")) == Msg::unknown_name);
  CHECK(fault_of(investment(R"("risk_tolerance": 0)")) == Msg::must_not_be_zero);
  CHECK(fault_of(investment(R"("risk_tolerance": 5, "utility": "x")")) == Msg::attitudes_clash);
  CHECK(std::isnan(std::get<SolvedTable>(result_of(investment(R"("utility": "x^2")")).solved)
                       .solution.uninformed.value()));
}

TEST_CASE("A utility follows a renamed variable, but never one named x") {
  const Workbook workbook =
      book(R"json({"kind": "tree", "utility": "ln(x + w)", "root": {}})json", R"({"name": "w", "value": 5})");
  const auto utility_after = [&](const std::string& name) {
    return forkwise::apply(workbook, SetText{{Field::variable_name, 1}, name}).models[0].objective()->utility;
  };
  CHECK(utility_after("wealth") == "ln(x + wealth)");
  CHECK(utility_after("x") == "ln(x + w)");
}

TEST_CASE("The worst-case and best-case rules take a chance node's extreme, under either goal") {
  Tree tree = tree_of(
      "Start\n Bold | payoff: 1\n  Win | probability: 0.99 | payoff: 50\n  Lose | probability: # | payoff: "
      "-20\n Safe\n  A | probability: 0.5 | payoff: 5\n  B | probability: # | payoff: 8");
  for (const auto& [goal, rule, value] : {std::tuple(Goal::maximize, ChanceRule::worst_case, 5),
                                          {Goal::maximize, ChanceRule::best_case, 51},
                                          {Goal::minimize, ChanceRule::worst_case, 8},
                                          {Goal::minimize, ChanceRule::best_case, -19}}) {
    tree.objective = {.goal = goal, .rule = rule};
    CHECK(tree_solution(book_of(tree)).value() == value);
  }
}

TEST_CASE("The interview's tolerance makes its gamble worth the sure amount") {
  for (const double sure : {-45.0, 0.0, 24.9, 60.0}) {
    const double tolerance = tolerance_for(-50, 100, sure);
    CHECK(-tolerance * std::log((std::exp(50 / tolerance) + std::exp(-100 / tolerance)) / 2) ==
          doctest::Approx(sure).epsilon(1e-8));
  }
  CHECK(std::isnan(tolerance_for(-50, 100, 25)));
}

TEST_CASE("Dominance agrees with every step utility, and every utility with one kink") {
  Random random(8);
  std::array<int, 3> seen{};
  for (int round = 0; round < 400; ++round) {
    const double sign = random.one_in(2) ? 1 : -1;
    std::array<Profile, 2> pair;
    for (Profile& profile : pair) {
      for (double payoff = 0; const double share : random.shares(4)) profile.push_back({payoff++, share});
    }
    const auto is_never_behind = [&](const auto& utility) {
      double most = 0;
      for (int level = -4; level <= 4; ++level) {
        double lead = 0;
        for (std::size_t i = 0; i < 4; ++i)
          lead +=
              (pair[0][i].probability - pair[1][i].probability) * utility(sign * pair[0][i].payoff, level);
        if (lead < -1e-12) return false;
        most = std::max(most, lead);
      }
      return most > 1e-12;
    };
    Dominance expected = Dominance::neither;
    if (is_never_behind([](double gain, double level) { return std::min(gain, level); }))
      expected = Dominance::second_order;
    if (is_never_behind([](double gain, double level) { return static_cast<double>(gain >= level); }))
      expected = Dominance::first_order;
    CHECK(dominance(pair[0], pair[1], sign) == expected);
    ++seen.at(static_cast<std::size_t>(expected));
  }
  CHECK(std::ranges::min(seen) > 10);
}

}  // namespace

}  // namespace forkwise

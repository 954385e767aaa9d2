#include "core/convert/table_to_tree.hpp"
#include "tests/core/support.hpp"

namespace forkwise {
namespace {

// Raiffa, Decision Analysis (1968): the oil wildcatter and his seismic soundings, in thousands.
Workbook wildcatter() {
  return book(R"({"kind": "table",
    "states": [{"name": "Dry", "probability": 0.5}, {"name": "Wet", "probability": 0.3}, {"name": "Soaking", "probability": "#"}],
    "actions": [{"name": "Drill", "payoffs": [-70, 50, 200]}, {"name": "Walk", "payoffs": [0, 0, 0]}],
    "experiments": [{"name": "Seismic", "cost": 10, "outcomes": ["None", "Open", "Closed"],
                     "likelihood": [[0.6, 0.3, 0.1], [0.3, 0.4, 0.3], [0.1, 0.4, 0.5]]}]})");
}

Table table_of(const std::vector<std::string>& prior, const std::vector<std::vector<Cell>>& payoffs) {
  Table table;
  for (const std::string& share : prior) table.states.push_back({"", Cell::typed(share)});
  for (const auto& row : payoffs) table.actions.emplace_back(Action{"", row});
  return table;
}

TEST_CASE("Raiffa's wildcatter should take soundings, and drill unless they show no structure") {
  const TableSolution table = table_solution(wildcatter());
  CHECK(table.uninformed.value() == near(-35 + 15 + 40));
  CHECK(table.regret[0][0] == 70);
  CHECK(table.regret[1][2] == 200);
  CHECK(table.uninformed.risk[1].value() == near(15 + 40));
  CHECK(table.evpi == near(0.5 * 70));
  const ExperimentSolution& seismic = table.experiments.at(0);
  CHECK(seismic.outcomes[0].probability == near(0.41));
  CHECK(seismic.outcomes[2].posterior[2] == near(0.1 / 0.24));
  CHECK(seismic.outcomes[0].choice.best == Best{1});
  CHECK(seismic.outcomes[1].choice.best == Best{0});
  // Drilling brings -10.5 + 6 + 16 on an open structure and -3.5 + 4.5 + 20 on a closed one.
  CHECK(seismic.evsi.value() == near(11.5 + 21 - 20));
  CHECK(seismic.value == near(22.5));
  CHECK(table.best_experiment() == 0);
}

TEST_CASE("The criteria for ignorance mirror each other under the two goals") {
  for (const Goal goal : {Goal::maximize, Goal::minimize}) {
    const double sign = sign_of(goal);
    Table table = table_of({"", ""}, {{sign * 200, sign * -180}, {sign * 100, sign * -20}, {0.0, 0.0}});
    table.objective.goal = goal;
    table.optimism = 0.8;
    const auto criteria = table_solution(book_of(table)).criteria;
    // Maximin, maximax, minimax regret (180, 100, 200), Laplace (10, 40, 0), Hurwicz (124, 76, 0).
    const std::array<std::size_t, 5> best{2, 0, 1, 1, 0};
    const std::array scores{0.0, sign * 200, 100.0, sign * 40, sign * 124};
    for (std::size_t c = 0; c < criterion_count; ++c) {
      CHECK(criteria[c].best == Best{best[c]});
      CHECK(criteria[c].scores[best[c]].value() == near(scores[c]));
    }
  }
}

TEST_CASE("Actions that differ only by rounding tie, and those that differ slightly do not") {
  const Table table =
      table_of({"0.1", "0.2", "0.7"}, {{1.0, 1.0, 0.0}, {0.3, 0.3, 0.3}, {0.3, 0.3, 0.2999999999}});
  CHECK(table_solution(book_of(table)).uninformed.best == Best{0, 1});
}

TEST_CASE("Information that only breaks even is not bought") {
  const Workbook workbook = forkwise::apply(wildcatter(), SetText{{Field::experiment_cost, 1}, "12.5"});
  CHECK(table_solution(workbook).purchase == Best{0, 1});
  CHECK(table_solution(workbook).best_experiment() == none);
}

TEST_CASE("Rounding error is not taken for a mistake") {
  const auto last_of = [](const std::vector<std::string>& prior) {
    return table_solution(book_of(table_of(prior, {{1.0, 2.0, 3.0}}))).numbers.prior[2];
  };
  CHECK(last_of({"0.7", "0.2", "0.1"}) == 0.1);
  CHECK(last_of({"0.8", "0.2", "#"}) == 0);
  CHECK(last_of({"0.2", "#", "#"}) == 0.4);
  CHECK(last_of({"0.9999", "0.0001", "1 - 0.9999 - 0.0001"}) == 0);
}

TEST_CASE("Probabilities that do not add up are refused with their sum, and give no answer") {
  const Result result = result_of(book_of(table_of({"0.3333", "0.3333", "0.3333"}, {{1.0, 2.0, 3.0}})));
  REQUIRE(result.problems.size() == 1);
  CHECK(Words{}(result.problems[0].cause).contains("0.9999, not 1"));
  CHECK(std::get<SolvedTable>(result.solved).solution.uninformed.best.empty());
}

struct Game {
  Table table;
  std::vector<double> prior;
  std::vector<std::vector<std::vector<double>>> likelihoods;  // [experiment][state][outcome]
};

Game random_game(Random& random) {
  Game game{.prior = random.shares(1 + random.below(4))};
  Table& table = game.table;
  table.objective.goal = random.one_in(2) ? Goal::maximize : Goal::minimize;
  for (const double share : game.prior) table.states.push_back({"", share});
  table.states.back().probability = Cell::rest();
  for (Index a = 1 + random.below(3); a > 0; --a) {
    Action action;
    for (std::size_t s = 0; s < game.prior.size(); ++s) action.payoffs.emplace_back(random.whole(-9, 9));
    table.actions.emplace_back(action);
  }
  for (const bool counts : {false, true}) {
    Experiment experiment{.name = counts ? "Record" : "Test",
                          .cost = random.whole(0, 3) / 8,
                          .outcomes = std::vector<std::string>(1 + random.below(3)),
                          .form = counts ? ExperimentForm::counts : ExperimentForm::likelihoods};
    auto& rows = game.likelihoods.emplace_back();
    for (std::size_t s = 0; s < game.prior.size(); ++s) {
      const double total = counts ? random.whole(2, 50) : 1;
      auto& cells = experiment.likelihood.emplace_back();
      for (const double share : rows.emplace_back(random.shares(experiment.outcomes.size())))
        cells.emplace_back(share * total);
      if (!counts) cells.front() = Cell::rest();
    }
    table.experiments.emplace_back(experiment);
  }
  return game;
}

/// The largest expected gain of any mapping from outcomes to actions, by trying each.
double gain_of_best_rule(const Game& game, const std::vector<std::vector<double>>& likelihood) {
  const auto& actions = game.table.actions;
  double best = -1e9;
  for (std::size_t rule = 0; rule < std::pow(actions.size(), likelihood[0].size()); ++rule) {
    double total = 0;
    for (std::size_t o = 0, digits = rule; o < likelihood[0].size(); ++o, digits /= actions.size()) {
      for (std::size_t s = 0; s < game.prior.size(); ++s)
        total += game.prior[s] * likelihood[s][o] * *actions[digits % actions.size()]->payoffs[s].number();
    }
    best = std::max(best, sign_of(game.table.objective.goal) * total);
  }
  return best;
}

TEST_CASE("A table and its tree agree with trying every decision rule") {
  Random random(4);
  for (int trial = 0; trial < 100; ++trial) {
    CAPTURE(trial);
    const Game game = random_game(random);
    const double sign = sign_of(game.table.objective.goal);
    const std::size_t states = game.prior.size();
    std::vector clairvoyant(states, std::vector<double>(states));
    for (std::size_t s = 0; s < states; ++s) clairvoyant[s][s] = 1;
    const double blind = gain_of_best_rule(game, std::vector(states, std::vector{1.0}));
    const double perfect = gain_of_best_rule(game, clairvoyant);

    const TableSolution table = table_solution(book_of(game.table));
    CHECK(table.uninformed.value() == near(sign * blind));
    CHECK(table.evpi == near(perfect - blind));
    double best = blind;
    for (std::size_t e = 0; e < 2; ++e) {
      const double informed = gain_of_best_rule(game, game.likelihoods[e]);
      const double net = informed - *game.table.experiments[e]->cost.number();
      best = std::max(best, net);
      CHECK(table.experiments[e].evsi.value() == near(informed - blind));
      CHECK(table.experiments[e].value == near(sign * net));
      double least_risk = 1e9;
      for (const DecisionRule& rule : table.experiments[e].rules)
        least_risk = std::min(least_risk, rule.bayes_risk.value());
      CHECK(least_risk == near(perfect - informed));
    }

    const TreeSolution tree = tree_solution(book_of(must(to_tree(game.table, {}))));
    CHECK(tree.value() == near(sign * best));
    CHECK(tree.information.at(0).evpi == near(perfect - best));
  }
}

TEST_CASE("A tree made from a table follows its variables") {
  Table table = table_of({"p", "#"}, {{100.0, -100.0}, {0.0, 0.0}});
  table.experiments.emplace_back(Experiment{"Test",
                                            Cell::typed("fee + 1"),
                                            {"Good", "Bad", "Never"},
                                            {{9.0, 1.0, 0.0}, {2.0, 8.0, 0.0}},
                                            ExperimentForm::counts});
  const Tree tree = must(to_tree(table, {}));
  for (const double p : {0.0, 0.3, 0.5, 0.95, 1.0}) {
    const double tested = (90 * p) - (20 * (1 - p)) - 5;
    CHECK(tree_solution(book_of(tree, {{"p", format_exact(p)}, {"fee", "4"}})).value() ==
          near(std::max({0.0, (200 * p) - 100, tested})));
  }
}

TEST_CASE("A rest of nothing is still nothing in the tree") {
  Table table = table_of({"0.9999", "0.0001", "#"}, {{1.0, 2.0, 3.0}});
  table.experiments.emplace_back(
      Experiment{"Test", 0.0, {"A", "B"}, {{1.0, 0.0}, {0.99999, 0.00001}, {0.0, 1.0}}});
  CHECK(tree_solution(book_of(must(to_tree(table, {})))).value() == near(1.0001));
}

TEST_CASE("A table with a blank makes no tree") {
  CHECK(refusal(to_tree(table_of({"0.5", "#"}, {{1.0, Cell()}}), {})) == Msg::convert_incomplete);
}

}  // namespace
}  // namespace forkwise

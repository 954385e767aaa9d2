#include <ranges>
#include "core/analysis/sweep.hpp"
#include "core/report/render.hpp"
#include "core/report/reports.hpp"
#include "core/workbook/link_offers.hpp"
#include "tests/core/simulation_support.hpp"

namespace forkwise {
namespace {

constexpr std::string_view linked_alarm = R"({"kind": "network", "name": "Net", "nodes": [
    {"name": "Fire", "states": ["yes", "no"], "table": [["p", "#"]]},
    {"name": "Smoke", "states": ["yes", "no"], "parents": ["Fire"], "table": [[0.9, 0.1], [0.2, 0.8]], "observed": "no"},
    {"name": "Echo", "states": ["yes", "no"], "parents": ["Smoke"], "table": [[1, 0], [0, 1]]}]})";
constexpr std::string_view linked_cohort =
    R"({"kind": "markov", "name": "Cohort", "cycles": 2, "correction": "end",
    "willingness_to_pay": 10, "strategies": [{"name": "A"}, {"name": "B", "cost": 3}],
    "parameters": [{"name": "dies", "values": ["p", "p / 2"]}],
    "states": [{"name": "Alive", "cost": 2, "effect": 1, "transitions": [null, "dies"]}, {"name": "Dead"}]})";

/// A tree whose one end pays the formula, then the other models. Its first variable is p, at 0.2.
Workbook paying(const std::string& formula) {
  Workbook workbook = book(R"({"kind": "tree", "name": "Top", "root": {"name": "End"}}, )" +
                               std::string(linked_alarm) + ", " + std::string(linked_cohort),
                           R"({"name": "p", "value": 0.2}, {"name": "other", "value": 1})");
  return forkwise::apply(workbook, SetText{{Field::node_payoff, workbook.models[0].id}, formula});
}

double paid_by(const Workbook& workbook) { return tree_solution(workbook).value(); }

Workbook with_models(Workbook workbook, const std::vector<std::pair<std::string, Tree>>& trees) {
  for (const auto& [name, tree] : trees)
    workbook = forkwise::apply(workbook, AddModel{name, Shared<Tree>(tree)});
  return workbook;
}

TEST_CASE("A link gives a posterior under its own evidence alone") {
  CHECK(paid_by(paying(R"(result("Net", "Fire = yes"))")) == near(0.2));
  CHECK(paid_by(paying(R"(result("Net", "Fire = yes", "Smoke = yes"))")) == near(0.18 / 0.34));
  CHECK(paid_by(paying("=RESULT(“net”; “fire=NO”; “smoke = yes”) * 34")) == near(16));
  CHECK(paid_by(paying(R"(result("Net", "Smoke = yes", "Smoke = yes"))")) == near(1));
  CHECK(fault_of(paying(R"(result("Net", "Fire = yes", "Smoke = yes", "Echo = no"))")) ==
        Msg::link_impossible);
}

TEST_CASE("A link gives a strategy's cost and effect, and a share") {
  // Under A, 0.8 and 0.64 are alive; under B, 0.9 and 0.81.
  CHECK(paid_by(paying(R"(result("Cohort", "A", "effect"))")) == near(1.44));
  CHECK(paid_by(paying(R"(result("Cohort", "B", "cost"))")) == near(6.42));
  CHECK(paid_by(paying(R"(result("Cohort", "B"))")) == near(17.1 - 6.42));
  CHECK(paid_by(paying(R"(result("Cohort"))")) == near(8 * 1.44));
  CHECK(paid_by(paying(R"(result("Cohort", "Dead", "A"))")) == near(0.36));
  CHECK(paid_by(paying(R"(result("Cohort", "Alive", "cycle = 10", "B"))")) == near(std::pow(0.9, 10)));
}

TEST_CASE("The working shows what each link gave") {
  const Workbook workbook = paying(R"(100 * result("Net", "Smoke = yes"))");
  CHECK(to_text(report_on(workbook, sound_result(workbook), Part::working, {}, on_paper))
            .contains(R"(result("Net", "Smoke = yes") = 0.34)"));
}

TEST_CASE("A faulty link says why") {
  for (const auto& [formula, cause] :
       {std::pair(R"(result(Net))", Msg::link_needs_quotes),
        {R"(result("Net)", Msg::link_needs_quotes},
        {R"("Net" + 1)", Msg::formula_text},
        {R"(result("Nest"))", Msg::link_unknown_model},
        {R"(result("Net", "Fire"))", Msg::link_needs_equals},
        {R"(result("Net", "Fire = yes", "Smoke = no", "Smoke = yes"))", Msg::link_given_twice},
        {R"(result("Cohort", "C"))", Msg::link_unknown_option},
        {R"(result("Cohort", "cost"))", Msg::link_misused},
        {R"(result("Cohort", "Dead"))", Msg::link_misused},
        {R"(result("Cohort", "Dead", "A", "cycle = 0.5"))", Msg::cycles_not_whole},
        {R"(result("Top"))", Msg::link_circle}}) {
    const std::string text = formula;
    CAPTURE(text);
    CHECK(fault_of(paying(text)) == cause);
  }
  CHECK(fault_of(forkwise::apply(paying(R"(result("Net", "Fire = yes"))"),
                                 SetText{{Field::variable_value, 1}, "2"})) == Msg::link_has_problem);
}

TEST_CASE("A circle is shown, through models and through variables") {
  const auto linking = [](const std::string& name) {
    return tree_of("End | payoff: result(\"" + name + "\")");
  };
  const Workbook round = with_models({}, {{"A", linking("B")}, {"B", linking("C")}, {"C", linking("B")}});
  CHECK(Words{}(result_of(round).problems.at(0).cause).contains("B → C → B"));
  const Workbook mended = forkwise::apply(round, ReplaceModel{3, Shared<Tree>(tree_of("End | payoff: 4"))});
  Solver solver;
  CHECK(!solver.solve(round, round.models[0])->problems.empty());
  CHECK(solver.solve(mended, mended.models[0])->problems.empty());

  const Workbook through =
      forkwise::apply(paying("p"), SetText{{Field::variable_value, 1}, R"(result("Net", "Smoke = yes"))"});
  CHECK(Words{}(evaluate(through).problems.at(0).cause).contains("p → Net → p"));
  // A variable may use a model that does not use it.
  CHECK(paid_by(forkwise::apply(paying("other"), SetText{{Field::variable_value, 2},
                                                         R"(result("Net", "Smoke = yes"))"})) == near(0.34));
}

TEST_CASE("Links that double at every level are refused, not followed") {
  std::vector<std::pair<std::string, Tree>> trees;
  for (int level = 0; level < 40; ++level) {
    const std::string next = std::to_string(level + 1);
    for (const char* side : {"L", "R"})
      trees.emplace_back(
          side + std::to_string(level),
          tree_of(level == 39 ? "End | payoff: 1"
                              : "End | payoff: result(\"L" + next + "\") + result(\"R" + next + "\")"));
  }
  CHECK(fault_of(with_models({}, trees)) == Msg::links_too_deep);
}

TEST_CASE("Links follow renames, but never to a name that another thing has") {
  Workbook workbook = paying(
      R"(result("Net", "fire=yes", "Smoke = yes") + result("Cohort", "B", "cost") + result("Cohort", "Dead", "A"))");
  const double before = paid_by(workbook);
  const Id net = workbook.models[1].id;
  const Id cohort = workbook.models[2].id;
  for (const SetText& edit : std::vector<SetText>{{{Field::model_name, net}, "The \"net\", again"},
                                                  {{Field::net_node, net, 0}, "Blaze"},
                                                  {{Field::net_state, net, 1, 0, 0}, "thick"},
                                                  {{Field::markov_state, cohort, 0, 1}, "Gone"},
                                                  {{Field::strategy_name, cohort, 0, 0, 1}, "Better"},
                                                  {{Field::variable_name, 1}, "Blaze"}}) {
    workbook = forkwise::apply(workbook, edit);
    CHECK(paid_by(workbook) == before);
  }
  workbook = forkwise::apply(workbook, SetText{{Field::strategy_name, cohort, 0, 0, 1}, "A"});
  CHECK(!result_of(workbook).problems.empty());
  CHECK(paid_by(forkwise::apply(workbook, SetText{{Field::strategy_name, cohort, 0, 0, 1}, "Better"})) ==
        before);
}

TEST_CASE("Every offer is a link that has a value") {
  const Workbook workbook = paying("1");
  std::size_t count = 0;
  for (const Model& model : workbook.models) {
    for (const LinkOffer& offer : offers_of(model, {})) {
      CAPTURE(offer.formula);
      CHECK(!std::isnan(Solver().value_of(workbook, Cell::typed(offer.formula))));
      ++count;
    }
  }
  // The tree's value; two nodes of two states; the cohort's value, three figures a strategy, and four shares.
  CHECK(count == 1 + 4 + 1 + 6 + 4);
}

TEST_CASE("Only what changed is worked out again") {
  Workbook workbook = paying(R"(result("Net", "Fire = yes") + other)");
  Solver solver;
  const auto solved = [&] { return solver.solve(workbook, workbook.models[0]); };
  const auto base = [&] {
    return must(solved()->plan().sheet.links.begin()->second).source->at(std::array{0.2});
  };
  const auto first = solved();
  const auto first_base = base();
  workbook = forkwise::apply(workbook, SetText{{Field::markov_cycles, workbook.models[2].id}, "9"});
  CHECK(solved() == first);
  workbook = forkwise::apply(workbook, SetText{{Field::variable_value, 2}, "5"});
  workbook = forkwise::apply(workbook, SetText{{Field::node_name, workbook.models[0].id}, "Stop"});
  CHECK(base() == first_base);
  workbook = forkwise::apply(workbook, SetText{{Field::net_entry, workbook.models[1].id}, "p * 2"});
  CHECK(std::get<SolvedTree>(solved()->solved).solution.value() == near(5.4));
}

std::vector<double> switch_points(const Workbook& workbook, double low, double high) {
  Sweep sweep(subject_of(workbook), {.low = low, .high = high});
  sweep.finish();
  std::vector<double> points;
  for (const Threshold& each : sweep.swept().thresholds) points.push_back(each.at);
  return points;
}

TEST_CASE("A threshold runs through a network") {
  // The posterior 0.9 p / (0.2 + 0.7 p) is a half at p = 2 / 11.
  Workbook workbook = paying("0");
  workbook.models[0].body = Shared<Tree>(
      tree_of("Go\n Leave | payoff: result(\"Net\", \"Fire = yes\", \"Smoke = yes\")\n Stay | payoff: 0.5"));
  CHECK(switch_points(workbook, 0, 1).at(0) == near(2.0 / 11));
}

/// With the variable x, which is uncertain.
Workbook with_uncertain_x(const std::vector<std::pair<std::string, Tree>>& trees, const std::string& value) {
  return with_models(forkwise::apply(with_variables({{"x", value}}),
                                     SetText{{Field::variable_distribution, 1}, "normal(10, 50)"}),
                     trees);
}

TEST_CASE("A linked choice is not made with knowledge of the draw") {
  // Waiting and then expanding averages 10 - 2, although in the base case it would be better to stay small.
  const Workbook workbook =
      with_uncertain_x({{"Now", tree_of("Start\n Sell | payoff: 15\n Wait | payoff: result(\"Later\") - 2")},
                        {"Later", tree_of("Then\n Stay small | payoff: 0\n Expand | payoff: x")}},
                       "-5");
  const Summary summary = simulated(workbook, {.draws = 40'000}, 2);
  CHECK(summary.outputs.at(1).mean == about(8, 0.8));
  // E max(x - 2, 15) - 15, by the normal loss integral.
  CHECK(summary.evpi == about(16.642, 0.5));
}

std::string random_outline(Random& random, int depth, int indent, const std::string& start,
                           std::vector<std::pair<std::string, Tree>>* cut) {
  const bool is_chance = indent > 0 && random.one_in(2);
  const std::string payoff = format_exact(random.whole(-40, 40) + (random.whole(1, 999) / 1000)) + " + x * " +
                             format_exact(random.whole(-999, 999) / 1000);
  const bool is_cut = depth > 0 && indent > 0 && random.one_in(2);
  const int below = is_cut && cut != nullptr ? 1 : indent + 1;
  std::string branches;
  for (int i = 0; i < 2 && depth > 0; ++i) {
    // The same draws make both forms, so the indent counts only for how they are written.
    Random own(random.below(1'000'000));
    const std::string branch = random_outline(
        own, depth - 1, 1,
        is_chance ? (i == 0 ? " | probability: 0.5 + atan(x / 10) / 3.2" : " | probability: #") : "", cut);
    for (const auto line : std::views::split(branch, '\n')) {
      if (!line.empty()) branches += "\n" + std::string(below - 1, ' ') + std::string(std::string_view(line));
    }
  }
  const std::string head = std::string(indent, ' ') + "Node" + start + " | payoff: " + payoff;
  if (!is_cut || cut == nullptr) return head + branches;
  cut->emplace_back("Part " + std::to_string(cut->size()), tree_of("Node" + branches));
  return head + " + result(\"" + cut->back().first + "\")";
}

TEST_CASE("A tree that is cut into linked ones has the thresholds and the means of the whole") {
  for (std::uint32_t seed = 1; seed <= 12; ++seed) {
    CAPTURE(seed);
    Random for_whole(seed);
    Random for_parts(seed);
    std::vector<std::pair<std::string, Tree>> parts;
    const Tree top = tree_of(random_outline(for_parts, 4, 0, "", &parts));
    parts.emplace(parts.begin(), "Top", top);
    const Workbook linked = with_uncertain_x(parts, "-30");
    const Workbook whole =
        with_uncertain_x({{"Top", tree_of(random_outline(for_whole, 4, 0, "", nullptr))}}, "-30");
    const std::vector<double> expected = switch_points(whole, -200, 200);
    const std::vector<double> found = switch_points(linked, -200, 200);
    REQUIRE(found.size() == expected.size());
    for (std::size_t i = 0; i < found.size(); ++i) CHECK(found[i] == about(expected[i], 1e-8));
    const Summary of_whole = simulated(whole, {.draws = 2000});
    const Summary of_parts = simulated(linked, {.draws = 2000});
    for (std::size_t i = 0; i < 2; ++i)
      CHECK(of_parts.outputs.at(i).mean == near(of_whole.outputs.at(i).mean));
    CHECK(of_parts.evpi == near(of_whole.evpi));
  }
}

}  // namespace
}  // namespace forkwise

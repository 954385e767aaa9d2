#include "core/api/book.hpp"
#include "core/api/simulation_json.hpp"
#include "core/api/worker.hpp"
#include "core/convert/table_to_tree.hpp"
#include "core/report/layout.hpp"
#include "core/report/render.hpp"
#include "core/report/reports.hpp"
#include "core/scene/typeset.hpp"
#include "core/tree/flip.hpp"
#include "core/workbook/history.hpp"
#include "tests/core/support.hpp"

namespace forkwise {
namespace {

constexpr std::array odd_names{"",  "A",      "B",    "p",    "q",          "High",
                               "3", "<b>&\"", "=1+1", "风险", "two\nlines", " padded "};
constexpr std::array odd_cells{"",      "#",     "0",      "1", "0.5",   "0,25",  "3",     "-2",  "35%",
                               "1,200", "1e100", "1e-300", "p", "1 - p", "q * 2", "1 / 0", "1 +", "Low"};

Workbook three_models() {
  Workbook workbook =
      book(R"({"kind": "table", "name": "Table",
    "states": [{"name": "Up", "probability": "p"}, {"name": "Down", "probability": "#"}],
    "actions": [{"name": "Buy", "payoffs": [9, -4]}, {"name": "Wait", "payoffs": [0, 0]}],
    "experiments": [{"name": "Ask", "cost": 1, "outcomes": ["Yes", "No"], "likelihood": [[0.8, "#"], [0.1, "#"]]}]},
    {"kind": "risks", "name": "Risks", "columns": ["Owner"], "groups": [{"name": "Delay", "causes": [
      {"name": "Late", "probability": "p", "severity": 4}, {"name": "Bug", "probability": "Low", "severity": 2}]}]})",
           R"({"name": "p", "value": 0.4, "low": 0, "high": 1}, {"name": "q", "value": "1 - p"})");
  return forkwise::apply(workbook, AddModel{"Tree", tree_of(R"(
    Start
      Go | event: State
        A | probability: p | event: Test
          Yes | probability: 0.8 | payoff: 9
          No | probability: #
        B | probability: # | event: Test
          Yes | probability: 0.1 | payoff: -4
          No | probability: #
      Stay | payoff: 1)")});
}

Edit random_reshaping(Random& random, const Model& model) {
  TreeOrRefusal outcome = std::unexpected(Message{});
  if (const auto* table = model.as<Table>()) {
    if (const auto tree = to_tree(*table, {})) return AddModel{"Converted", *tree};
  } else if (const auto* tree = model.as<Tree>()) {
    const std::vector<Id> nodes = tree->subtree(tree->root);
    const Id id = random.pick(nodes);
    switch (random.below(4)) {
      case 0: outcome = with_node_before(*tree, id, static_cast<NodeType>(random.below(2))); break;
      case 1: outcome = with_node_moved(*tree, id, random.pick(nodes), random.below(3)); break;
      case 2: outcome = with_branches_of(*tree, id, random_tree(random, 1)); break;
      default:
        for (const Id each : nodes) outcome = outcome ? outcome : flipped(*tree, each);
    }
  }
  return ReplaceModel{model.id, outcome ? ModelBody(*outcome) : model.body};
}

Field field_between(Random& random, Field first, Field last) {
  return static_cast<Field>(std::to_underlying(first) +
                            random.below(std::to_underlying(last) - std::to_underlying(first) + 1));
}

/// Mostly at a place that exists.
Edit random_edit(Random& random, const Workbook& workbook) {
  if (workbook.models.empty()) return AddModel{"New", Register{}};
  const Model model = random.pick(workbook.models);
  if (random.one_in(12)) return random_reshaping(random, model);
  Ref at{field_between(random, Field::budget, Field::tier_response), model.id, random.below(2),
         random.below(3), random.below(3)};
  if (at.field == Field::cause_rating) at.column = random.below(rating_count + 1);
  if (model.as<Table>() != nullptr) at.field = field_between(random, Field::optimism, Field::likelihood);
  if (const auto* tree = model.as<Tree>()) {
    at.field = field_between(random, Field::tree_values, Field::node_branches);
    at.row = random.below(tree->nodes.size() + 1);
  }
  if (random.one_in(4)) at.field = field_between(random, Field::title, Field::effect_unit);
  if (at.field < Field::model_name) at.owner = 1 + random.below(workbook.variables->size() + 1);
  if (at.field == Field::variable_distribution)
    return SetText{at, random.pick(std::array{"normal(1, 2)", "beta(2, 3)", "uniform(0, 1.1)",
                                              "dirichlet(g, 2)", "discrete(0: 1)", "normal("})};
  if (at.field == Field::utility)
    return SetText{at, random.pick(std::array{"ln(x + 300)", "x^3", "sqrt(x)", ""})};

  for (const auto& [field, choices] :
       std::initializer_list<std::pair<Field, Index>>{{Field::decimals, 7},
                                                      {Field::separators, 3},
                                                      {Field::goal, 2},
                                                      {Field::risk_attitude, 3},
                                                      {Field::has_effects, 2},
                                                      {Field::sequences, 2},
                                                      {Field::experiment_form, 3},
                                                      {Field::tree_values, 2},
                                                      {Field::node_type, 3},
                                                      {Field::node_forced, 2}}) {
    if (at.field == field) return SetOption{at, static_cast<int>(random.below(choices))};
  }
  constexpr std::array lists{Field::variable_name, Field::model_name,      Field::state_name,
                             Field::action_name,   Field::experiment_name, Field::outcome_name,
                             Field::node_name,     Field::node_branches,   Field::cause_name,
                             Field::extra_name,    Field::level_label,     Field::scenario_name};
  if (!std::ranges::contains(lists, at.field))
    return SetText{at, random.one_in(8) ? random.pick(odd_names) : random.pick(odd_cells),
                   static_cast<DecimalMark>(random.below(3))};
  switch (random.below(4)) {
    case 0: return Insert{at, random.pick(odd_names)};
    case 1: return Remove{at};
    case 2: return Move{at, random.below(4)};
    default: return SetText{at, random.pick(odd_names)};
  }
}

/// Looks for the marks of a number that is none, and of an argument that was never filled in.
void check_clean(const std::string& output) {
  for (const char* mark :
       {" nan", ">nan", "\"nan", "-nan", "\nnan", ",nan", "NaN", "\"inf", "-inf", "{", "<b>&"}) {
    const std::size_t at = output.find(mark);
    if (at != std::string::npos) FAIL(output.substr(at - std::min<std::size_t>(at, 80), 160));
  }
}

void check_reports(const Workbook& workbook, const Result& result, Part part, Index format) {
  const Report report = report_on(workbook, result, part, Words{.style = workbook.style}, on_screen);
  REQUIRE(!report.blocks.empty());
  if (format == 0) {
    const std::string html = to_html(report, estimate_width);
    check_clean(html.substr(html.find("<main>")));
  } else if (format == 1) {
    check_clean(to_svg(lay_out(report, 400, estimate_width).scene, ""));
  } else {
    check_clean(escaped(format == 2 ? to_text(report) : to_csv(report)));
  }
}

/// Returns how many of the two analyses had an answer.
int check_analyses(const std::string& file, const Model& model, Format format) {
  Book book = must(Book::open(file, "fuzzed.fw.json"));
  const auto check = [&](const std::string& report) {
    check_clean(format == Format::svg ? report : escaped(report));
  };
  auto sensitivity = book.sensitivity({.model = model.name}, {});
  if (!sensitivity) return 0;
  (*sensitivity)->finish();
  check((*sensitivity)->report(format));
  auto job = book.simulate({.model = model.name}, {.draws = 50});
  if (!job) return 1;
  Worker worker;
  worker.load(*job->text());
  while (const auto task = job->next_task()) job->simulation.accept(must(worker.work(*task)));
  if (const auto summary = job->conclusion()) check(report_on(job->workbook(), *summary, format));
  return 2;
}

TEST_CASE("Whatever is edited, a workbook saves, reopens, solves, reports and can be undone") {
  Random random(9);
  const Workbook start =
      forkwise::apply(three_models(), SetText{{Field::variable_distribution, 1}, "triangular(0, 0.4, 1)"});
  int steps = 0;
  int answers = 0;
  int simulations = 0;
  // Short runs, since a long one soon has a fault in every model and never reaches an answer.
  for (int run = 0; run < 170; ++run) {
    History history(start);
    Solver solver;
    for (int count = run % 25 == 0 ? 150 : 12; count > 0; --count) {
      const Workbook before = history.now();
      if (!history.apply(std::array{random_edit(random, before)})) continue;
      const Workbook& workbook = history.now();
      const std::string file = write_workbook(workbook);
      CAPTURE(file);
      REQUIRE(same_but_for_ids(must(read_workbook(file, {})), workbook));
      ++steps;
      for (const Model& model : workbook.models) {
        if (workbook.variables == before.variables && std::ranges::contains(before.models, model)) continue;
        const auto result = solver.solve(workbook, model);
        answers += static_cast<int>(result->problems.empty());
        if (result->problems.empty() && answers % 4 == 0)
          simulations += check_analyses(file, model, answers % 8 == 0 ? Format::svg : Format::text) / 2;
        // Each part takes the formats in turn, since all of them every time would be slow.
        for (Index part = 0; part < 4; ++part)
          check_reports(workbook, *result, static_cast<Part>(part), (steps + part) % 4);
      }
    }
    const Workbook end = history.now();
    while (history.can_undo()) history.undo();
    CHECK(history.now() == start);
    while (history.can_redo()) history.redo();
    CHECK(history.now() == end);
  }
  CHECK(steps > 1500);
  CHECK(answers > 300);
  CHECK(simulations > 15);
}

TEST_CASE("History keeps one step for each thing that the user did") {
  History history(with_variables({{"x", "0"}}));
  const auto set = [&](const char* text, std::uint32_t gesture) {
    return history.apply(std::array{Edit(SetText{{Field::variable_value, 1}, text})}, gesture);
  };
  const auto undone = [&] {
    history.undo();
    return history.now().variables->at(0).value.text();
  };
  SUBCASE("An edit that changes nothing is no step") {
    CHECK(!set("0.0", 0));
    CHECK(!history.can_undo());
  }
  SUBCASE("Each drag is one step") {
    for (const char* text : {"1", "2", "3"}) set(text, 7);
    for (const char* text : {"4", "5"}) set(text, 8);
    CHECK(undone() == "3");
    CHECK(undone() == "0");
    CHECK(!history.can_undo());
  }
  SUBCASE("A drag that ends where it began is no step") {
    set("1", 0);
    for (const char* text : {"2", "1", "3", "1"}) set(text, 7);
    CHECK(undone() == "0");
  }
  SUBCASE("An edit after an undo ends the gesture and drops what was undone") {
    set("1", 0);
    set("2", 7);
    history.undo();
    set("3", 7);
    CHECK(!history.can_redo());
    CHECK(undone() == "1");
  }
}

}  // namespace
}  // namespace forkwise

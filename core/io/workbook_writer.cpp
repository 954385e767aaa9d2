#include <ranges>
#include <set>

#include "core/io/json_text.hpp"
#include "core/io/workbook_classifier.hpp"
#include "core/io/workbook_file.hpp"
#include "core/io/workbook_markov.hpp"

namespace forkwise {
namespace {

using Layout = JsonText::Layout;

template <class Enum, std::size_t Count>
void write_choice(JsonText& out, std::string_view key, Enum value,
                  const std::array<std::string_view, Count>& spellings) {
  if (value != Enum{}) out.key(key).text(spellings.at(static_cast<std::size_t>(value)));
}

void write_objective(JsonText& out, const Objective& objective) {
  write_choice(out, "goal", objective.goal, spelling::goals);
  out.optional("risk_tolerance", objective.risk_tolerance);
  out.optional("utility", objective.utility);
  write_choice(out, "rule", objective.rule, spelling::rules);
  // Even a blank one says that the model has effects.
  if (objective.has_effects && objective.willingness_to_pay.is_blank())
    out.key("willingness_to_pay").text("");
  out.optional("willingness_to_pay", objective.willingness_to_pay);
  out.optional("effect_unit", objective.effect_unit);
}

void write_body(JsonText& out, const Table& table) {
  write_objective(out, table.objective);
  out.optional("optimism", table.optimism);
  out.objects("states", table.states, [&](const State& state) {
    out.key("name").text(state.name);
    out.optional("probability", state.probability);
  });
  out.objects("actions", table.actions, [&](const Action& action) {
    out.key("name").text(action.name);
    out.key("payoffs").cells(action.payoffs);
    if (table.objective.has_effects) out.key("effects").cells(action.effects);
  });
  if (table.sequences) out.key("sequences").flag(true);
  if (table.experiments.empty()) return;
  const auto write_experiment = [&](const Experiment& experiment) {
    out.key("name").text(experiment.name);
    out.optional("cost", experiment.cost);
    const std::string_view key = spelling::experiment_forms.at(static_cast<std::size_t>(experiment.form));
    if (experiment.form == ExperimentForm::trials) {
      out.optional("trials", experiment.trials);
      out.optional("cost_each", experiment.cost_each);
      std::vector<Cell> rates;
      for (const auto& row : experiment.likelihood) rates.push_back(row.front());
      return out.key(key).cells(rates);
    }
    out.key("outcomes").texts(experiment.outcomes);
    out.key(key).open_list(Layout::line_each);
    for (const auto& row : experiment.likelihood) out.cells(row);
    out.close();
  };
  out.objects("experiments", table.experiments, write_experiment, Layout::line_each);
}

void write_body(JsonText& out, const Tree& tree) {
  write_objective(out, tree.objective);
  write_choice(out, "values", tree.values, spelling::tree_values);
  out.optional("discount_rate", tree.discount_rate);
  out.key("root");
  std::vector<Id> open;
  const auto close_down_to = [&](Id parent) {
    for (; !open.empty() && open.back() != parent; open.pop_back()) {
      out.close();
      out.close();
    }
  };
  for (const Id id : tree.subtree(tree.root)) {
    const Node& node = tree[id];
    close_down_to(node.parent);
    out.open_object(Layout::one_line);
    out.key("name").text(node.name);
    if (node.type != NodeType::end)
      out.key("type").text(spelling::node_types.at(static_cast<std::size_t>(node.type)));
    out.optional("event", node.event);
    out.optional("probability", node.probability);
    out.optional("payoff", node.payoff);
    out.optional("effect", node.effect);
    out.optional("duration", node.duration);
    if (node.forced) out.key("forced").flag(true);
    out.optional("note", node.note);
    if (node.children.empty()) {
      out.close();
    } else {
      out.key("children").open_list(Layout::line_each);
      open.push_back(id);
    }
  }
  close_down_to(none);
}

void write_causes(JsonText& out, std::span<const Shared<Cause>> causes) {
  out.objects("causes", causes, [&](const Cause& cause) {
    out.key("name").text(cause.name);
    for (std::size_t r = 0; r < rating_count; ++r) out.optional(spelling::ratings.at(r), cause.ratings.at(r));
    if (!cause.extras.empty()) out.key("extras").texts(cause.extras);
  });
}

void write_body(JsonText& out, const Register& risks) {
  if (!risks.extra_columns.empty()) out.key("columns").texts(risks.extra_columns);
  for (std::size_t kind = 0; kind < risks.scales.size(); ++kind) {
    if (risks.scales.at(kind) == usual_scale(static_cast<ScaleKind>(kind))) continue;
    out.objects(spelling::scales.at(kind), risks.scales.at(kind), [&](const Level& level) {
      out.key("name").text(level.label);
      out.optional("value", level.value);
      out.optional("meaning", level.meaning);
    });
  }
  if (risks.tiers != usual_tiers()) {
    out.objects("tiers", std::views::iota(std::size_t{0}, risks.tiers.size()), [&](std::size_t tier) {
      out.key("name").text(spelling::tiers.at(tier));
      out.optional("from", risks.tiers.at(tier).from);
      out.optional("response", risks.tiers.at(tier).response);
    });
  }
  out.optional("budget", risks.budget);
  out.optional("delay_cost", risks.delay_cost);
  if (!risks.has_groups()) return write_causes(out, risks.causes);
  // A group is written once for each run of its causes, which keeps the user's order of rows.
  auto runs =
      risks.causes | std::views::chunk_by([](const auto& a, const auto& b) { return a->group == b->group; });
  out.key("groups").open_list(Layout::line_each);
  for (const auto& run : runs) {
    out.open_object(Layout::one_line);
    out.key("name").text(run.front()->group);
    write_causes(out, run);
    out.close();
  }
  out.close();
}

void write_table(JsonText& out, const Nodes& nodes, const NetworkNode& node) {
  const auto [rows, columns] = shape_of(nodes, node);
  const bool has_rows = node.kind == NodeKind::chance || node.kind == NodeKind::noisy;
  out.key("table").open_list(has_rows && rows > 1 ? Layout::line_each : Layout::one_line);
  for (std::size_t place = 0; place < rows * columns; ++place) {
    const Cell cell = node.table->at(place);
    if (has_rows && place % columns == 0) out.open_list(Layout::one_line);
    if (node.kind == NodeKind::deterministic && !cell.is_blank()) {
      out.text(node.states[static_cast<std::size_t>(*cell.number())]);
    } else {
      out.cell(cell);
    }
    if (has_rows && (place + 1) % columns == 0) out.close();
  }
  out.close();
}

void write_body(JsonText& out, const Network& network) {
  write_objective(out, network.objective);
  write_choice(out, "method", network.method, spelling::methods);
  if (network.draws != Network::usual_draws) out.key("draws").number(network.draws);
  if (network.target != none) {
    out.key("target").text(network[network.target].name);
    out.key("target_state").text(network[network.target].states[network.target_state]);
  }
  out.objects("nodes", std::views::iota(Index{0}, network.size()), [&](Index index) {
    const NetworkNode& node = network[index];
    out.key("name").text(node.name);
    out.optional("label", node.label);
    write_choice(out, "type", node.kind, spelling::node_kinds);
    if (!node.states.empty()) out.key("states").texts(node.states);
    std::vector<std::string> parents;
    for (const Index parent : node.parents) parents.push_back(network[parent].name);
    if (!parents.empty()) out.key("parents").texts(parents);
    if (const Finding* finding = network.finding(index))
      finding->state != none ? out.key("observed").text(node.states[finding->state])
                             : out.key("likelihoods").cells(finding->likelihoods);
    if (!network.positions.empty())
      out.key("at").numbers(std::array<double, 2>{network.positions[index].x, network.positions[index].y});
    out.optional("note", node.note);
    if (node.kind != NodeKind::decision) write_table(out, *network.nodes, node);
  });
}

void write_body(JsonText& out, const Classifier& classifier) { write_classifier(out, classifier); }

void write_body(JsonText& out, const Markov& markov) {
  // Unlike the other kinds it minimizes unless it is told not to, as its amounts are called costs.
  if (markov.objective.goal == Goal::maximize) out.key("goal").text(spelling::goals.front());
  write_objective(out, markov.objective);
  write_markov(out, markov);
}

void write_variable(JsonText& out, const Variable& variable) {
  out.key("name").text(variable.name);
  out.optional("value", variable.value);
  out.optional("low", variable.low);
  out.optional("high", variable.high);
  out.optional("distribution", variable.distribution);
  if (variable.study == Study{}) return;
  out.key("study").open_object(Layout::one_line);
  out.optional("noise", variable.study.noise);
  out.optional("cost", variable.study.cost);
  out.optional("cost_each", variable.study.cost_each);
  out.close();
}

void write_scenario(JsonText& out, const Scenario& scenario, const std::vector<Variable>& variables) {
  out.key("name").text(scenario.name);
  out.key("set").open_object(Layout::one_line);
  // A key that stood twice would keep the file from opening.
  std::set<std::string_view> written;
  for (const Variable& variable : variables) {
    const Cell* value = scenario.find(variable.id);
    if (value != nullptr && written.insert(variable.name).second) out.key(variable.name).cell(*value);
  }
  out.close();
}

}  // namespace

std::string write_workbook(const Workbook& workbook) {
  JsonText out;
  out.open_object(Layout::line_each);
  out.key("forkwise").number(format_version);
  out.key("title").text(workbook.title);
  out.optional("description", workbook.description);
  out.optional("unit", workbook.style.unit);
  if (workbook.style.decimals != NumberStyle::automatic) out.key("decimals").number(workbook.style.decimals);
  write_choice(out, "separators", workbook.style.separators, spelling::separators);
  if (!workbook.variables->empty())
    out.objects("variables", *workbook.variables,
                [&](const Variable& variable) { write_variable(out, variable); });
  if (!workbook.correlations.empty()) {
    out.objects("correlations", workbook.correlations, [&](const Correlation& correlation) {
      out.key("between").texts(std::array{workbook.variable(correlation.first)->name,
                                          workbook.variable(correlation.second)->name});
      out.key("rank").cell(correlation.rank);
    });
  }
  if (!workbook.scenarios->empty())
    out.objects("scenarios", *workbook.scenarios,
                [&](const Scenario& scenario) { write_scenario(out, scenario, *workbook.variables); });
  const auto write_model = [&](const Model& model) {
    out.key("kind").text(spelling::kinds.at(model.body.index()));
    out.key("name").text(model.name);
    std::visit([&](const auto& body) { write_body(out, *body); }, model.body);
  };
  out.objects("models", workbook.models, write_model, Layout::line_each);
  if (!workbook.records->text.empty()) {
    out.key("records").open_object(Layout::one_line);
    out.key("name").text(workbook.records->name);
    out.key("csv").text(workbook.records->text);
    out.close();
  }
  out.close();
  return std::move(out).finish() + "\n";
}

}  // namespace forkwise

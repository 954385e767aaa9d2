#include <map>
#include <set>
#include <unordered_map>

#include "core/io/json_source.hpp"
#include "core/io/workbook_classifier.hpp"
#include "core/io/workbook_file.hpp"
#include "core/io/workbook_markov.hpp"
#include "core/io/workbook_parts.hpp"
#include "core/limits.hpp"
#include "core/text/nearest.hpp"

namespace forkwise {
namespace {

using nlohmann::json;

Experiment read_trials(const JsonObject& object, std::size_t states, std::size_t& cells) {
  object.allow({"name", "cost", "trials", "cost_each", "success"});
  Experiment experiment{.name = object.text("name"),
                        .cost = object.cell("cost"),
                        .outcomes = {""},
                        .form = ExperimentForm::trials,
                        .trials = object.cell("trials"),
                        .cost_each = object.cell("cost_each")};
  count_cells(object, states, experiment.outcome_count(), cells);
  for (const Cell& rate : read_row(object, object.list("success"), "success", states))
    experiment.likelihood.push_back({rate});
  return experiment;
}

Experiment read_experiment(const JsonObject& object, std::size_t states, std::size_t& cells) {
  if (object.find("trials") != nullptr || object.find("success") != nullptr)
    return read_trials(object, states, cells);
  object.allow({"name", "cost", "outcomes", "likelihood", "counts"});
  const bool counts = object.find("counts") != nullptr;
  Experiment experiment{.name = object.text("name"),
                        .cost = object.cell("cost"),
                        .form = counts ? ExperimentForm::counts : ExperimentForm::likelihoods};
  if (counts && object.find("likelihood") != nullptr) object.refuse(Msg::counts_and_likelihood);
  for (const json& outcome : filled_list(object, "outcomes"))
    experiment.outcomes.push_back(object.as_text(outcome, "outcomes"));
  count_cells(object, states, experiment.outcomes.size(), cells);
  const std::string_view key = counts ? "counts" : "likelihood";
  const std::span<const json> rows = object.list(key);
  if (rows.size() > states)
    object.refuse(Msg::rows_too_many,
                  {{"count", format_count(rows.size())}, {"expected", format_count(states)}});
  for (std::size_t s = 0; s < states; ++s) {
    const auto values = s < rows.size() ? object.as_list(rows[s], key) : std::span<const json>();
    experiment.likelihood.push_back(read_row(object, values, key, experiment.outcomes.size()));
  }
  return experiment;
}

Table read_table(const JsonObject& model, std::size_t& cells) {
  Table table{
      .objective = read_objective(model, {"optimism", "states", "actions", "experiments", "sequences"}),
      .optimism = model.cell("optimism"),
      .sequences = model.flag("sequences")};
  for (const json& value : filled_list(model, "states")) {
    const JsonObject state = model.item(value, Msg::in_state, table.states.size());
    state.allow({"name", "probability"});
    table.states.push_back({state.text("name"), state.cell("probability")});
  }
  const std::span<const json> actions = filled_list(model, "actions");
  const auto has_effects = [](const json& action) { return action.contains("effects"); };
  table.objective.has_effects = table.objective.has_effects || std::ranges::any_of(actions, has_effects);
  const std::size_t effects = table.objective.has_effects ? table.states.size() : 0;
  count_cells(model, actions.size(), table.states.size() + effects, cells);
  for (const json& value : actions) {
    const JsonObject action = model.item(value, Msg::in_action, table.actions.size());
    action.allow({"name", "payoffs", "effects"});
    table.actions.emplace_back(
        Action{action.text("name"), read_row(action, action.list("payoffs"), "payoffs", table.states.size()),
               read_row(action, action.list("effects"), "effects", effects)});
  }
  for (const json& value : model.list("experiments")) {
    table.experiments.emplace_back(read_experiment(
        model.item(value, Msg::in_experiment, table.experiments.size()), table.states.size(), cells));
  }
  return table;
}

void read_node(const JsonObject& object, Node& node) {
  node.name = object.text("name");
  object.allow(
      {"name", "type", "probability", "payoff", "effect", "event", "duration", "forced", "note", "children"});
  const auto type = object.choice("type", spelling::node_types);
  node.type = type ? static_cast<NodeType>(*type) : NodeType::end;
  if (node.type == NodeType::end && !object.list("children").empty()) object.refuse(Msg::node_needs_type);
  node.forced = object.flag("forced");
  node.probability = object.cell("probability");
  node.payoff = object.cell("payoff");
  node.effect = object.cell("effect");
  node.duration = object.cell("duration");
  node.event = object.text("event");
  node.note = object.text("note");
}

Tree read_tree(const JsonObject& model) {
  Objective objective = read_objective(model, {"rule", "values", "discount_rate", "root"});
  if (model.find("root") == nullptr) model.refuse(Msg::key_missing, {{"key", "root"}});
  struct Waiting {
    const json* value;
    Id parent;
    std::size_t level;
  };
  TreeBuilder builder;
  std::vector<bool> has_forced;
  for (std::vector<Waiting> waiting{{model.find("root"), none, 0}}; !waiting.empty();) {
    const Waiting next = waiting.back();
    waiting.pop_back();
    limit(model, next.level, limits::tree_depth, Msg::tree_too_deep);
    limit(model, builder.size() + 1, limits::tree_nodes, Msg::tree_too_large);
    const Id id = builder.add(next.parent, {});
    has_forced.push_back(false);
    const JsonObject object(*next.value, model.words(), [&] {
      return model.place() + ", " +
             model.words()(Msg::in_node, {{"name", path_to(TreeBuilder(builder).finish(), id)}});
    });
    read_node(object, builder[id]);
    objective.has_effects = objective.has_effects || !builder[id].effect.is_blank();
    if (builder[id].forced) {
      if (next.parent == none || builder[next.parent].type != NodeType::decision || has_forced[next.parent])
        object.refuse(Msg::forced_misplaced);
      has_forced[next.parent] = true;
    }
    const std::span<const json> children = object.list("children");
    for (std::size_t i = children.size(); i-- > 0;) waiting.push_back({&children[i], id, next.level + 1});
  }
  Tree tree = std::move(builder).finish();
  tree.objective = std::move(objective);
  tree.values = static_cast<TreeValues>(model.choice("values", spelling::tree_values).value_or(0));
  tree.discount_rate = model.cell("discount_rate");
  return tree;
}

void read_causes(const JsonObject& owner, const std::string& group, Register& risks) {
  constexpr std::size_t ratings_counted = 6;
  std::vector<std::string_view> keys{"name", "extras"};
  keys.insert(keys.end(), spelling::ratings.begin(), spelling::ratings.end());
  for (std::size_t index = 0; const json& value : owner.list("causes")) {
    const JsonObject object = owner.item(value, Msg::in_cause, index++);
    object.allow(keys);
    Cause cause{.name = object.text("name"), .group = group};
    for (std::size_t r = 0; r < rating_count; ++r) cause.ratings.at(r) = object.cell(spelling::ratings.at(r));
    for (const json& extra : object.list("extras")) cause.extras.push_back(object.as_text(extra, "extras"));
    const std::size_t columns = risks.extra_columns.size();
    if (cause.extras.size() > columns) {
      object.refuse(Msg::row_too_long, {{"key", "extras"},
                                        {"count", format_count(cause.extras.size())},
                                        {"expected", format_count(columns)}});
    }
    limit(owner, (risks.causes.size() + 1) * (columns + ratings_counted), limits::table_cells,
          Msg::table_too_large);
    cause.extras.resize(columns);
    risks.causes.emplace_back(std::move(cause));
  }
}

Register read_register(const JsonObject& model) {
  model.allow({"kind", "name", "columns", "probability_scale", "severity_scale", "tiers", "budget",
               "delay_cost", "causes", "groups"});
  Register risks{.budget = model.cell("budget"), .delay_cost = model.cell("delay_cost")};
  for (const json& column : model.list("columns"))
    risks.extra_columns.push_back(model.as_text(column, "columns"));
  for (std::size_t kind = 0; kind < risks.scales.size(); ++kind) {
    Scale& scale = risks.scales.at(kind);
    if (model.find(spelling::scales.at(kind)) != nullptr) scale.clear();
    for (const json& value : model.list(spelling::scales.at(kind))) {
      const JsonObject level = model.item(value, Msg::in_level, scale.size());
      level.allow({"name", "value", "meaning"});
      scale.push_back({level.text("name"), level.cell("value"), level.text("meaning")});
    }
  }
  for (std::size_t index = 0; const json& value : model.list("tiers")) {
    const JsonObject object = model.item(value, Msg::in_tier, index++);
    object.allow({"name", "from", "response"});
    const auto tier = object.choice("name", spelling::tiers);
    if (!tier) object.refuse(Msg::key_missing, {{"key", "name"}});
    risks.tiers.at(*tier) = {*tier == 0 ? Cell() : object.cell("from"), object.text("response")};
  }
  read_causes(model, "", risks);
  for (std::size_t index = 0; const json& value : model.list("groups")) {
    const JsonObject group = model.item(value, Msg::in_group, index++);
    group.allow({"name", "causes"});
    read_causes(group, group.text("name"), risks);
  }
  return risks;
}

ModelBody read_body(const JsonObject& model, std::size_t& cells) {
  const auto kind = model.choice("kind", spelling::kinds);
  if (!kind) model.refuse(Msg::key_missing, {{"key", "kind"}});
  if (*kind == 0) return Shared<Table>(read_table(model, cells));
  if (*kind == 1) return Shared<Tree>(read_tree(model));
  if (*kind == 2) return Shared<Register>(read_register(model));
  if (*kind == 3) return Shared<Network>(read_network_model(model, cells));
  if (*kind == 4) return Shared<Classifier>(read_classifier(model));
  return Shared<Markov>(read_markov(model, cells));
}

/// Before anything else, since a newer format may well have keys that this one lacks.
void check_version(const JsonObject& top) {
  if (top.find("forkwise") == nullptr) top.refuse(Msg::not_a_workbook);
  const std::string version = top.text("forkwise");
  if (version == std::to_string(format_version)) return;
  top.refuse(read_exact(version) > format_version ? Msg::format_newer : Msg::format_unknown,
             {{"version", version}, {"known", std::to_string(format_version)}});
}

NumberStyle read_style(const JsonObject& top) {
  constexpr std::array<std::string_view, NumberStyle::most_decimals + 1> decimals{"0", "1", "2", "3",
                                                                                  "4", "5", "6"};
  const auto fixed = top.choice("decimals", decimals);
  return {top.text("unit"), fixed ? static_cast<int>(*fixed) : NumberStyle::automatic,
          static_cast<Separators>(top.choice("separators", spelling::separators).value_or(0))};
}

Variable read_variable(const JsonObject& object, Id id) {
  object.allow({"name", "value", "low", "high", "distribution", "study"});
  Variable variable{id,
                    object.text("name"),
                    object.cell("value"),
                    object.cell("low"),
                    object.cell("high"),
                    object.text("distribution")};
  if (const json* value = object.find("study")) {
    const JsonObject study(*value, object.words(), [&] { return object.place(); });
    study.allow({"noise", "cost", "cost_each"});
    variable.study = {study.cell("noise"), study.cell("cost"), study.cell("cost_each")};
  }
  return variable;
}

class VariableIds {
 public:
  explicit VariableIds(const std::vector<Variable>& variables) {
    for (const Variable& variable : variables) ids_.emplace(names_.emplace_back(variable.name), variable.id);
  }

  [[nodiscard]] Id of(const std::string& name, const JsonObject& asking) const {
    if (const auto found = ids_.find(name); found != ids_.end()) return found->second;
    const auto near = nearest(name, names_);
    asking.refuse(near ? Msg::unknown_name_near : Msg::unknown_name,
                  {{"name", name}, {"near", near.value_or("")}});
  }

 private:
  std::vector<std::string_view> names_;
  std::unordered_map<std::string_view, Id> ids_;
};

std::vector<Correlation> read_correlations(const JsonObject& top, const VariableIds& ids) {
  std::vector<Correlation> correlations;
  std::set<std::pair<Id, Id>> pairs;
  for (const json& value : top.list("correlations")) {
    const JsonObject object = top.item(value, Msg::in_correlation, correlations.size());
    object.allow({"between", "rank"});
    const std::span<const json> names = object.list("between");
    if (names.size() != 2 || names[0] == names[1]) object.refuse(Msg::correlation_needs_two);
    if (object.cell("rank").is_blank()) object.refuse(Msg::key_missing, {{"key", "rank"}});
    const Correlation& added =
        correlations.emplace_back(ids.of(object.as_text(names[0], "between"), object),
                                  ids.of(object.as_text(names[1], "between"), object), object.cell("rank"));
    if (!pairs.insert(std::minmax(added.first, added.second)).second) object.refuse(Msg::correlation_twice);
  }
  return correlations;
}

std::vector<Scenario> read_scenarios(const JsonObject& top, const VariableIds& ids) {
  limit(top, top.list("scenarios").size(), limits::scenarios, Msg::scenarios_too_many);
  std::vector<Scenario> scenarios;
  for (const json& value : top.list("scenarios")) {
    const JsonObject object = top.item(value, Msg::in_scenario, scenarios.size());
    object.allow({"name", "set"});
    std::map<Id, Cell> values;
    if (const json* set = object.find("set")) {
      if (!set->is_object()) object.refuse(Msg::expected_object);
      for (const auto& [name, typed] : set->get_ref<const json::object_t&>()) {
        if (const Cell cell = object.as_cell(typed, name); !cell.is_blank())
          values[ids.of(name, object)] = cell;
      }
    }
    scenarios.push_back({object.text("name"), {values.begin(), values.end()}});
  }
  return scenarios;
}

Workbook read(const json& document, const Words& words) {
  if (!document.is_object()) throw Refusal{words(Msg::not_a_workbook)};
  const JsonObject top(document, words, [] { return std::string(); });
  check_version(top);
  top.allow({"forkwise", "title", "description", "unit", "decimals", "separators", "variables",
             "correlations", "scenarios", "models", "records"});
  limit(top, top.list("variables").size(), limits::variables, Msg::variables_too_many);
  limit(top, top.list("models").size(), limits::models, Msg::models_too_many);
  Workbook workbook{
      .title = top.text("title"), .description = top.text("description"), .style = read_style(top)};
  std::vector<Variable> variables;
  for (const json& value : top.list("variables"))
    variables.push_back(
        read_variable(top.item(value, Msg::in_variable, variables.size()), workbook.next_id++));
  workbook.variables = std::move(variables);
  const VariableIds ids(*workbook.variables);
  workbook.correlations = read_correlations(top, ids);
  workbook.scenarios = read_scenarios(top, ids);
  for (std::size_t cells = 0; const json& value : top.list("models")) {
    const JsonObject model = top.item(value, Msg::in_model, workbook.models.size());
    workbook.models.push_back({workbook.next_id++, model.text("name"), read_body(model, cells)});
  }
  if (const json* value = top.find("records")) {
    const JsonObject records(*value, words, [] { return std::string("records"); });
    records.allow({"name", "csv"});
    workbook.records = KeptRecords{records.text("name"), records.text("csv")};
  }
  return workbook;
}

}  // namespace

std::expected<Workbook, std::string> read_workbook(std::string_view text, const Words& words) {
  try {
    return read(parse_json(text, words), words);
  } catch (Refusal& refusal) {
    return std::unexpected(std::move(refusal.text));
  }
}

}  // namespace forkwise

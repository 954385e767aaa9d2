#include "core/io/json_source.hpp"
#include "core/io/workbook_file.hpp"
#include "core/limits.hpp"

namespace forkwise {
namespace {

using nlohmann::json;

void limit(const JsonObject& object, std::size_t count, std::size_t most, Msg cause) {
  if (count > most) object.refuse(cause, {{"limit", format_count(most)}});
}

/// `cells` counts across the workbook, before allocating, since padding lets a small file ask for huge
/// tables.
void count_cells(const JsonObject& object, std::size_t rows, std::size_t columns, std::size_t& cells) {
  cells += rows > limits::table_cells / columns ? limits::table_cells + 1 : rows * columns;
  limit(object, cells, limits::table_cells, Msg::table_too_large);
}

/// A short row is padded with blanks, which the editor marks. A long one would lose its last values.
std::vector<Cell> read_row(const JsonObject& object, std::span<const json> values, std::string_view key,
                           std::size_t length) {
  if (values.size() > length) {
    object.refuse(Msg::row_too_long, {{"key", std::string(key)},
                                      {"count", format_count(values.size())},
                                      {"expected", format_count(length)}});
  }
  std::vector<Cell> row(length);
  for (std::size_t i = 0; i < values.size(); ++i) row[i] = object.as_cell(values[i], key);
  return row;
}

std::span<const json> filled_list(const JsonObject& object, std::string_view key) {
  if (object.list(key).empty()) object.refuse(Msg::list_empty, {{"key", std::string(key)}});
  return object.list(key);
}

Objective read_objective(const JsonObject& model) {
  return {static_cast<Goal>(model.choice("goal", spelling::goals).value_or(0)), model.cell("risk_tolerance"),
          model.text("utility")};
}

Experiment read_experiment(const JsonObject& object, std::size_t states, std::size_t& cells) {
  object.allow({"name", "cost", "outcomes", "likelihood", "counts"});
  Experiment experiment{
      .name = object.text("name"), .cost = object.cell("cost"), .counts = object.find("counts") != nullptr};
  if (experiment.counts && object.find("likelihood") != nullptr) object.refuse(Msg::counts_and_likelihood);
  for (const json& outcome : filled_list(object, "outcomes"))
    experiment.outcomes.push_back(object.as_text(outcome, "outcomes"));
  count_cells(object, states, experiment.outcomes.size(), cells);
  const std::string_view key = experiment.counts ? "counts" : "likelihood";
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
  model.allow(
      {"kind", "name", "goal", "risk_tolerance", "utility", "optimism", "states", "actions", "experiments"});
  Table table{.objective = read_objective(model), .optimism = model.cell("optimism")};
  for (const json& value : filled_list(model, "states")) {
    const JsonObject state = model.item(value, Msg::in_state, table.states.size());
    state.allow({"name", "probability"});
    table.states.push_back({state.text("name"), state.cell("probability")});
  }
  const std::span<const json> actions = filled_list(model, "actions");
  count_cells(model, actions.size(), table.states.size(), cells);
  for (const json& value : actions) {
    const JsonObject action = model.item(value, Msg::in_action, table.actions.size());
    action.allow({"name", "payoffs"});
    table.actions.emplace_back(Action{
        action.text("name"), read_row(action, action.list("payoffs"), "payoffs", table.states.size())});
  }
  for (const json& value : model.list("experiments")) {
    table.experiments.emplace_back(read_experiment(
        model.item(value, Msg::in_experiment, table.experiments.size()), table.states.size(), cells));
  }
  return table;
}

void read_node(const JsonObject& object, Node& node) {
  node.name = object.text("name");
  object.allow({"name", "type", "probability", "payoff", "event", "duration", "forced", "note", "children"});
  const auto type = object.choice("type", spelling::node_types);
  node.type = type ? static_cast<NodeType>(*type) : NodeType::end;
  if (node.type == NodeType::end && !object.list("children").empty()) object.refuse(Msg::node_needs_type);
  node.forced = object.flag("forced");
  node.probability = object.cell("probability");
  node.payoff = object.cell("payoff");
  node.duration = object.cell("duration");
  node.event = object.text("event");
  node.note = object.text("note");
}

Tree read_tree(const JsonObject& model) {
  model.allow({"kind", "name", "goal", "risk_tolerance", "utility", "values", "discount_rate", "root"});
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
    if (builder[id].forced) {
      if (next.parent == none || builder[next.parent].type != NodeType::decision || has_forced[next.parent])
        object.refuse(Msg::forced_misplaced);
      has_forced[next.parent] = true;
    }
    const std::span<const json> children = object.list("children");
    for (std::size_t i = children.size(); i-- > 0;) waiting.push_back({&children[i], id, next.level + 1});
  }
  Tree tree = std::move(builder).finish();
  tree.objective = read_objective(model);
  tree.values = static_cast<TreeValues>(model.choice("values", spelling::tree_values).value_or(0));
  tree.discount_rate = model.cell("discount_rate");
  return tree;
}

void read_causes(const JsonObject& owner, const std::string& group, Register& risks) {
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
    limit(owner, (risks.causes.size() + 1) * (columns + rating_count), limits::table_cells,
          Msg::table_too_large);
    cause.extras.resize(columns);
    risks.causes.emplace_back(std::move(cause));
  }
}

Register read_register(const JsonObject& model) {
  model.allow(
      {"kind", "name", "columns", "probability_scale", "severity_scale", "tiers", "causes", "groups"});
  Register risks;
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
  return Shared<Register>(read_register(model));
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

Workbook read(const json& document, const Words& words) {
  if (!document.is_object()) throw Refusal{words(Msg::not_a_workbook)};
  const JsonObject top(document, words, [] { return std::string(); });
  check_version(top);
  top.allow({"forkwise", "title", "description", "unit", "decimals", "separators", "variables", "models"});
  limit(top, top.list("variables").size(), limits::variables, Msg::variables_too_many);
  limit(top, top.list("models").size(), limits::models, Msg::models_too_many);
  Workbook workbook{
      .title = top.text("title"), .description = top.text("description"), .style = read_style(top)};
  std::vector<Variable> variables;
  for (const json& value : top.list("variables")) {
    const JsonObject variable = top.item(value, Msg::in_variable, variables.size());
    variable.allow({"name", "value", "low", "high", "distribution"});
    variables.push_back({workbook.next_id++, variable.text("name"), variable.cell("value"),
                         variable.cell("low"), variable.cell("high"), variable.text("distribution")});
  }
  workbook.variables = std::move(variables);
  for (std::size_t cells = 0; const json& value : top.list("models")) {
    const JsonObject model = top.item(value, Msg::in_model, workbook.models.size());
    workbook.models.push_back({workbook.next_id++, model.text("name"), read_body(model, cells)});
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

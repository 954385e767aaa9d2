// Reading a workbook's network.
#include <algorithm>
#include <set>

#include "core/io/workbook_file.hpp"
#include "core/io/workbook_parts.hpp"
#include "core/limits.hpp"
#include "core/network/names.hpp"

namespace forkwise {
namespace {

using nlohmann::json;

NetworkNode read_heading(const JsonObject& object) {
  object.allow(
      {"name", "label", "type", "states", "parents", "observed", "likelihoods", "at", "note", "table"});
  NetworkNode node{object.text("name"), object.text("label"), object.text("note"),
                   static_cast<NodeKind>(object.choice("type", spelling::node_kinds).value_or(0))};
  if (node.name.empty()) object.refuse(Msg::key_missing, {{"key", "name"}});
  const auto forbid = [&](std::string_view key) {
    if (object.find(key) != nullptr) object.refuse(Msg::key_not_for_node, {{"key", std::string(key)}});
  };
  if (!node.is_random()) forbid("likelihoods");
  forbid(node.kind == NodeKind::decision ? "table" : (node.kind == NodeKind::utility ? "states" : ""));
  if (node.kind == NodeKind::utility) return node;
  limit(object, object.list("states").size(), limits::node_states, Msg::states_too_many);
  std::set<std::string> seen{""};
  for (const json& state : filled_list(object, "states")) {
    if (!seen.insert(node.states.emplace_back(object.as_text(state, "states"))).second)
      object.refuse(Msg::state_not_distinct, {{"name", node.states.back()}});
  }
  return node;
}

template <class T>
T or_refuse(const JsonObject& object, std::expected<T, Message> found) {
  if (!found) object.refuse(Msg::as_it_is, {{"text", object.words()(found.error())}});
  return *found;
}

CellTable read_entries(const JsonObject& object, const NetworkNode& node, TableShape shape) {
  const std::span<const json> rows = object.list("table");
  if (rows.size() > shape.rows)
    object.refuse(Msg::table_rows_too_many,
                  {{"count", format_count(rows.size())}, {"expected", format_count(shape.rows)}});
  CellTable table;
  table.numbers.reserve(shape.size());
  for (const json& row : rows) {
    if (node.kind == NodeKind::utility) {
      table.push_back(object.as_cell(row, "table"));
    } else if (node.kind == NodeKind::deterministic) {
      table.push_back(
          row.is_null() ? Cell() : Cell(or_refuse(object, state_named(node, object.as_text(row, "table")))));
    } else {
      for (const Cell& cell : read_row(object, object.as_list(row, "table"), "table", shape.columns))
        table.push_back(cell);
    }
  }
  while (table.size() < shape.size()) table.push_back({});
  return table;
}

void read_finding(const JsonObject& object, const NetworkNode& node, Index index, Network& network) {
  const bool is_soft = object.find("likelihoods") != nullptr;
  if (object.find("observed") != nullptr) {
    if (is_soft) object.refuse(Msg::key_not_for_node, {{"key", "likelihoods"}});
    network.findings.push_back({index, or_refuse(object, state_named(node, object.text("observed")))});
  } else if (is_soft) {
    network.findings.push_back(
        {index, none, read_row(object, object.list("likelihoods"), "likelihoods", node.states.size())});
  }
}

void read_position(const JsonObject& object, Network& network) {
  constexpr double farthest = 1e7;
  if (object.find("at") == nullptr) return;
  std::vector<float> both;
  for (const Cell& cell : read_row(object, object.list("at"), "at", 2)) {
    if (cell.number() == nullptr || std::abs(*cell.number()) > farthest) object.refuse(Msg::not_a_position);
    both.push_back(static_cast<float>(*cell.number()));
  }
  network.positions.push_back({both[0], both[1]});
}

void read_question(const JsonObject& model, const NodeNames& names, Network& network) {
  network.method = static_cast<Method>(model.choice("method", spelling::methods).value_or(0));
  if (const Cell draws = model.cell("draws"); !draws.is_blank()) {
    if (draws.number() == nullptr || *draws.number() < 1 || *draws.number() > limits::network_draws)
      model.refuse(Msg::draws_out_of_range, {{"limit", format_count(limits::network_draws)}});
    network.draws = static_cast<Index>(*draws.number());
  }
  if (model.find("target") == nullptr) return;
  network.target = or_refuse(model, names.find(model.text("target")));
  if (!network[network.target].is_random()) model.refuse(Msg::target_not_random);
  if (model.find("target_state") != nullptr)
    network.target_state = or_refuse(model, state_named(network[network.target], model.text("target_state")));
}

}  // namespace

Network read_network_model(const JsonObject& model, std::size_t& cells) {
  Network network{.objective = read_objective(
                      model, {"rule", "method", "draws", "target", "target_state", "nodes"}, false)};
  const std::span<const json> values = model.list("nodes");
  limit(model, values.size(), limits::network_nodes, Msg::nodes_too_many);
  const auto object_at = [&](Index index) { return model.item(values[index], Msg::in_node, index); };
  Nodes nodes;
  for (Index index = 0; index < values.size(); ++index) nodes.emplace_back(read_heading(object_at(index)));
  const NodeNames names(nodes);
  std::size_t entries = 0;
  for (Index index = 0; index < values.size(); ++index) {
    const JsonObject object = object_at(index);
    NetworkNode node = *nodes[index];
    if (names.find(node.name) != index) object.refuse(Msg::node_twice);
    limit(object, object.list("parents").size(), limits::node_parents, Msg::parents_too_many);
    for (const json& value : object.list("parents")) {
      const Index parent = or_refuse(object, names.find(object.as_text(value, "parents")));
      if (std::ranges::contains(node.parents, parent))
        object.refuse(Msg::parent_twice, {{"name", nodes[parent]->name}});
      if (nodes[parent]->kind == NodeKind::utility) object.refuse(Msg::utility_has_no_children);
      node.parents.push_back(parent);
    }
    const TableShape shape = shape_of(nodes, node);
    limit(object, entries += shape.size(), limits::network_entries, Msg::network_too_large);
    // Padding lets a small file ask for many huge tables.
    const std::size_t missing_rows = shape.rows - std::min(shape.rows, object.list("table").size());
    limit(object, cells += missing_rows * shape.columns, limits::table_cells, Msg::network_too_large);
    node.table = read_entries(object, node, shape);
    read_finding(object, node, index, network);
    read_position(object, network);
    nodes[index] = std::move(node);
  }
  if (const std::optional<std::string> cycle = cycle_in(nodes))
    model.refuse(Msg::arcs_form_cycle, {{"cycle", *cycle}});
  if (network.positions.size() < nodes.size()) network.positions.clear();
  network.nodes = std::move(nodes);
  read_question(model, names, network);
  return network;
}

}  // namespace forkwise

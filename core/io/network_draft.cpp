#include "core/io/network_draft.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/limits.hpp"
#include "core/text/unicode.hpp"

namespace forkwise::netfile {
namespace {

/// Published tables are rounded. The little extra lets 0.333 three times through.
constexpr double rounding_in_files = 0.001 + 1e-12;
/// Dividing by such a sum would only disturb the last digits.
constexpr double rounding_in_sums = 1e-14;

/// Unlike `change`, it copies nothing, as the draft is the node's only owner.
template <class Change>
void change_in_place(Shared<NetworkNode>& shared, const Change& apply) {
  std::ignore = std::move(shared).update([&](NetworkNode node) {
    apply(node);
    return node;
  });
}

}  // namespace

void add_state(std::vector<std::string>& states, std::string state, std::size_t at) {
  check_limit(states.size() + 1, limits::node_states, Msg::netfile_too_many_states, at);
  states.push_back(std::move(state));
}

std::optional<Position> position_of(double x, double y) {
  constexpr double farthest = 1e7;
  if (std::abs(x) < farthest && std::abs(y) < farthest)
    return Position{static_cast<float>(x), static_cast<float>(y)};
  return std::nullopt;
}

void flip(std::vector<Position>& positions) {
  if (positions.empty()) return;
  const auto [top, bottom] = std::ranges::minmax(positions, {}, &Position::y);
  for (Position& position : positions) position.y = top.y + bottom.y - position.y;
}

Index Draft::add(NetworkNode node, std::size_t at, std::optional<Position> position) {
  subject = node.name;
  if (node.name.empty()) refuse(at, Msg::netfile_nameless);
  check_limit(nodes_.size() + 1, limits::network_nodes, Msg::netfile_too_many_nodes, at);
  if (!by_name_.emplace(node.name, size()).second) refuse(at, Msg::netfile_node_twice);
  if (node.label == node.name) node.label.clear();
  if (node.note == node.name) node.note.clear();

  std::vector<std::string>& states = node.states;
  if (node.kind == NodeKind::utility) {
    states.clear();
  } else if (states.empty()) {
    refuse(at, Msg::netfile_no_states);
  }
  states_ += states.size();
  check_limit(states_, limits::network_entries, Msg::netfile_too_many_entries, at);
  std::vector<Index> order(states.size());
  for (Index state = 0; state < states.size(); ++state) {
    if (states[state].empty()) states[state] = std::to_string(state);
    order[state] = state;
  }
  const auto name_of = [&](Index state) { return std::string_view(states[state]); };
  std::ranges::sort(order, {}, name_of);
  if (const auto twice = std::ranges::adjacent_find(order, {}, name_of); twice != order.end())
    refuse(at, Msg::netfile_state_twice, {{"state", states[*twice]}});

  details_.push_back({at, position, std::move(order)});
  nodes_.emplace_back(std::move(node));
  return size() - 1;
}

void Draft::add_parent(std::vector<Index>& parents, std::string_view parent, std::size_t at) const {
  check_limit(parents.size() + 1, limits::node_parents, Msg::netfile_too_many_parents, at);
  const Index found = node_named(parent, at);
  if (std::ranges::find(parents, found) != parents.end())
    refuse(at, Msg::netfile_parent_twice, {{"name", std::string(parent)}});
  if (nodes_[found]->kind == NodeKind::utility)
    refuse(at, Msg::netfile_utility_parent, {{"name", std::string(parent)}});
  parents.push_back(found);
}

TableShape Draft::connect(Index node, std::vector<Index> parents, std::size_t at) {
  subject = nodes_[node]->name;
  if (std::exchange(details_[node].is_connected, true)) refuse(at, Msg::netfile_table_twice);
  details_[node].at = at;
  change_in_place(nodes_[node], [&](NetworkNode& own) { own.parents = std::move(parents); });
  const TableShape shape = shape_of(nodes_, *nodes_[node]);
  entries_ += shape.size();
  check_limit(entries_, limits::network_entries, Msg::netfile_too_many_entries, at);
  return shape;
}

void Draft::normalize(Index node, std::size_t row, std::span<double> numbers, RowsHold rows,
                      std::size_t at) const {
  double sum = 0;
  for (const double number : numbers) {
    if (number < 0) refuse(at, Msg::netfile_negative, {{"number", words_.number(number)}});
    sum += number;
  }
  if (std::abs(sum - 1) <= rounding_in_sums) return;
  if (!std::isfinite(sum)) refuse(at, Msg::netfile_not_finite);
  if (rows == RowsHold::counts ? sum == 0 : std::abs(sum - 1) > rounding_in_files) {
    refuse(at, nodes_[node]->parents.empty() ? Msg::netfile_sum : Msg::netfile_row_sum,
           {{"row", row_name(node, row)}, {"sum", words_.number(sum, 6)}});
  }
  for (double& number : numbers) number /= sum;
}

void Draft::fill(Index node, std::vector<double> numbers, std::size_t at, RowsHold rows,
                 std::span<const std::size_t> row_places) {
  const NetworkNode& own = *nodes_[node];
  subject = own.name;
  if (std::exchange(details_[node].is_filled, true)) refuse(at, Msg::netfile_table_twice);
  const TableShape shape = shape_of(nodes_, own);
  check_count(numbers.size(), shape.size(), at);
  if (own.kind == NodeKind::chance || own.kind == NodeKind::noisy) {
    for (std::size_t row = 0; row < shape.rows; ++row) {
      normalize(node, row, std::span(numbers).subspan(row * shape.columns, shape.columns), rows,
                row_places.empty() ? at : row_places[row]);
    }
  } else if (!std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); })) {
    refuse(at, Msg::netfile_not_finite);
  }
  change_in_place(nodes_[node], [&](NetworkNode& filled) { filled.table = CellTable{std::move(numbers)}; });
}

void Draft::fill_undefined(Index node, std::size_t at) {
  const NetworkNode& own = *nodes_[node];
  if (own.kind == NodeKind::decision) return;
  remark(Msg::netfile_tables_assumed, own.name);
  const TableShape shape = shape_of(nodes_, own);
  fill(node, std::vector<double>(shape.size(), own.is_random() ? 1.0 / shape.columns : 0), at);
}

void Draft::remark(Msg sentence, std::string_view about) {
  std::vector<std::string>& names = remarks_[sentence];
  if (std::string added = shown(about); names.empty() || names.back() != added)
    names.push_back(std::move(added));
}

Index Draft::find(std::string_view node) const {
  const auto found = by_name_.find(node);
  return found == by_name_.end() ? none : found->second;
}

Index Draft::find_state(Index node, std::string_view state) const {
  const std::vector<std::string>& states = nodes_[node]->states;
  const std::vector<Index>& order = details_[node].states_by_name;
  const auto found = std::ranges::lower_bound(order, state, {},
                                              [&](Index place) { return std::string_view(states[place]); });
  return found != order.end() && states[*found] == state ? *found : none;
}

Index Draft::node_named(std::string_view node, std::size_t at) const {
  const Index found = find(node);
  if (found == none) refuse(at, Msg::netfile_unknown_node, {{"name", std::string(node)}});
  return found;
}

Index Draft::state_named(Index node, std::string_view state, std::size_t at) const {
  const Index found = find_state(node, state);
  if (found == none)
    refuse(at, Msg::netfile_unknown_state, {{"state", std::string(state)}, {"name", nodes_[node]->name}});
  return found;
}

std::string Draft::row_name(Index node, std::size_t row) const {
  const NetworkNode& own = *nodes_[node];
  const auto setting = [&](Index parent, std::size_t state) {
    return shown(nodes_[parent]->name) + " = " + shown(nodes_[parent]->states[state]);
  };
  if (own.kind == NodeKind::noisy) {
    for (const Index parent : own.parents) {
      if (row < nodes_[parent]->states.size()) return setting(parent, row);
      row -= nodes_[parent]->states.size();
    }
    return words_(Msg::netfile_leak);
  }
  std::vector<std::string> settings;
  for (const Index state : combination(nodes_, own.parents, row))
    settings.push_back(setting(own.parents[settings.size()], state));
  return join(settings, words_(Msg::list_separator));
}

void Draft::check_for_cycle() {
  const std::optional<std::string> cycle = cycle_in(nodes_);
  if (!cycle) return;
  // The line of the node that the cycle is shown from.
  const auto first = std::ranges::find_if(
      nodes_, [&](const auto& node) { return cycle->starts_with(node->title() + " → "); });
  refuse(first == nodes_.end() ? 0 : details_[first - nodes_.begin()].at, Msg::netfile_cycle,
         {{"cycle", *cycle}});
}

std::vector<Position> Draft::positions() const {
  std::vector<Position> all;
  for (const Details& details : details_) {
    if (!details.position) return {};
    all.push_back(*details.position);
  }
  // Programs that keep no layout put every node in one place.
  if (all.size() > 1 && std::ranges::adjacent_find(all, std::not_equal_to()) == all.end()) return {};
  if (is_flipped_) flip(all);
  return all;
}

NetworkFile Draft::finish() {
  for (Index node = 0; node < size(); ++node) {
    if (details_[node].is_filled || nodes_[node]->kind == NodeKind::decision) continue;
    subject = nodes_[node]->name;
    refuse(details_[node].at, Msg::netfile_no_table);
  }
  subject.clear();
  if (nodes_.empty()) refuse(0, Msg::netfile_no_nodes);
  check_for_cycle();

  // What bnlearn and others call a network that has no name.
  NetworkFile file{is_word(name, "unknown") ? "" : on_one_line(name), std::string(trimmed(description))};
  for (const auto& [sentence, names] : remarks_) {
    if (!file.description.empty()) file.description += "\n\n";
    file.description += words_(sentence, {{"names", join(names, words_(Msg::list_separator))}});
  }
  file.network.positions = positions();
  file.network.nodes = std::move(nodes_);
  return file;
}

}  // namespace forkwise::netfile

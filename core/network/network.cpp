#include "core/network/network.hpp"

#include <algorithm>

#include "core/limits.hpp"
#include "core/text/words.hpp"

namespace forkwise {

const Finding* Network::finding(Index node) const {
  const auto found = std::ranges::lower_bound(findings, node, {}, &Finding::node);
  return found != findings.end() && found->node == node ? &*found : nullptr;
}

Index Network::find(std::string_view name) const {
  for (Index node = 0; node < size(); ++node) {
    if ((*this)[node].name == name) return node;
  }
  return none;
}

Index Network::observed(Index node) const {
  const Finding* found = finding(node);
  return found != nullptr ? found->state : none;
}

Index Network::asked() const {
  for (Index node = 0; target == none && node < size(); ++node) {
    if ((*this)[node].is_random() && observed(node) == none) return node;
  }
  return target;
}

bool Network::decides() const {
  return std::ranges::any_of(*nodes, [](const auto& node) { return !node->is_random(); });
}

namespace {

std::size_t combinations(const Nodes& nodes, const NetworkNode& node, std::size_t columns) {
  const std::uint64_t too_many = (limits::network_entries / std::max<std::size_t>(columns, 1)) + 1;
  std::uint64_t rows = 1;
  for (const Index parent : node.parents) rows = std::min(rows * nodes[parent]->states.size(), too_many);
  return static_cast<std::size_t>(rows);
}

}  // namespace

TableShape shape_of(const Nodes& nodes, const NetworkNode& node) {
  if (node.kind == NodeKind::decision) return {};
  const std::size_t columns =
      node.kind == NodeKind::chance || node.kind == NodeKind::noisy ? node.states.size() : 1;
  if (node.kind != NodeKind::noisy) return {combinations(nodes, node, columns), columns};
  std::size_t rows = 1;
  for (const Index parent : node.parents) rows += nodes[parent]->states.size();
  return {std::min(rows, (limits::network_entries / std::max<std::size_t>(columns, 1)) + 1), columns};
}

std::vector<Index> combination(const Nodes& nodes, std::span<const Index> parents, std::size_t row) {
  std::vector<Index> states(parents.size());
  for (std::size_t i = states.size(); i-- > 0;) {
    const std::size_t count = nodes[parents[i]]->states.size();
    states[i] = static_cast<Index>(row % count);
    row /= count;
  }
  return states;
}

std::size_t row_of(const Nodes& nodes, std::span<const Index> parents, std::span<const Index> states) {
  std::size_t row = 0;
  for (const Index parent : parents) row = (row * nodes[parent]->states.size()) + states[parent];
  return row;
}

std::pair<Index, Index> cause_of(const Nodes& nodes, const NetworkNode& node, std::size_t row) {
  Index place = 0;
  for (; place < node.parents.size() && row >= nodes[node.parents[place]]->states.size(); ++place)
    row -= nodes[node.parents[place]]->states.size();
  return {place, static_cast<Index>(row)};
}

std::optional<std::vector<double>> expanded(const Nodes& nodes, const NetworkNode& node,
                                            std::span<const double> numbers) {
  const std::size_t columns = node.states.size();
  const std::size_t rows = combinations(nodes, node, columns);
  if (rows * columns > limits::network_entries) return std::nullopt;
  if (node.kind == NodeKind::chance) return std::vector<double>(numbers.begin(), numbers.end());
  std::vector<double> table;
  if (node.kind == NodeKind::deterministic) {
    table.resize(rows * columns);
    for (std::size_t row = 0; row < rows; ++row) {
      for (std::size_t state = 0; state < columns; ++state)
        table[(row * columns) + state] = numbers[row] == static_cast<double>(state) ? 1 : 0;
    }
    return table;
  }
  // One cause at a time, and only by adding, so that tiny probabilities keep their digits.
  const std::span<const double> leak = numbers.last(columns);
  table.assign(leak.begin(), leak.end());
  for (const Index parent : node.parents) {
    const std::size_t causes = nodes[parent]->states.size();
    std::vector<double> wider(table.size() * causes);
    for (std::size_t row = 0; row < wider.size() / columns; ++row) {
      const double* before = &table[row / causes * columns];
      const double* cause = &numbers[row % causes * columns];
      double later_before = 0;
      double later_cause = 0;
      for (std::size_t state = columns; state-- > 0;) {
        later_cause += cause[state];
        wider[(row * columns) + state] = (before[state] * later_cause) + (cause[state] * later_before);
        later_before += before[state];
      }
    }
    table = std::move(wider);
    numbers = numbers.subspan(causes * columns);
  }
  return table;
}

std::size_t entries_of(const Nodes& nodes) {
  std::size_t entries = 0;
  for (const auto& node : nodes)
    entries = std::min(entries + shape_of(nodes, *node).size(), limits::network_entries + 1);
  return entries;
}

std::vector<std::vector<Index>> children_of(const Nodes& nodes) {
  std::vector<std::vector<Index>> children(nodes.size());
  for (Index node = 0; node < nodes.size(); ++node) {
    for (const Index parent : nodes[node]->parents) children[parent].push_back(node);
  }
  return children;
}

std::vector<Index> parents_first(const Nodes& nodes) {
  const std::vector<std::vector<Index>> children = children_of(nodes);
  std::vector<std::size_t> waiting;
  std::vector<Index> order;
  for (Index node = 0; node < nodes.size(); ++node) {
    if (waiting.emplace_back(nodes[node]->parents.size()) == 0) order.push_back(node);
  }
  for (std::size_t next = 0; next < order.size(); ++next) {
    for (const Index child : children[order[next]]) {
      if (--waiting[child] == 0) order.push_back(child);
    }
  }
  return order;
}

bool leads_to(const Nodes& nodes, Index from, Index to) {
  std::vector<bool> is_above(nodes.size());
  for (std::vector<Index> waiting{to}; !waiting.empty();) {
    const Index node = waiting.back();
    waiting.pop_back();
    for (const Index parent : nodes[node]->parents) {
      if (!is_above[parent]) waiting.push_back(parent);
      is_above[parent] = true;
    }
  }
  return is_above[from];
}

std::optional<std::string> cycle_in(const Nodes& nodes) {
  std::vector<bool> is_clear(nodes.size());
  for (const Index node : parents_first(nodes)) is_clear[node] = true;
  auto at = static_cast<Index>(std::ranges::find(is_clear, false) - is_clear.begin());
  if (at == nodes.size()) return std::nullopt;
  // Every node that is left has a parent that is left, so climbing must come round.
  std::vector<Index> climbed;
  std::vector<bool> is_seen(nodes.size());
  while (!is_seen[at]) {
    is_seen[at] = true;
    climbed.push_back(at);
    at = *std::ranges::find_if(nodes[at]->parents, [&](Index parent) { return !is_clear[parent]; });
  }
  constexpr std::size_t longest = 12;
  std::vector<std::string> names{nodes[at]->title()};
  for (; climbed.back() != at && names.size() <= longest; climbed.pop_back())
    names.push_back(names.size() == longest ? "…" : nodes[climbed.back()]->title());
  names.push_back(names.front());
  return join(names, " → ");
}

}  // namespace forkwise

#include <algorithm>
#include <ranges>

#include "core/limits.hpp"
#include "core/model/bayes_formulas.hpp"
#include "core/network/edit.hpp"

namespace forkwise {
namespace {

/// A random node's table with a row for each combination, read by the states of all the nodes.
class Rows {
 public:
  Rows(const NetworkPlan& plan, std::span<const double> slots, Index index)
      : nodes_(*plan.network->nodes), node_(*nodes_[index]) {
    if (auto table = expanded(nodes_, node_, plan.numbers(index, Batch(slots)))) numbers_ = std::move(*table);
  }

  [[nodiscard]] bool fits() const { return !numbers_.empty(); }
  [[nodiscard]] bool follows_variables() const { return node_.table->follows_variables(); }

  [[nodiscard]] std::span<const double> numbers(std::span<const Index> states) const {
    return std::span(numbers_).subspan(start(states), node_.states.size());
  }
  [[nodiscard]] std::vector<std::string> operands(std::span<const Index> states) const {
    std::vector<Cell> cells;
    for (std::size_t place = start(states); cells.size() < node_.states.size(); ++place)
      cells.push_back(node_.kind == NodeKind::chance ? node_.table->at(place) : numbers_[place]);
    return probability_operands(cells);
  }

 private:
  [[nodiscard]] std::size_t start(std::span<const Index> states) const {
    return row_of(nodes_, node_.parents, states) * node_.states.size();
  }

  const Nodes& nodes_;
  const NetworkNode& node_;
  std::vector<double> numbers_;
};

/// Bayes' rule for one state of the child. Where that cannot happen, the prior stands.
RevisionFormulas revised(const Rows& prior, const Rows& likelihood, std::vector<Index>& states, Index from,
                         Index seen, bool as_formulas) {
  const std::span<const double> chances = prior.numbers(states);
  std::vector<std::string> operands;
  std::vector<double> joint;
  double total = 0;
  for (states[from] = 0; states[from] < chances.size(); ++states[from]) {
    total += joint.emplace_back(chances[states[from]] * likelihood.numbers(states)[seen]);
    if (as_formulas) operands.push_back(likelihood.operands(states)[seen]);
  }
  if (as_formulas) return revise(prior.operands(states), operands);
  RevisionFormulas numbers{std::min(total, 1.0)};
  for (std::size_t i = 0; i < joint.size(); ++i)
    numbers.posterior.emplace_back(total > 0 ? joint[i] / total : chances[i]);
  return numbers;
}

}  // namespace

std::expected<Network, Message> with_arc_reversed(const NetworkPlan& plan, std::span<const double> slots,
                                                  Index from, Index to) {
  Network network = *plan.network;
  if (!network[from].is_random() || !network[to].is_random())
    return std::unexpected(Message{Msg::reversal_needs_chance});
  const Rows prior(plan, slots, from);
  const Rows likelihood(plan, slots, to);
  for (const auto& [node, rows] : {std::pair(from, &prior), std::pair(to, &likelihood)}) {
    if (network[node].kind == NodeKind::noisy && rows->follows_variables())
      return std::unexpected(Message{Msg::reversal_loses_formulas, {{"node", network[node].title()}}});
  }
  NetworkNode parent = network[from];
  NetworkNode child = network[to];
  std::erase(child.parents, from);
  for (const Index each : parent.parents) {
    if (!std::ranges::contains(child.parents, each)) child.parents.push_back(each);
  }
  parent.parents = child.parents;
  parent.parents.push_back(to);
  parent.kind = child.kind = NodeKind::chance;
  Nodes nodes = *network.nodes;
  nodes[from] = parent;
  nodes[to] = child;
  if (const std::optional<std::string> cycle = cycle_in(nodes))
    return std::unexpected(Message{Msg::arc_makes_cycle, {{"cycle", *cycle}}});
  const bool as_formulas = prior.follows_variables() || likelihood.follows_variables();
  constexpr std::size_t most_formulas = 10'000;
  if (!prior.fits() || !likelihood.fits() || entries_of(nodes) > limits::network_entries ||
      parent.parents.size() > limits::node_parents ||
      (as_formulas && shape_of(nodes, parent).size() * parent.states.size() > most_formulas))
    return std::unexpected(Message{Msg::reversal_too_large});

  CellTable marginal;
  CellTable posterior;
  std::vector<Index> states(nodes.size());
  for (std::size_t row = 0, rows = shape_of(nodes, child).rows; row < rows; ++row) {
    for (const auto& [node, state] : std::views::zip(child.parents, combination(nodes, child.parents, row)))
      states[node] = state;
    for (Index seen = 0; seen < child.states.size(); ++seen) {
      const RevisionFormulas found = revised(prior, likelihood, states, from, seen, as_formulas);
      marginal.push_back(found.outcome);
      for (const Cell& cell : found.posterior) posterior.push_back(cell);
    }
  }
  child.table = std::move(marginal);
  parent.table = std::move(posterior);
  nodes[from] = std::move(parent);
  nodes[to] = std::move(child);
  network.nodes = std::move(nodes);
  return network;
}

}  // namespace forkwise

// Random networks, and their answers by listing every combination of states.
#pragma once

#include "core/network/edit.hpp"
#include "tests/core/support.hpp"

namespace forkwise {

struct NetworkRecipe {
  Index nodes = 7;
  Index decisions = 0;  // each also brings a utility
  bool is_polytree = false;
};

/// With every kind of node, and many probabilities of 0. Each node comes after its parents.
[[nodiscard]] Network random_network(Random& random, NetworkRecipe recipe = {});

/// Hard and soft findings, which may well be impossible.
void observe_at_random(Random& random, Network& network);

/// P(node's state | parents' states), from the definitions. Its table must hold plain numbers.
[[nodiscard]] double chance_of(const Network& network, Index node, std::span<const Index> states);

/// Calls `use` with each combination of states and its probability together with the findings. A decision
/// takes each of its options with a weight of 1.
void for_each_world(const Network& network, const std::function<void(std::span<const Index>, double)>& use);

/// Without decisions.
[[nodiscard]] Beliefs enumerate(const Network& network);
void check_same(const Beliefs& found, const Beliefs& expected, double tolerance = 1e-10);

[[nodiscard]] NetworkSolution network_solution(const Workbook& workbook,
                                               Effort effort = {Effort::Explaining::always});
[[nodiscard]] NetworkSolution network_solution(const Network& network,
                                               Effort effort = {Effort::Explaining::always});
/// From the members of a workbook's model, besides its kind.
[[nodiscard]] Network network_of(const std::string& members);

}  // namespace forkwise

#pragma once

#include "core/tree/edit.hpp"

namespace forkwise {

/// Swaps a chance node with the chance nodes that follow it, by Bayes' rule. Every path keeps its
/// probability, payoff and timing, and the new probabilities are formulas in the old ones. Each branch must
/// lead to a chance node, and those must have the same branch names.
[[nodiscard]] TreeOrRefusal flipped(Tree tree, Id id);

}  // namespace forkwise

#pragma once

#include "core/network/plan.hpp"
#include "core/tree/edit.hpp"

namespace forkwise {

/// The tree that poses the same choices: what is seen and decided in its order, and then whatever else the
/// payoffs depend on. What cannot happen is left out. Payoffs stay formulas, and so does each probability
/// that needs no revising. For a network that has been solved.
[[nodiscard]] TreeOrRefusal to_tree(const NetworkPlan& plan, std::span<const double> slots);

}  // namespace forkwise

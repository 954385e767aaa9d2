// Rolling a tree back, and what follows from its best policy.
#pragma once

#include "core/tree/information.hpp"
#include "core/tree/plan.hpp"

namespace forkwise {

/// What is known of one Step.
struct StepResult {
  Sum worth;             // from here on, with its own payoff
  Sum before;            // the payoffs of the branches above it
  double reach = 0;      // the probability of getting here under the policy
  Index chosen = none;   // a decision's branch: the forced one, or else the first of the best
  bool is_best = false;  // as a branch of a decision: it ties for the best
  bool on_policy = false;

  [[nodiscard]] double whole_path() const { return (before + worth).value(); }
};

struct TreeSolution {
  std::vector<StepResult> steps;
  double free_value = 0;  // with no choice forced
  Profile risk_profile;   // empty if the value is withheld
  std::vector<EventValue> information;

  [[nodiscard]] double value() const { return steps.front().worth.value(); }
};

[[nodiscard]] TreeSolution solve(const TreePlan& plan, std::span<const double> slots);

/// The figure shown beside a node, as the tree's TreeValues asks.
[[nodiscard]] double shown_value(const TreePlan& plan, const TreeSolution& solution,
                                 std::span<const double> slots, Index step);

/// The branches of a decision that could be taken: the forced one, or all that tie for the best.
[[nodiscard]] std::vector<Index> choices_at(const TreePlan& plan, const TreeSolution& solution, Index step);

/// The decisions that the policy can reach, in the tree's order.
[[nodiscard]] std::vector<Index> policy_decisions(const TreePlan& plan, const TreeSolution& solution);

}  // namespace forkwise

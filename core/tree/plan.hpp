#pragma once

#include <span>

#include "core/model/plan.hpp"
#include "core/tree/tree.hpp"

namespace forkwise {

class TreePlan final : public Plan {
 public:
  TreePlan(Shared<Tree> source, Id model, const FormulaScope& scope);

  [[nodiscard]] ChoicesOrWhyNot choices(std::span<const double> slots) const override;

  [[nodiscard]] Branches branches(Index step) const { return {steps, step}; }
  [[nodiscard]] const Node& node(Index step) const { return (*tree)[steps[step].id]; }
  [[nodiscard]] bool is_blank() const { return steps.size() == 1 && node(0).payoff.is_blank(); }
  [[nodiscard]] double sign() const { return preference.sign(); }

  Shared<Tree> tree;
  std::vector<Step> steps;
  std::vector<Index> step_of;  // by Id; `none` for a removed node
  Slot discount_rate = 0;
  bool has_forced = false;
  bool has_events = false;
  bool is_discounted = false;

 private:
  [[nodiscard]] std::vector<double> totals(std::span<const double> slots) const override;
};

}  // namespace forkwise

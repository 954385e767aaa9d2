#include "core/model/link_reach.hpp"

#include "core/model/step_choices.hpp"

namespace forkwise {

LinkReach::LinkReach(const Choices& choices, const Batch& uses, const Batch& batch) {
  const auto* laid_out = dynamic_cast<const StepChoices*>(&choices);
  if (laid_out == nullptr || choices.preference.ignores_chances()) return;
  const std::span<const Step> steps = laid_out->steps;
  std::vector<bool> leads(steps.size());
  for (std::size_t i = steps.size(); i-- > 0;) {
    leads[i] = leads[i] || uses.varies(steps[i].payoff);
    if (leads[i] && i > 0) leads[steps[i].parent] = true;
  }
  std::vector<Index> places(steps.size(), none);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (!leads[i]) continue;
    places[i] = static_cast<Index>(branchings_.size());
    branchings_.push_back(
        {i == 0 ? none : places[steps[i].parent], batch[steps[i].probability], uses.varies(steps[i].payoff)});
  }
  if (std::ranges::all_of(branchings_, [](const Branching& each) { return each.probability.stride == 0; }))
    branchings_.clear();
}

std::span<const double> LinkReach::weighed(std::span<const double> weights) {
  return branchings_.empty() ? weights
                             : rows_.emplace_back(weights, std::vector<double>(weights.size())).second;
}

void LinkReach::run() {
  std::vector<double> chances(branchings_.size());
  for (std::size_t lane = 0; !rows_.empty() && lane < rows_.front().first.size(); ++lane) {
    double reach = 0;
    for (std::size_t i = 0; const auto& [parent, probability, uses_link] : branchings_) {
      const double chance = chances[i++] = (parent == none ? 1 : chances[parent]) * probability[lane];
      reach += uses_link ? chance : 0;
    }
    for (auto& [from, to] : rows_) to[lane] = from[lane] * reach;
  }
}

}  // namespace forkwise

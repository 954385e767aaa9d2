#include "core/model/choices.hpp"

namespace forkwise {

Policy Choices::base_policy(std::span<const double> slots) const {
  const Batch batch(slots);
  Utility utility(preference, batch);
  Policy policy(decisions.size());
  for (Index round = 0; round < rounds; ++round) {
    const std::unique_ptr<HeldRun> run = held_run(batch, policy);
    run->run(Stream(0, ""), 0);
    std::vector<double> weights;
    std::vector<double> parts;
    for (const auto& row : run->weights) weights.push_back(row[0]);
    for (const auto& row : run->parts) parts.push_back(row[0]);
    policy = best_policy(weights, parts, utility);
  }
  return policy;
}

}  // namespace forkwise

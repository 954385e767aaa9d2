// Importance sampling, steered toward the evidence by message passing (Yuan and Druzdzel 2003).
#pragma once

#include "core/network/factors.hpp"

namespace forkwise {

struct Sampled {
  Beliefs beliefs;                          // not possible if no draw fitted the evidence
  std::vector<std::vector<double>> errors;  // the standard error of each share
  double effective_draws = 0;
};

/// `order` has each node after its parents. The same input gives the same answer.
[[nodiscard]] Sampled sample(const Structure& structure, const Tables& tables, const Evidence& evidence,
                             std::span<const Index> order, Index draws);

}  // namespace forkwise

// Exact beliefs in every node. Where one tree for all of them is costly, each of several takes some of the
// nodes that have no children, and so can leave out the others (Lin and Druzdzel 1997).
#pragma once

#include "core/network/inference.hpp"

namespace forkwise {

class Survey {
 public:
  /// The first `nodes` variables are wanted. The structure must outlive it.
  Survey(const Structure& structure, const Evidence& evidence, Index nodes, Budget budget = {},
         Inference::Wanting wanting = Inference::Wanting::variables);

  [[nodiscard]] const InferenceCost& cost() const { return cost_; }
  [[nodiscard]] bool is_feasible() const { return parts_.back().is_feasible(); }

  [[nodiscard]] Beliefs beliefs(const Tables& tables, const Evidence& evidence) const;

 private:
  Index nodes_;
  std::vector<Inference> parts_;
  InferenceCost cost_;
};

}  // namespace forkwise

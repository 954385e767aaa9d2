// Pearl's message passing: exact where the arcs form no loop, and otherwise an estimate.
#pragma once

#include "core/network/factors.hpp"

namespace forkwise {

struct Passing {
  Beliefs beliefs;                           // of the nodes' variables; their log_evidence is Bethe's
  std::vector<std::vector<double>> support;  // by variable: the likelihood of the evidence below it, scaled
  Index rounds = 0;
  bool has_settled = false;
  bool has_loops = false;
};

inline constexpr Index most_rounds = 100;

/// If it finds the evidence impossible then it is, but it may miss that it is.
[[nodiscard]] Passing pass_messages(const Structure& structure, const Tables& tables,
                                    const Evidence& evidence, Index rounds = most_rounds);

}  // namespace forkwise

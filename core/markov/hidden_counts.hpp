// The expectation step of Baum-Welch.
#pragma once

#include "core/markov/baum_welch.hpp"

namespace forkwise {

struct HiddenCounts {
  /// In proportion to how often each start, move and symbol is expected to have happened.
  HiddenChain expected;
  double log_likelihood = 0;  // if it is -infinity, the counts have no meaning
};

[[nodiscard]] HiddenCounts count_hidden(const HiddenChain& chain, const Sequences& sequences);

}  // namespace forkwise

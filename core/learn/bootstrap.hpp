// How often each arc comes back when the records are drawn again with replacement.
#pragma once

#include <map>

#include "core/learn/structural_em.hpp"

namespace forkwise::network_learner {

/// By the arc's ends, from and to.
using ArcTally = std::map<std::pair<Index, Index>, Index>;

[[nodiscard]] std::expected<ArcTally, Message> resample_arcs(const Cases& cases, Searching searching,
                                                             const TablePrior& prior,
                                                             std::span<const Parents> starts, Index resamples,
                                                             Progress progress);

}  // namespace forkwise::network_learner

// Iterated local search over orders of the nodes, each of which takes its best parents from those before it.
#pragma once

#include "core/learn/arcs.hpp"
#include "core/learn/family_scorer.hpp"
#include "core/math/random.hpp"

namespace forkwise::network_learner {

/// Never worse than `start`, whose parents must be sorted and obey the rules. It ends when it has long found
/// nothing better, or has done `budget` more work, in the scorer's units.
[[nodiscard]] Parents search_orders(FamilyScorer& scorer, const ArcRules& rules, const Parents& start,
                                    double budget, Stream stream, Progress progress);

}  // namespace forkwise::network_learner

// How well the records bear out each arc.
#pragma once

#include "core/learn/bootstrap.hpp"

namespace forkwise::network_learner {

/// Sets `arcs` and `doubtful`, by falling gain and confidence. The network and `resamples` must be set.
void weigh_arcs(LearnedNetwork& learned, const FamilyTables& counts, std::span<const Index> sizes,
                const Scoring& scoring, const ArcTally& tally);

/// Ends each node's note with the support of its arcs, in place of any from an earlier learning.
void note_support(LearnedNetwork& learned, const Words& words);

}  // namespace forkwise::network_learner

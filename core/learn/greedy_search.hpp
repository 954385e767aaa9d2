// The searches that change one arc at a time. Parents are sorted, and obey the rules.
#pragma once

#include "core/learn/arcs.hpp"
#include "core/learn/family_scorer.hpp"

namespace forkwise::network_learner {

/// Adds, drops or reverses whichever arc gains most, until none gains.
[[nodiscard]] Parents hill_climb(FamilyScorer& scorer, const ArcRules& rules, Parents start,
                                 Progress progress);

/// Settles each pair of nodes once, by falling mutual information. The score must be BIC.
[[nodiscard]] Parents mi_mdl(FamilyScorer& scorer, const ArcRules& rules, Progress progress);

}  // namespace forkwise::network_learner

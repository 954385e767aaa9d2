// Choosing arcs for complete cases.
#pragma once

#include "core/learn/arcs.hpp"
#include "core/learn/scoring.hpp"
#include "core/math/random.hpp"

namespace forkwise::network_learner {

struct Searching {
  Search method = Search::automatic;
  Scoring scoring;
  ArcRules rules;
  double effort = 1;  // a share of the usual budget
  Stream stream{1, ""};
};

/// `start` must obey the rules. The parents that come back are sorted.
[[nodiscard]] Parents search_arcs(const Cases& cases, const Searching& searching, Parents start,
                                  Progress progress);

}  // namespace forkwise::network_learner

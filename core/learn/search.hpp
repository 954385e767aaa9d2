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

/// Whether any arc that was free to go passes a G-test at 1%, shared among all the pairs of nodes. BIC alone
/// lets a few arcs through on noise, once there are many pairs.
[[nodiscard]] bool stands_out_from_chance(const Cases& cases, const ArcRules& rules, const Parents& parents,
                                          const FamilyTables& counts);

/// `start` must obey the rules. The parents that come back are sorted.
[[nodiscard]] Parents search_arcs(const Cases& cases, const Searching& searching, Parents start,
                                  Progress progress);

}  // namespace forkwise::network_learner

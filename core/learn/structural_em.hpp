// Choosing arcs where some states may be unseen.
#pragma once

#include "core/learn/em.hpp"
#include "core/learn/search.hpp"

namespace forkwise::network_learner {

struct ChosenArcs {
  Parents parents;      // in the expert's order, where they are the expert's
  FamilyTables tables;  // for EM to go on from; none if the cases are complete
  Index rounds = 0;     // of EM
};

/// For complete cases, one search from the first start. Otherwise the best of structural EM from each start:
/// it fills in the cases, searches on them and fits the tables, for as long as the score of what was really
/// seen rises.
[[nodiscard]] std::expected<ChosenArcs, Message> choose_arcs(const Cases& cases, const Searching& searching,
                                                             const TablePrior& prior,
                                                             std::span<const Parents> starts,
                                                             Progress progress);

}  // namespace forkwise::network_learner

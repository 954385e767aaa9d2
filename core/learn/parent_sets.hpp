// Each node's good sets of parents, as far as they have been found.
#pragma once

#include <set>

#include "core/learn/arcs.hpp"
#include "core/learn/family_scorer.hpp"

namespace forkwise::network_learner {

struct ParentSet {
  double score = ruled_out;
  Index first = 0;  // in the pool; no other set has the same
  Index count = 0;
};

class ParentSets {
 public:
  /// Explore each node's required parents first, so that every order that keeps them leaves it a set.
  ParentSets(FamilyScorer& scorer, const ArcRules& rules);

  /// Finds the sets that are one change away from these parents, which must be sorted and obey the rules.
  void explore(Index node, const std::vector<Index>& parents);
  /// Also those in which one parent gives way to another. False if that had been done before.
  bool explore_widely(Index node, ParentSet set);

  /// The best that lies wholly before the node, given each node's place in an order.
  [[nodiscard]] ParentSet best(Index node, std::span<const Index> places);
  /// The best score of a set that holds this parent.
  [[nodiscard]] double best_with(Index node, Index parent) const { return best_with_[node][parent]; }
  [[nodiscard]] std::span<const Index> members(ParentSet set) const {
    return std::span(pool_).subspan(set.first, set.count);
  }
  /// With the scorer's, and in its units.
  [[nodiscard]] double work() const { return scorer_.work() + work_; }

 private:
  struct Listed {
    ParentSet set;
    std::uint64_t signature = 0;  // a bit for each member, modulo 64
  };

  void offer(Index node, std::span<const Index> parents, double score);

  FamilyScorer& scorer_;
  const ArcRules& rules_;
  double work_ = 0;
  std::vector<std::vector<Listed>> lists_;  // by node, best first
  std::vector<std::vector<double>> best_with_;
  std::vector<Index> pool_;
  std::vector<bool> is_widely_explored_;  // by a set's `first`
  std::vector<std::set<std::vector<Index>>> explored_;
};

}  // namespace forkwise::network_learner

// The graphs that a search may choose among.
#pragma once

#include <algorithm>

#include "core/learn/cases.hpp"

namespace forkwise::network_learner {

/// Its lists are sorted.
struct ArcRules {
  Parents required;
  Parents forbidden;
  Index most_parents = none;

  [[nodiscard]] bool needs(Index from, Index to) const {
    return std::ranges::binary_search(required[to], from);
  }
  [[nodiscard]] bool bars(Index from, Index to) const {
    return std::ranges::binary_search(forbidden[to], from);
  }
  /// The parents must be sorted.
  [[nodiscard]] bool allows(Index node, std::span<const Index> parents) const;
};

/// Each node after its parents.
[[nodiscard]] std::vector<Index> ancestral_order(const Parents& parents);

/// Which nodes of an acyclic graph lead to which.
class Ancestry {
 public:
  explicit Ancestry(const Parents& parents);

  [[nodiscard]] bool leads(Index from, Index to) const {
    return ((bits_[(to * words_) + (from / 64)] >> (from % 64)) & 1U) != 0;
  }

 private:
  std::size_t words_;
  std::vector<std::uint64_t> bits_;
};

}  // namespace forkwise::network_learner

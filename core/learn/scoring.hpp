// BIC and BDeu. Under both, a node's score is that of the set of it and its parents, less that of its
// parents.
#pragma once

#include "core/learn/cases.hpp"
#include "core/learn/network_learning.hpp"

namespace forkwise::network_learner {

struct Scoring {
  Score kind = Score::bic;
  double prior_rows = 1;
  double records = 1;
  double thrift = 1;  // the share of BIC's charge that is made

  /// With BIC's, and no charge for entries: the log-likelihood at its maximum.
  [[nodiscard]] static Scoring likelihood() { return {}; }

  /// What one count adds to the score of a set whose table has so many entries.
  [[nodiscard]] double of_count(double count, double entries) const;
  /// What each entry takes from it.
  [[nodiscard]] double charge() const;
  [[nodiscard]] double of_family(std::span<const double> counts, Index states) const;
  /// What the family's score would lose without the parent at this place.
  [[nodiscard]] double of_arc(std::span<const double> counts, std::span<const Index> sizes, Index node,
                              std::span<const Index> parents, std::size_t place) const;
};

/// A table without one of its dimensions, which has `size` states that lie `stride` entries apart.
template <class Count>
[[nodiscard]] std::vector<Count> summed_out(std::span<const Count> table, std::size_t size,
                                            std::size_t stride) {
  std::vector<Count> sums(table.size() / size);
  const Count* next = table.data();
  for (std::size_t start = 0; start < sums.size(); start += stride) {
    for (std::size_t state = 0; state < size; ++state) {
      for (std::size_t i = 0; i < stride; ++i) sums[start + i] += *next++;
    }
  }
  return sums;
}

}  // namespace forkwise::network_learner

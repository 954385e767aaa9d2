#include "core/learn/prior.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace forkwise::network_learner {

std::span<const double> TablePrior::opinion(Index node, std::span<const Index> parents) const {
  if (!std::ranges::equal(parents, opinions[node].parents)) return {};
  return opinions[node].table;
}

void TablePrior::arrange(Parents& parents) const {
  for (Index node = 0; node < parents.size(); ++node) {
    if (std::ranges::is_permutation(parents[node], opinions[node].parents))
      parents[node] = opinions[node].parents;
  }
}

TablePrior::Estimate TablePrior::estimate(FamilyTables counts, const Parents& parents,
                                          std::span<const Index> sizes) const {
  const auto sum_of = [](std::span<const double> row) {
    return std::accumulate(row.begin(), row.end(), 0.0);
  };
  double log_density = 0;
  for (Index node = 0; node < counts.size(); ++node) {
    const std::size_t states = sizes[node];
    const std::span<const double> expert = opinion(node, parents[node]);
    for (std::size_t first = 0; first < counts[node].size(); first += states) {
      const std::span<double> row(&counts[node][first], states);
      const bool has_opinion = !expert.empty() && sum_of(expert.subspan(first, states)) > 0;
      const double weight =
          has_opinion ? rows : rows * static_cast<double>(states) / static_cast<double>(counts[node].size());
      const double total = sum_of(row) + weight;
      for (std::size_t state = 0; state < states; ++state) {
        const double mean = has_opinion ? expert[first + state] : 1 / static_cast<double>(states);
        row[state] = total > 1e-200 ? (row[state] + (weight * mean)) / total : mean;
        if (row[state] > 0) log_density += weight * mean * std::log(row[state]);
      }
    }
  }
  return {std::move(counts), log_density};
}

}  // namespace forkwise::network_learner

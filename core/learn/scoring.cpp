#include "core/learn/scoring.hpp"

#include <cmath>

namespace forkwise::network_learner {

double Scoring::of_count(double count, double entries) const {
  if (count <= 0) return 0;
  if (kind == Score::bic) return count * std::log(count);
  return std::lgamma(count + (prior_rows / entries)) - std::lgamma(prior_rows / entries);
}

double Scoring::charge() const { return kind == Score::bic ? thrift * std::log(records) / 2 : 0; }

double Scoring::of_family(std::span<const double> counts, Index states) const {
  const auto of_set = [&](std::span<const double> table) {
    const auto entries = static_cast<double>(table.size());
    double sum = -charge() * entries;
    for (const double count : table) sum += of_count(count, entries);
    return sum;
  };
  return of_set(counts) - of_set(summed_out(counts, states, 1));
}

double Scoring::of_arc(std::span<const double> counts, std::span<const Index> sizes, Index node,
                       std::span<const Index> parents, std::size_t place) const {
  std::size_t stride = sizes[node];
  for (const Index later : parents.subspan(place + 1)) stride *= sizes[later];
  return of_family(counts, sizes[node]) -
         of_family(summed_out(counts, sizes[parents[place]], stride), sizes[node]);
}

}  // namespace forkwise::network_learner

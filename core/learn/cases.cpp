#include "core/learn/cases.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>

namespace forkwise::network_learner {

double Cases::records() const {
  return static_cast<double>(std::accumulate(weights.begin(), weights.end(), std::uint64_t{0})) / copies;
}

double Cases::share_seen() const {
  double missing = 0;
  for (const std::vector<Code>& column : columns)
    missing += static_cast<double>(std::ranges::count(column, unseen));
  return 1 - (missing / nodes() / static_cast<double>(rows()));
}

std::vector<Index> Cases::spelled_out() const {
  std::vector<Index> all;
  for (Index row = 0; row < rows(); ++row) all.insert(all.end(), weights[row], row);
  return all;
}

Cases Cases::selected(std::span<const Index> wanted) const {
  Cases chosen{.sizes = sizes, .weights = std::vector<std::uint8_t>(wanted.size(), 1), .copies = copies};
  for (const std::vector<Code>& column : columns) {
    std::ranges::transform(wanted, chosen.columns.emplace_back(wanted.size()).begin(),
                           [from = column.data()](Index row) { return from[row]; });
  }
  return chosen;
}

double Cases::combinations(std::span<const Index> of) const {
  double product = 1;
  for (const Index node : of) product *= sizes[node];
  return product;
}

Cases grouped(const Cases& cases) {
  std::vector<std::uint32_t> hashes(cases.rows());
  for (const std::vector<Code>& column : cases.columns) {
    for (std::size_t row = 0; row < hashes.size(); ++row)
      hashes[row] = (std::rotl(hashes[row], 5) ^ (column[row] + 1U)) * 0x9E3779B1U;
  }
  const int bits = std::bit_width(cases.rows()) + 1;
  std::vector<Index> groups(std::size_t{1} << bits, none);
  std::vector<Index> firsts;
  std::vector<std::uint8_t> weights;
  for (Index row = 0; row < cases.rows(); ++row) {
    const auto is_like = [&](Index other) {
      return hashes[other] == hashes[row] && std::ranges::all_of(cases.columns, [&](const auto& column) {
               return column[other] == column[row];
             });
    };
    std::size_t slot = hashes[row] >> (32 - bits);
    while (groups[slot] != none && !is_like(firsts[groups[slot]])) slot = (slot + 1) & (groups.size() - 1);
    if (groups[slot] == none || weights[groups[slot]] == std::numeric_limits<std::uint8_t>::max()) {
      groups[slot] = static_cast<Index>(firsts.size());
      firsts.push_back(row);
      weights.push_back(0);
    }
    ++weights[groups[slot]];
  }
  Cases distinct = cases.selected(firsts);
  distinct.weights = std::move(weights);
  return distinct;
}

FamilyTables seen_counts(const Cases& cases, const Parents& parents) {
  FamilyTables counts;
  std::vector<Index> places;
  for (Index node = 0; node < cases.nodes(); ++node) {
    std::vector<Index> family = parents[node];
    family.push_back(node);
    places.assign(cases.rows(), 0);
    for (const Index member : family) {
      const Index size = cases.sizes[member];
      std::ranges::transform(places, cases.columns[member], places.begin(), [size](Index place, Code code) {
        return place == none || code == unseen ? none : (place * size) + code;
      });
    }
    std::vector<double>& table = counts.emplace_back(static_cast<std::size_t>(cases.combinations(family)));
    for (std::size_t row = 0; row < places.size(); ++row) {
      if (places[row] != none) table[places[row]] += cases.weights[row];
    }
    for (double& count : table) count /= cases.copies;
  }
  return counts;
}

}  // namespace forkwise::network_learner

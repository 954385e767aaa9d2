#include "core/learn/arcs.hpp"

namespace forkwise::network_learner {

bool ArcRules::allows(Index node, std::span<const Index> parents) const {
  return parents.size() <= most_parents && std::ranges::includes(parents, required[node]) &&
         std::ranges::none_of(parents, [&](Index parent) { return bars(parent, node); });
}

std::vector<Index> ancestral_order(const Parents& parents) {
  std::vector<Index> children(parents.size());
  for (const std::vector<Index>& each : parents) {
    for (const Index parent : each) ++children[parent];
  }
  std::vector<Index> order;
  for (Index node = 0; node < parents.size(); ++node) {
    if (children[node] == 0) order.push_back(node);
  }
  for (std::size_t next = 0; next < order.size(); ++next) {
    for (const Index parent : parents[order[next]]) {
      if (--children[parent] == 0) order.push_back(parent);
    }
  }
  std::ranges::reverse(order);
  return order;
}

Ancestry::Ancestry(const Parents& parents)
    : words_((parents.size() + 63) / 64), bits_(words_ * parents.size()) {
  for (const Index node : ancestral_order(parents)) {
    const std::span<std::uint64_t> own(&bits_[node * words_], words_);
    for (const Index parent : parents[node]) {
      for (std::size_t word = 0; word < own.size(); ++word) own[word] |= bits_[(parent * own.size()) + word];
      own[parent / 64] |= std::uint64_t{1} << (parent % 64);
    }
  }
}

}  // namespace forkwise::network_learner

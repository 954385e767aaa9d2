#include "core/learn/gaps.hpp"

#include <ranges>

#include "core/learn/arcs.hpp"

namespace forkwise::network_learner {

GapFinder::GapFinder(const Parents& parents) : parents_(parents), order_(ancestral_order(parents)) {}

Index GapFinder::leader_of(Index node) {
  while (leaders_[node] != node) node = leaders_[node] = leaders_[leaders_[node]];
  return node;
}

std::span<const Gap> GapFinder::split(std::span<const Code> states) {
  leaders_.assign(states.size(), none);
  touched_.assign(states.size(), none);
  places_.assign(states.size(), none);
  for (const Index node : std::views::reverse(order_)) {
    if (states[node] == unseen) {
      if (leaders_[node] == none) continue;
      touched_[node] = node;
    }
    for (const Index parent : parents_[node]) {
      if (states[parent] != unseen) continue;
      if (leaders_[parent] == none) leaders_[parent] = parent;
      if (touched_[node] == none) touched_[node] = parent;
      const Index leader = leader_of(touched_[node]);
      leaders_[leader_of(parent)] = leader;
    }
  }
  Index count = 0;
  for (const Index node : order_) {
    if (touched_[node] == none) continue;
    Index& place = places_[leader_of(touched_[node])];
    if (place == none) {
      place = count++;
      if (gaps_.size() < count) gaps_.emplace_back();
      gaps_[place].members.clear();
      gaps_[place].families.clear();
    }
    gaps_[place].families.push_back(node);
    if (states[node] == unseen) gaps_[place].members.push_back(node);
  }
  return std::span(gaps_).first(count);
}

std::vector<Index> blanket_of(const Gap& gap, const Parents& parents) {
  std::vector<Index> held = gap.families;
  for (const Index node : gap.families) held.insert(held.end(), parents[node].begin(), parents[node].end());
  std::ranges::sort(held);
  held.erase(std::ranges::unique(held).begin(), held.end());
  std::vector<Index> members = gap.members;
  std::ranges::sort(members);
  std::vector<Index> blanket;
  std::ranges::set_difference(held, members, std::back_inserter(blanket));
  return blanket;
}

}  // namespace forkwise::network_learner

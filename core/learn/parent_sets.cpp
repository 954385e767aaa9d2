#include "core/learn/parent_sets.hpp"

namespace forkwise::network_learner {
namespace {

/// Of one set, which keeps the lists short among hundreds of related columns.
constexpr std::size_t most_extensions = 24;

}  // namespace

ParentSets::ParentSets(FamilyScorer& scorer, const ArcRules& rules)
    : scorer_(scorer),
      rules_(rules),
      lists_(rules.required.size()),
      best_with_(lists_.size(), std::vector(lists_.size(), ruled_out)),
      explored_(lists_.size()) {}

void ParentSets::offer(Index node, std::span<const Index> parents, double score) {
  if (score == ruled_out || !rules_.allows(node, parents)) return;
  std::uint64_t signature = 0;
  for (const Index parent : parents) signature |= std::uint64_t{1} << (parent % 64);
  std::vector<Listed>& list = lists_[node];
  const auto is_within = [&](const Listed& other) {
    return (other.signature & ~signature) == 0 && std::ranges::includes(parents, members(other.set));
  };
  const auto is_around = [&](const Listed& other) {
    return (signature & ~other.signature) == 0 && std::ranges::includes(members(other.set), parents);
  };
  // No order prefers a set to a part of it that scores as well.
  const auto worse =
      std::ranges::partition_point(list, [&](const Listed& other) { return other.set.score >= score; });
  work_ += 100 + static_cast<double>(list.size());
  if (std::any_of(list.begin(), worse, is_within)) return;
  const auto place = worse - list.begin();
  list.erase(std::remove_if(worse, list.end(), is_around), list.end());
  pool_.push_back(node);  // so that even an empty set has a place of its own
  list.insert(list.begin() + place,
              {{score, static_cast<Index>(pool_.size()), static_cast<Index>(parents.size())}, signature});
  pool_.insert(pool_.end(), parents.begin(), parents.end());
  is_widely_explored_.resize(pool_.size() + 1);
  for (const Index parent : parents) best_with_[node][parent] = std::max(best_with_[node][parent], score);
}

void ParentSets::explore(Index node, const std::vector<Index>& parents) {
  work_ += 200;
  if (!explored_[node].insert(parents).second) return;
  const Neighborhood around = scorer_.family(node, parents);
  offer(node, parents, around.score);
  if (!searches_family(scorer_.cases(), node, parents)) return;
  std::vector<Index> gainful;
  for (Index other = 0; other < lists_.size(); ++other) {
    if (around.toggled[other] > around.score && !rules_.bars(other, node)) gainful.push_back(other);
  }
  std::ranges::sort(gainful, {}, [&](Index other) { return std::pair(-around.toggled[other], other); });
  gainful.resize(std::min(gainful.size(), most_extensions));
  for (const Index other : gainful) offer(node, toggled(parents, other), around.toggled[other]);

  // The same counts score each parent as the child of the rest, which is what turning its arc round needs.
  const std::vector<Index> family = toggled(parents, node);
  const Neighborhood& whole = scorer_.set(family);
  for (const Index parent : parents)
    offer(parent, toggled(family, parent), whole.score - whole.toggled[parent]);
}

bool ParentSets::explore_widely(Index node, ParentSet set) {
  if (is_widely_explored_[set.first]) return false;
  is_widely_explored_[set.first] = true;
  const std::vector<Index> parents(members(set).begin(), members(set).end());
  explore(node, parents);
  for (const Index parent : parents) {
    if (!rules_.needs(parent, node)) explore(node, toggled(parents, parent));
  }
  return true;
}

ParentSet ParentSets::best(Index node, std::span<const Index> places) {
  const auto is_before = [&, own = places[node]](Index parent) { return places[parent] < own; };
  const auto found = std::ranges::find_if(
      lists_[node], [&](const Listed& each) { return std::ranges::all_of(members(each.set), is_before); });
  work_ += 20 + (3 * static_cast<double>(found - lists_[node].begin()));
  return found->set;
}

}  // namespace forkwise::network_learner

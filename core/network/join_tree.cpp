#include "core/network/join_tree.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>

#include "core/math/random.hpp"

namespace forkwise {
namespace {

/// Calls `use(variable, is_in_both)` for each that is in either.
template <class Use>
void for_union(const Scope& a, const Scope& b, const Use& use) {
  auto left = a.begin();
  auto right = b.begin();
  while (left != a.end() || right != b.end()) {
    const Index next = std::min(left != a.end() ? *left : none, right != b.end() ? *right : none);
    const bool in_left = left != a.end() && *left == next;
    const bool in_right = right != b.end() && *right == next;
    use(next, in_left && in_right);
    left += in_left ? 1 : 0;
    right += in_right ? 1 : 0;
  }
}

double clique_of(const Scope& a, const Scope& b, std::span<const Index> sizes) {
  double entries = 1;
  for_union(a, b, [&](Index variable, bool /*is_in_both*/) { entries *= sizes[variable]; });
  return entries;
}

/// Each variable in turn has the tables that hold it joined, the smallest first.
JoinTree tree_for(std::span<const Scope> scopes, std::span<const Index> sizes, std::span<const Index> order) {
  std::vector<Index> holders(sizes.size());
  std::vector<Index> turn(sizes.size());
  for (Index i = 0; i < order.size(); ++i) turn[order[i]] = i;
  for (const Scope& scope : scopes) {
    for (const Index variable : scope) ++holders[variable];
  }
  JoinTree tree;
  tree.joins.reserve(2 * scopes.size());
  std::vector<Index> first_in(order.size() + 1, none);  // by turn; the last is for plain numbers
  std::vector<Index> next_in(2 * scopes.size(), none);
  const auto file = [&](Index join) {
    auto bucket = static_cast<Index>(order.size());
    for (const Index variable : tree.joins[join].scope) bucket = std::min(bucket, turn[variable]);
    next_in[join] = std::exchange(first_in[bucket], join);
  };
  for (const Scope& scope : scopes) {
    std::erase_if(tree.joins.emplace_back(none, none, scope).scope,
                  [&](Index each) { return holders[each] == 1; });
    file(static_cast<Index>(tree.joins.size() - 1));
  }
  std::vector<std::pair<double, Index>> bucket;
  for (const Index first : first_in) {
    bucket.clear();
    for (Index join = first; join != none; join = next_in[join])
      bucket.emplace_back(entries_in(tree.joins[join].scope, sizes), join);
    if (bucket.empty()) continue;
    std::ranges::sort(bucket);
    Index joined = bucket.front().second;
    for (const auto& [entries, other] : bucket | std::views::drop(1)) {
      Join join{joined, other};
      join.scope.reserve(tree.joins[joined].scope.size() + tree.joins[other].scope.size());
      for_union(tree.joins[joined].scope, tree.joins[other].scope, [&](Index variable, bool is_in_both) {
        if (!is_in_both || --holders[variable] > 1) join.scope.push_back(variable);
      });
      joined = tree.order.emplace_back(static_cast<Index>(tree.joins.size()));
      tree.joins.push_back(std::move(join));
    }
    if (tree.order.size() + 1 < scopes.size()) file(joined);
  }
  tree.measure(sizes);
  return tree;
}

/// Simulated annealing over regroupings, (a b) c to (a c) b, each of which changes only two joins (Kalachev,
/// Panteleev and Yung 2021).
class Annealer {
 public:
  Annealer(JoinTree& tree, std::span<const Index> sizes, const Stream& luck)
      : tree_(tree), sizes_(sizes), luck_(luck) {}

  /// Cools over about this many tries.
  void run(std::size_t tries) {
    constexpr double warmth = 0.3;
    constexpr int stages = 12;
    for (int stage = 1; stage <= stages; ++stage) {
      const double temperature = warmth * (stages - stage) / stages;
      const std::vector<Index> heavy = heavy_joins();
      for (std::size_t tried = 0; tried < tries / stages; tried += heavy.size()) {
        for (const Index join : heavy) regroup(join, temperature);
      }
      reorder();
    }
  }

 private:
  /// Those that are worth the time.
  [[nodiscard]] std::vector<Index> heavy_joins() const {
    const double least =
        std::min(0.02 * tree_.work / static_cast<double>(tree_.order.size()), tree_.largest_clique);
    std::vector<Index> heavy;
    for (const Index join : tree_.order) {
      if (cost_of(tree_.joins[join]) >= least) heavy.push_back(join);
    }
    return heavy;
  }

  [[nodiscard]] double cost_of(const Join& join) const {
    return clique_of(tree_.joins[join.left].scope, tree_.joins[join.right].scope, sizes_);
  }

  void regroup(Index top, double temperature) {
    std::vector<Join>& joins = tree_.joins;
    const std::uint64_t bits = luck_.rank(draws_++);
    Join& upper = joins[top];
    if ((bits & 1U) != 0) std::swap(upper.left, upper.right);
    if (joins[upper.left].left == none) std::swap(upper.left, upper.right);
    Join& lower = joins[upper.left];
    if (lower.left == none) return;
    if ((bits & 2U) != 0) std::swap(lower.left, lower.right);

    const Scope& moved_up = joins[lower.right].scope;
    double clique = 1;
    scope_.clear();
    for_union(joins[lower.left].scope, joins[upper.right].scope, [&](Index variable, bool is_in_both) {
      clique *= sizes_[variable];
      if (!is_in_both || std::ranges::contains(moved_up, variable) ||
          std::ranges::contains(upper.scope, variable))
        scope_.push_back(variable);
    });
    const double before = cost_of(lower) + cost_of(upper) + entries_in(lower.scope, sizes_);
    const double after = clique + clique_of(scope_, moved_up, sizes_) + entries_in(scope_, sizes_);
    if (after > before && after > before * std::pow(luck_.uniform(draws_++), -temperature)) return;
    std::swap(lower.right, upper.right);
    lower.scope.swap(scope_);
  }

  void reorder() {
    std::vector<Index> order{tree_.order.back()};
    for (std::size_t next = 0; next < order.size(); ++next) {
      for (const Index below : {tree_.joins[order[next]].left, tree_.joins[order[next]].right}) {
        if (tree_.joins[below].left != none) order.push_back(below);
      }
    }
    tree_.order.assign(order.rbegin(), order.rend());
    tree_.measure(sizes_);
  }

  JoinTree& tree_;
  std::span<const Index> sizes_;
  Stream luck_;
  std::uint64_t draws_ = 0;
  Scope scope_;
};

}  // namespace

void JoinTree::measure(std::span<const Index> sizes) {
  work = entries = largest_clique = 0;
  for (const Index each : order) {
    const double clique = clique_of(joins[joins[each].left].scope, joins[joins[each].right].scope, sizes);
    const double message = entries_in(joins[each].scope, sizes);
    work += clique + message;
    entries += message;
    largest_clique = std::max(largest_clique, clique);
  }
}

JoinTree join_tree(std::span<const Scope> scopes, std::span<const Index> sizes, double patience) {
  // Effort is counted in multiplications' worth of time.
  constexpr double per_try = 200;
  constexpr double share = 0.5;
  const auto order = elimination_order(scopes, sizes);
  if (!order) return {.work = std::numeric_limits<double>::infinity()};
  JoinTree best = tree_for(scopes, sizes, *order);
  // In ever longer runs, so that a great gain early on cuts the search short.
  double spent = 0;
  for (std::uint64_t round = 0;; ++round) {
    const double effort =
        std::ldexp(6 * per_try * static_cast<double>(scopes.size()), static_cast<int>(round));
    spent += effort;
    if (spent > std::min(share * best.work, patience)) break;
    JoinTree tree = best;
    Annealer(tree, sizes, Stream(round, "join tree")).run(static_cast<std::size_t>(effort / per_try));
    if (tree.work < best.work) best = std::move(tree);
  }
  return best;
}

}  // namespace forkwise

#include "core/learn/search.hpp"

#include "core/learn/greedy_search.hpp"
#include "core/learn/order_search.hpp"
#include "core/math/special.hpp"

namespace forkwise::network_learner {
namespace {

/// It grows as a greedy search's work does, up to some seconds.
double order_budget(const Cases& cases, double records) {
  const double nodes = cases.nodes();
  return std::min(5 * std::max(records, 5'000.0) * nodes * nodes, 3e9);
}

}  // namespace

bool stands_out_from_chance(const Cases& cases, const ArcRules& rules, const Parents& parents,
                            const FamilyTables& counts) {
  const double level = 0.01 / std::max(cases.nodes() * (cases.nodes() - 1.0) / 2, 1.0);
  for (Index node = 0; node < cases.nodes(); ++node) {
    for (std::size_t place = 0; place < parents[node].size(); ++place) {
      const Index parent = parents[node][place];
      const double freedom = cases.combinations(parents[node]) / cases.sizes[parent] *
                             (cases.sizes[parent] - 1) * (cases.sizes[node] - 1);
      if (rules.needs(parent, node) || freedom == 0) continue;
      const double gain = Scoring::likelihood().of_arc(counts[node], cases.sizes, node, parents[node], place);
      if (gain > 0 && gamma_tail(freedom / 2, gain, Tail::upper) < level) return true;
    }
  }
  return false;
}

Parents search_arcs(const Cases& cases, const Searching& searching, Parents start, Progress progress) {
  const ArcRules& rules = searching.rules;
  FamilyScorer scorer(cases, searching.scoring);
  if (searching.method == Search::mi_mdl) return mi_mdl(scorer, rules, progress);
  for (std::vector<Index>& parents : start) std::ranges::sort(parents);
  if (searching.method == Search::hill_climb) return hill_climb(scorer, rules, std::move(start), progress);

  start = hill_climb(scorer, rules, std::move(start), progress.part(0, 0.3));
  const double budget =
      searching.effort * std::max(order_budget(cases, searching.scoring.records), 2 * scorer.work());
  const Parents found = search_orders(scorer, rules, start, budget, searching.stream, progress.part(0.3, 1));
  return stands_out_from_chance(cases, rules, found, seen_counts(cases, found)) ? found : rules.required;
}

}  // namespace forkwise::network_learner

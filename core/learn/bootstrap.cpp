#include "core/learn/bootstrap.hpp"

#include "core/learn/dice.hpp"
#include "core/learn/family_scorer.hpp"

namespace forkwise::network_learner {
namespace {

constexpr Index turning_sweeps = 40;

/// Turns arcs whose ends have the same other parents, which keeps the score. Without this, a direction that
/// the records leave open would look as sure as the search's way of breaking ties.
void turn_at_random(Parents& parents, const ArcRules& rules, Dice& dice) {
  for (std::vector<Index>& each : parents) std::ranges::sort(each);
  for (std::size_t turn = 0; turn < turning_sweeps * parents.size(); ++turn) {
    const Index node = dice.below(parents.size());
    if (parents[node].empty() || dice.below(4) == 0) continue;
    const Index parent = parents[node][dice.below(parents[node].size())];
    if (toggled(parents[node], parent) != parents[parent] || rules.needs(parent, node) ||
        rules.bars(node, parent))
      continue;
    parents[node] = parents[parent];
    parents[parent] = toggled(parents[parent], node);
  }
}

}  // namespace

std::expected<ArcTally, Message> resample_arcs(const Cases& cases, Searching searching,
                                               const TablePrior& prior, std::span<const Parents> starts,
                                               Index resamples, Progress progress) {
  const Stream streams = searching.stream.branch(0);
  searching.effort /= 2;
  const std::vector<Index> records = cases.spelled_out();
  std::vector<Index> drawn(records.size());
  ArcTally tally;
  for (Index turn = 0; turn < resamples; ++turn) {
    const Progress part = progress.part(1.0 * turn / resamples, (turn + 1.0) / resamples);
    if (!part.reach(0)) break;
    searching.stream = streams.branch(turn);
    Dice dice(searching.stream.branch(0));
    for (Index& row : drawn) row = records[dice.below(records.size())];
    auto chosen = choose_arcs(grouped(cases.selected(drawn)), searching, prior, starts, part);
    if (!chosen) return std::unexpected(chosen.error());
    turn_at_random(chosen->parents, searching.rules, dice);
    for (Index node = 0; node < cases.nodes(); ++node) {
      for (const Index parent : chosen->parents[node]) ++tally[{parent, node}];
    }
  }
  return tally;
}

}  // namespace forkwise::network_learner

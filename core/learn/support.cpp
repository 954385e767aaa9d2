#include "core/learn/support.hpp"

#include "core/math/compare.hpp"

namespace forkwise::network_learner {
namespace {

constexpr double least_doubtful = 0.25;

ArcSupport support_of(Index from, Index to, double gain, const ArcTally& tally, Index resamples) {
  const auto count = [&](Index tail, Index head) {
    const auto found = tally.find({tail, head});
    return found != tally.end() ? found->second : 0.0;
  };
  const double joined = count(from, to) + count(to, from);
  return {from, to, gain, resamples > 0 ? joined / resamples : withheld,
          joined > 0 ? count(from, to) / joined : withheld};
}

}  // namespace

void weigh_arcs(LearnedNetwork& learned, const FamilyTables& counts, std::span<const Index> sizes,
                const Scoring& scoring, const ArcTally& tally) {
  const Network& network = learned.network;
  for (Index node = 0; node < network.size(); ++node) {
    const std::vector<Index>& parents = network[node].parents;
    for (std::size_t place = 0; place < parents.size(); ++place) {
      const double gain =
          network[node].is_random() ? scoring.of_arc(counts[node], sizes, node, parents, place) : withheld;
      learned.arcs.push_back(support_of(parents[place], node, gain, tally, learned.resamples));
    }
  }
  for (const auto& [ends, count] : tally) {
    const auto [from, to] = ends;
    const ArcSupport arc = support_of(from, to, withheld, tally, learned.resamples);
    const bool is_usual_way = arc.direction > 0.5 || (arc.direction == 0.5 && from < to);
    if (is_usual_way && arc.confidence >= least_doubtful &&
        !std::ranges::contains(network[to].parents, from) &&
        !std::ranges::contains(network[from].parents, to))
      learned.doubtful.push_back(arc);
  }
  std::ranges::stable_sort(learned.arcs, std::greater{}, [](const ArcSupport& arc) {
    return std::isnan(arc.gain) ? std::numeric_limits<double>::lowest() : std::round(arc.gain * 1e4);
  });
  std::ranges::stable_sort(learned.doubtful, std::greater{}, &ArcSupport::confidence);
}

void note_support(LearnedNetwork& learned, const Words& words) {
  Nodes nodes = *learned.network.nodes;
  std::vector<std::string> lines(nodes.size());
  for (const ArcSupport& arc : learned.arcs) {
    if (std::isnan(arc.gain)) continue;
    lines[arc.to] += '\n' + words(learned.resamples > 0 ? Msg::note_arc_confidence : Msg::note_arc_gain,
                                  {{"from", nodes[arc.from]->title()},
                                   {"gain", words.number(arc.gain)},
                                   {"confidence", words.percent(arc.confidence)}});
  }
  const std::string heading = words(Msg::note_arc_support);
  for (Index node = 0; node < nodes.size(); ++node) {
    change(nodes[node], [&](NetworkNode& each) {
      std::string& note = each.note;
      if (const std::size_t old = note.find(heading); old != std::string::npos)
        note.resize(old > 0 && note[old - 1] == '\n' ? old - 1 : old);
      if (!lines[node].empty()) note += (note.empty() ? "" : "\n") + heading + lines[node];
    });
  }
  learned.network.nodes = std::move(nodes);
}

}  // namespace forkwise::network_learner

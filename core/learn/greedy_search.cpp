#include "core/learn/greedy_search.hpp"

#include <optional>

namespace forkwise::network_learner {
namespace {

struct Toggle {
  Index from = none;
  Index to = none;
};

/// A graph, with what each arc's coming or going would gain.
class ScoredGraph {
 public:
  ScoredGraph(FamilyScorer& scorer, const ArcRules& rules, Parents start)
      : scorer_(scorer),
        rules_(rules),
        parents_(std::move(start)),
        ancestry_(parents_),
        gains_(parents_.size()),
        gainful_(parents_.size()) {}

  /// Comes before anything else. False if it was stopped.
  [[nodiscard]] bool score(Progress progress) {
    for (Index node = 0; node < parents_.size(); ++node) {
      if (!progress.reach(node / static_cast<double>(parents_.size()))) return false;
      rescore(node);
    }
    return true;
  }

  [[nodiscard]] const Parents& parents() const { return parents_; }
  [[nodiscard]] double gain(Toggle arc) const { return gains_[arc.to][arc.from]; }
  /// The nodes whose arc to this one gains by coming or going, best first.
  [[nodiscard]] std::span<const Index> gainful(Index node) const { return gainful_[node]; }
  [[nodiscard]] bool closes_cycle(Toggle arc) const { return ancestry_.leads(arc.to, arc.from); }
  [[nodiscard]] bool can_reverse(Toggle arc) const {
    return std::ranges::none_of(parents_[arc.to],
                                [&](Index other) { return ancestry_.leads(arc.from, other); });
  }
  [[nodiscard]] bool can_add(Toggle arc) const {
    return gain(arc) != ruled_out && !closes_cycle(arc) && !std::ranges::contains(parents_[arc.to], arc.from);
  }

  void toggle(Toggle arc) {
    parents_[arc.to] = toggled(parents_[arc.to], arc.from);
    ancestry_ = Ancestry(parents_);
    rescore(arc.to);
  }

 private:
  void rescore(Index node) {
    Neighborhood around = scorer_.family(node, parents_[node]);
    const bool is_full = parents_[node].size() >= rules_.most_parents;
    std::vector<double>& gains = gains_[node] = std::move(around.toggled);
    gainful_[node].clear();
    for (Index other = 0; other < gains.size(); ++other) {
      const bool is_barred = std::ranges::contains(parents_[node], other)
                                 ? rules_.needs(other, node)
                                 : is_full || rules_.bars(other, node);
      gains[other] = is_barred ? ruled_out : gains[other] - around.score;
      if (gains[other] > 0) gainful_[node].push_back(other);
    }
    std::ranges::sort(gainful_[node], {}, [&](Index other) { return std::pair(-gains[other], other); });
  }

  FamilyScorer& scorer_;
  const ArcRules& rules_;
  Parents parents_;
  Ancestry ancestry_;
  std::vector<std::vector<double>> gains_;  // by child, and then by parent
  std::vector<std::vector<Index>> gainful_;
};

struct Climb {
  double gain = 0;
  Toggle arc;
  bool reverses = false;
};

Climb steepest(const ScoredGraph& graph) {
  Climb best;
  for (Index node = 0; node < graph.parents().size(); ++node) {
    for (const Index other : graph.gainful(node)) {
      const Toggle arc{other, node};
      if (graph.gain(arc) <= best.gain) break;
      if (!graph.closes_cycle(arc)) best = {graph.gain(arc), arc, false};
    }
    for (const Index parent : graph.parents()[node]) {
      const Toggle arc{parent, node};
      const double gain = graph.gain(arc) + graph.gain({node, parent});
      if (gain > best.gain && graph.can_reverse(arc)) best = {gain, arc, true};
    }
  }
  return best;
}

std::vector<Toggle> pairs_by_information(FamilyScorer& scorer, Progress progress) {
  const std::vector<Index>& sizes = scorer.cases().sizes;
  std::vector<std::pair<double, Toggle>> informed;
  for (Index to = 0; to < sizes.size() && progress.reach(to / static_cast<double>(sizes.size())); ++to) {
    const Neighborhood alone = scorer.family(to, {});
    for (Index from = 0; from < to; ++from) {
      // An arc's gain, before the charge for its parameters, is the mutual information times the rows.
      const double charged = scorer.charge() * (sizes[from] - 1) * (sizes[to] - 1);
      informed.push_back({alone.toggled[from] - alone.score + charged, {from, to}});
    }
  }
  std::ranges::stable_sort(informed, std::greater{}, [](const auto& pair) { return pair.first; });
  std::vector<Toggle> pairs(informed.size());
  std::ranges::transform(informed, pairs.begin(), [](const auto& pair) { return pair.second; });
  return pairs;
}

std::array<Toggle, 2> both_ways(Toggle pair) { return {pair, {pair.to, pair.from}}; }

/// The better arc between a pair, unless having none is as good.
Climb best_arc(const ScoredGraph& graph, Toggle pair) {
  Climb best;
  for (const Toggle arc : both_ways(pair)) {
    if (graph.gain(arc) > best.gain && graph.can_add(arc)) best = {graph.gain(arc), arc};
  }
  return best;
}

/// The first pair's part in the best of the nine combinations for two pairs.
std::optional<Toggle> best_opening(ScoredGraph& graph, Toggle first, Toggle second) {
  std::optional<Toggle> opening;
  double most = best_arc(graph, second).gain;
  for (const Toggle arc : both_ways(first)) {
    if (!graph.can_add(arc)) continue;
    double gain = graph.gain(arc);
    graph.toggle(arc);
    gain += best_arc(graph, second).gain;
    graph.toggle(arc);
    if (gain <= most) continue;
    most = gain;
    opening = arc;
  }
  return opening;
}

}  // namespace

Parents hill_climb(FamilyScorer& scorer, const ArcRules& rules, Parents start, Progress progress) {
  ScoredGraph graph(scorer, rules, std::move(start));
  if (!graph.score(progress.part(0, 0.25))) return graph.parents();
  const auto nodes = static_cast<double>(graph.parents().size());
  for (Index steps = 0; progress.part(0.25, 1).reach(steps / (steps + nodes)); ++steps) {
    const Climb best = steepest(graph);
    if (best.gain == 0) break;
    graph.toggle(best.arc);
    if (best.reverses) graph.toggle({best.arc.to, best.arc.from});
  }
  return graph.parents();
}

Parents mi_mdl(FamilyScorer& scorer, const ArcRules& rules, Progress progress) {
  const std::vector<Toggle> pairs = pairs_by_information(scorer, progress.part(0, 0.3));
  ScoredGraph graph(scorer, rules, rules.required);
  if (!graph.score(progress.part(0.3, 0.4))) return graph.parents();
  std::size_t next = 0;
  if (pairs.size() > 1) {
    if (const auto opening = best_opening(graph, pairs[0], pairs[1])) graph.toggle(*opening);
    next = 1;
  }
  for (; next < pairs.size(); ++next) {
    const Climb best = best_arc(graph, pairs[next]);
    if (best.gain == 0) continue;
    if (!progress.part(0.4, 1).reach(static_cast<double>(next) / static_cast<double>(pairs.size()))) break;
    graph.toggle(best.arc);
  }
  return graph.parents();
}

}  // namespace forkwise::network_learner

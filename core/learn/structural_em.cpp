#include "core/learn/structural_em.hpp"

#include <cmath>
#include <limits>

#include "core/learn/completion.hpp"

namespace forkwise::network_learner {
namespace {

constexpr Index most_searches = 10;
/// Enough to tell two graphs apart.
constexpr Patience rough{.rounds = 60, .tolerance = 1e-5, .work = 5e8};

struct ScoredArcs {
  ChosenArcs arcs;
  double score = -std::numeric_limits<double>::infinity();
};

/// The score of the expected counts, with their likelihood replaced by that of what was seen. For BIC that is
/// BIC itself, and for BDeu it is Cheeseman and Stutz's approximation.
double seen_score(const TableFit& fit, std::span<const Index> sizes, const Scoring& scoring) {
  double score = fit.log_likelihood;
  for (Index node = 0; node < sizes.size(); ++node) {
    score += scoring.of_family(fit.counts[node], sizes[node]) -
             Scoring::likelihood().of_family(fit.counts[node], sizes[node]);
  }
  return score;
}

using ScoredOrFault = std::expected<ScoredArcs, Message>;

class StructuralEm {
 public:
  StructuralEm(const Cases& cases, const Searching& searching, const TablePrior& prior, Progress progress)
      : cases_(cases), searching_(searching), prior_(prior), progress_(progress) {}

  ScoredOrFault run(Parents start) {
    prior_.arrange(start);
    const auto fit = TableFitter(cases_, start, progress_.part(0, 0.02))
                         .fit(prior_, rough, searching_.stream.branch(1), progress_.part(0.02, 0.1));
    auto best = scored(start, fit).and_then([&](const ScoredArcs& first) { return climb(first); });
    // Filled-in cells follow the arcs there are, and so hide part of what a new one would gain. A search that
    // charges as much less may find it.
    const double thrift = std::max(std::pow(cases_.share_seen(), 3), 0.3);
    if (best && thrift < 0.9 && searching_.scoring.kind == Score::bic) {
      auto other = step(*best, thrift).and_then([&](const ScoredArcs& first) {
        return first.arcs.parents == best->arcs.parents ? first : climb(first);
      });
      if (other && other->score > best->score) best = std::move(other);
    }
    if (best) best->arcs.rounds = rounds_;
    return best;
  }

 private:
  ScoredOrFault scored(const Parents& parents, const TableFitOrFault& fit) {
    if (!fit) return std::unexpected(fit.error());
    rounds_ += fit->rounds;
    return ScoredArcs{{parents, fit->tables}, seen_score(*fit, cases_.sizes, searching_.scoring)};
  }

  ScoredOrFault step(const ScoredArcs& from, double thrift) {
    const auto share_after = [](double steps) { return steps / (steps + 3); };
    const Progress part = progress_.part(0.1, 1).part(share_after(steps_), share_after(steps_ + 1));
    const Cases whole = completed(cases_, from.arcs.parents, from.arcs.tables,
                                  searching_.stream.branch(2 + steps_++), part.part(0, 0.2));
    Searching searching = searching_;
    searching.effort /= 3;
    searching.scoring.thrift = thrift;
    Parents parents = search_arcs(whole, searching, from.arcs.parents, part.part(0.2, 0.6));
    prior_.arrange(parents);
    if (parents == from.arcs.parents) return from;
    FamilyTables tables = prior_.estimate(seen_counts(whole, parents), parents, cases_.sizes).tables;
    const TableFitter fitter(cases_, parents, part.part(0.6, 0.7));
    return scored(parents, fitter.refine(std::move(tables), prior_, rough, part.part(0.7, 1)));
  }

  ScoredOrFault climb(ScoredArcs best) {
    for (Index turn = 0; turn < most_searches; ++turn) {
      auto next = step(best, 1);
      if (!next) return next;
      const double gain = next->score - best.score;
      if (gain > 0) best = std::move(*next);
      // Less is only EM going on with an equivalent graph.
      if (gain < 10 * rough.tolerance * searching_.scoring.records) break;
    }
    return best;
  }

  const Cases& cases_;
  const Searching& searching_;
  const TablePrior& prior_;
  Progress progress_;
  Index steps_ = 0;
  Index rounds_ = 0;
};

}  // namespace

std::expected<ChosenArcs, Message> choose_arcs(const Cases& cases, const Searching& searching,
                                               const TablePrior& prior, std::span<const Parents> starts,
                                               Progress progress) {
  if (cases.is_complete()) {
    Parents parents = search_arcs(cases, searching, starts.front(), progress);
    prior.arrange(parents);
    return ChosenArcs{std::move(parents)};
  }
  // A heavy prior would hide the likelihood, and none would leave entries of 0 that EM cannot raise.
  const TablePrior light{1, prior.opinions};
  ScoredArcs best;
  const double share = 1 / static_cast<double>(starts.size());
  for (double done = 0; const Parents& start : starts) {
    auto found = StructuralEm(cases, searching, light, progress.part(done, done + share)).run(start);
    if (!found) return std::unexpected(found.error());
    if (found->score > best.score) best = std::move(*found);
    done += share;
  }
  return best.arcs;
}

}  // namespace forkwise::network_learner

#include "core/learn/structural_em.hpp"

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

std::expected<ScoredArcs, Message> structural_em(const Cases& cases, Searching searching,
                                                 const TablePrior& prior, Parents parents,
                                                 Progress progress) {
  searching.effort /= 2;
  const auto share_after = [](double searches) { return searches / (searches + 2); };
  prior.arrange(parents);
  auto fit = TableFitter(cases, parents, progress.part(0, 0.02))
                 .fit(prior, rough, searching.stream.branch(1), progress.part(0.02, 0.1));
  ScoredArcs best;
  for (Index turn = 0;; ++turn) {
    if (!fit) return std::unexpected(fit.error());
    best.arcs.rounds += fit->rounds;
    const double score = seen_score(*fit, cases.sizes, searching.scoring);
    // Less is only EM going on with an equivalent graph.
    const bool has_risen = score > best.score + (10 * rough.tolerance * searching.scoring.records);
    if (score > best.score) best = {{parents, std::move(fit->tables), best.arcs.rounds}, score};
    if (!has_risen || turn == most_searches) return best;

    const Progress part = progress.part(0.1, 1).part(share_after(turn), share_after(turn + 1));
    const Cases whole =
        completed(cases, parents, best.arcs.tables, searching.stream.branch(2 + turn), part.part(0, 0.2));
    parents = search_arcs(whole, searching, std::move(parents), part.part(0.2, 0.6));
    prior.arrange(parents);
    if (parents == best.arcs.parents) return best;
    fit = TableFitter(cases, parents, part.part(0.6, 0.7))
              .refine(prior.estimate(seen_counts(whole, parents), parents, cases.sizes).tables, prior, rough,
                      part.part(0.7, 1));
  }
}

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
    auto found = structural_em(cases, searching, light, start, progress.part(done, done + share));
    if (!found) return std::unexpected(found.error());
    if (found->score > best.score) best = std::move(*found);
    done += share;
  }
  return best.arcs;
}

}  // namespace forkwise::network_learner

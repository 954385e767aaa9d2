#include "core/learn/em.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "core/learn/dice.hpp"

namespace forkwise::network_learner {
namespace {

constexpr Index least_rounds = 4;
constexpr Index random_starts = 8;
constexpr Index trial_rounds = 25;

bool has_unequal_rows(std::span<const double> table, std::size_t states) {
  return !table.empty() && !std::ranges::equal(table.subspan(states), table.first(table.size() - states));
}

}  // namespace

TableFitOrFault TableFitter::refine(FamilyTables tables, const TablePrior& prior, Patience patience,
                                    Progress progress) const {
  const double least_gain = patience.tolerance * cases_.records();
  TableFit fit{.tables = std::move(tables), .objective = -std::numeric_limits<double>::infinity()};
  const auto share_after = [](double rounds) { return rounds / (rounds + 10); };
  double log_density = 0;
  for (double work = 0;; ++fit.rounds) {
    const Progress round = progress.part(share_after(fit.rounds), share_after(fit.rounds + 1));
    if (!round.reach(0)) return std::unexpected(Message{Msg::network_learning_stopped});
    auto expected = expectation_.under(fit.tables, round);
    if (!expected) return std::unexpected(expected.error());
    fit.counts = std::move(expected->counts);
    fit.log_likelihood = expected->log_likelihood;
    const double before = std::exchange(fit.objective, fit.log_likelihood + log_density);
    // The prior's part is not known for the tables that it started from.
    fit.has_settled =
        expectation_.has_gaps() ? fit.rounds > 1 && fit.objective - before < least_gain : fit.rounds > 0;
    work += expected->work;
    if (fit.has_settled || fit.rounds == patience.rounds ||
        (work > patience.work && fit.rounds >= least_rounds))
      return fit;
    TablePrior::Estimate next = prior.estimate(fit.counts, parents_, cases_.sizes);
    fit.tables = std::move(next.tables);
    log_density = next.log_density;
  }
}

/// Those of the children of a hidden node, unless an expert's table tells its states apart.
std::vector<Index> TableFitter::undecided_tables(const TablePrior& prior) const {
  std::vector<bool> is_undecided;
  for (const std::vector<Code>& column : cases_.columns)
    is_undecided.push_back(std::ranges::all_of(column, [](Code code) { return code == unseen; }));
  for (Index node = 0; node < cases_.nodes(); ++node) {
    if (!has_unequal_rows(prior.opinion(node, parents_[node]), cases_.sizes[node])) continue;
    for (const Index parent : parents_[node]) is_undecided[parent] = false;
  }
  std::vector<Index> nodes;
  for (Index node = 0; node < cases_.nodes(); ++node) {
    if (std::ranges::any_of(parents_[node], [&](Index parent) { return is_undecided[parent]; }))
      nodes.push_back(node);
  }
  return nodes;
}

TableFitOrFault TableFitter::fit(const TablePrior& prior, Patience patience, Stream stream,
                                 Progress progress) const {
  FamilyTables start = prior.estimate(expectation_.seen(), parents_, cases_.sizes).tables;
  // EM is slow to leave an entry near 0.
  for (Index node = 0; node < cases_.nodes(); ++node) {
    for (double& entry : start[node]) entry = (0.99 * entry) + (0.01 / cases_.sizes[node]);
  }
  const std::vector<Index> undecided = undecided_tables(prior);
  if (undecided.empty()) return refine(std::move(start), prior, patience, progress);

  Dice dice(stream);
  TableFit best;
  const Patience brief{std::min(trial_rounds, patience.rounds), patience.tolerance,
                       patience.work / random_starts};
  for (Index turn = 0; turn < random_starts; ++turn) {
    for (const Index node : undecided) {
      for (std::size_t first = 0; first < start[node].size(); first += cases_.sizes[node]) {
        const std::span<double> row(&start[node][first], cases_.sizes[node]);
        double total = 0;
        for (double& entry : row) total += entry = 0.1 + dice.uniform();
        for (double& entry : row) entry /= total;
      }
    }
    auto trial = refine(start, prior, brief,
                        progress.part(0, 0.6).part(1.0 * turn / random_starts, (turn + 1.0) / random_starts));
    if (!trial) return trial;
    if (turn == 0 || trial->objective > best.objective) best = std::move(*trial);
  }
  auto last = refine(std::move(best.tables), prior, patience, progress.part(0.6, 1));
  if (last) last->rounds += best.rounds;
  return last;
}

}  // namespace forkwise::network_learner

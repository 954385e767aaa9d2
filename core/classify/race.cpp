#include "core/classify/race.hpp"

#include <bitset>

#include "core/math/pairs.hpp"

namespace forkwise {
namespace {

constexpr double race_work = 2.5e9;

/// What one method's forecasts of some rows came to.
struct RaceMarks {
  std::vector<double> losses;  // by row
  double smooth = 0;
};

class RaceJudge {
 public:
  explicit RaceJudge(const Stakes& stakes) : stakes_(stakes), weights_(stakes.reweights) {
    for (std::size_t k = 0; k < weights_.size(); ++k) {
      double least = stakes.losses[0][k];
      double most = least;
      for (std::size_t action = 0; action < stakes.losses.rows(); ++action) {
        least = std::min(least, stakes.losses[action][k]);
        most = std::max(most, stakes.losses[action][k]);
      }
      weights_[k] *= most - least;
    }
  }

  void mark(std::span<const float> shares, Index truth, RaceMarks& marks) const {
    marks.losses.push_back(stakes_.reweights[truth] * stakes_.losses[stakes_.least_risk(shares)][truth]);
    // Brier's score, with each class weighted by what is at stake in it.
    double sum = 0;
    for (std::size_t k = 0; k < shares.size(); ++k) sum += shares[k] * weights_[k];
    for (std::size_t k = 0; k < shares.size() && sum > 0; ++k) {
      const double miss = (shares[k] * weights_[k] / sum) - (k == truth ? 1 : 0);
      marks.smooth += weights_[truth] * miss * miss;
    }
  }

 private:
  const Stakes& stakes_;
  std::vector<double> weights_;
};

/// The evidence behind one choice. All that still run have been judged on the same rows.
class RaceStandings {
 public:
  [[nodiscard]] bool needs(std::size_t method) const { return running_[method] && !is_settled(); }
  [[nodiscard]] bool is_settled() const { return running_.count() == 1; }

  void add(std::span<const RaceMarks> marks) {
    for (std::size_t a = 0; a < fitted_methods; ++a) {
      if (!needs(a)) continue;
      losses_[a] += sum_of(marks[a].losses);
      smooth_[a] += marks[a].smooth;
      for (std::size_t b = 0; b < fitted_methods; ++b) {
        if (running_[b])
          squares_[a][b] +=
              sum_over(marks[a].losses, marks[b].losses, [](auto x, auto y) { return (x - y) * (x - y); });
      }
    }
  }

  /// `repeats` is how often each row has been judged, which adds no certainty.
  void drop_stragglers(double repeats) {
    const std::size_t best = leader();
    for (std::size_t method = 0; method < fitted_methods; ++method) {
      // A quick method costs little to keep, so it gets more benefit of the doubt.
      const double margin = is_quick(static_cast<ClassMethod>(method)) ? 3 : 2;
      if (is_behind(method, best, margin * std::sqrt(repeats)) && smooth_[method] >= smooth_[best])
        running_[method] = false;
    }
  }

  /// The best of many is partly the luckiest, so naive Bayes, which varies least, stays unless it is beaten
  /// at the 5% level. Else, of those within a standard error of the least loss, the best smooth score wins.
  [[nodiscard]] ClassMethod winner(double repeats) const {
    const std::size_t best = leader();
    constexpr auto plainest = static_cast<std::size_t>(ClassMethod::naive_bayes);
    if (running_[plainest] && !is_behind(plainest, best, 1.645 * std::sqrt(repeats)))
      return ClassMethod::naive_bayes;
    std::size_t chosen = best;
    for (std::size_t method = 0; method < fitted_methods; ++method) {
      if (running_[method] && !is_behind(method, best, std::sqrt(repeats)) &&
          smooth_[method] < smooth_[chosen])
        chosen = method;
    }
    return static_cast<ClassMethod>(chosen);
  }

 private:
  [[nodiscard]] std::size_t leader() const {
    std::size_t best = fitted_methods;
    for (std::size_t method = 0; method < fitted_methods; ++method) {
      if (running_[method] && (best == fitted_methods || losses_[method] < losses_[best])) best = method;
    }
    return best;
  }

  [[nodiscard]] bool is_behind(std::size_t method, std::size_t best, double standard_errors) const {
    return losses_[method] - losses_[best] > standard_errors * std::sqrt(squares_[method][best]);
  }

  std::bitset<fitted_methods> running_ = ~std::bitset<fitted_methods>();
  std::array<double, fitted_methods> losses_{};
  std::array<double, fitted_methods> smooth_{};
  std::array<std::array<double, fitted_methods>, fitted_methods>
      squares_{};  // of the differences, row by row
};

/// One round of a round robin, by the circle method. Of an odd number, one sits out.
std::vector<std::array<Index, 2>> fold_pairs(Index folds, Index round) {
  const Index circle = folds - 1 + (folds % 2);
  std::vector<std::array<Index, 2>> pairs;
  if (circle < folds) pairs.push_back({round, circle});
  for (Index gap = 1; 2 * gap < circle; ++gap)
    pairs.push_back({(round + gap) % circle, (round + circle - gap) % circle});
  return pairs;
}

class MethodRace {
 public:
  MethodRace(Training& training, const FoldPlan& folds, const Contest& contest)
      : training_(training),
        folds_(folds),
        relabels_(contest.relabels),
        judge_(contest.stakes),
        standings_(folds.count()),
        shares_(folds.tested().size(), training.class_count()) {}

  RaceWinners run(Progress progress) && {
    const Index rounds = folds_.count() - 1 + (folds_.count() % 2);
    const Index fewest_rounds = 1 + (folds_.count() % 2);
    const double start = training_.meter.total();
    Index played = 0;
    for (double reached = 0; played < rounds && !is_settled() && !training_.meter.is_stopped();) {
      const double before = training_.meter.total();
      const double next = std::lerp(reached, 1.0, std::max(0.4, 1.0 / (rounds - played)));
      const auto pairs = fold_pairs(folds_.count(), played++);
      const Progress round = progress.part(std::exchange(reached, next), next);
      for (std::size_t i = 0; i < pairs.size(); ++i) meet(pairs[i], nth_part(round, i, pairs.size()));
      for (RaceStandings& each : standings_) each.drop_stragglers(1);
      overall_.drop_stragglers(played);
      if (played >= fewest_rounds && (2 * training_.meter.total()) - before - start > race_work) break;
    }
    RaceWinners winners{.overall = overall_.winner(played)};
    for (const RaceStandings& each : standings_) winners.by_fold.push_back(each.winner(1));
    return winners;
  }

 private:
  [[nodiscard]] bool is_settled() const {
    return overall_.is_settled() && std::ranges::all_of(standings_, &RaceStandings::is_settled);
  }

  void meet(std::array<Index, 2> pair, Progress progress) {
    const std::vector<Index> rows = folds_.without(pair[0], pair[1]);
    std::array<std::array<RaceMarks, fitted_methods>, 2> marks;
    for (std::size_t method = 0; method < fitted_methods && !training_.meter.is_stopped(); ++method) {
      if (!overall_.needs(method) && !standings_[pair[0]].needs(method) && !standings_[pair[1]].needs(method))
        continue;
      const FitTerms terms{nth_part(progress, method, fitted_methods), race_work / 2 / folds_.count(),
                           relabels_};
      const PredictorBody body = fit_method(training_, static_cast<ClassMethod>(method), rows, terms);
      for (std::size_t side = 0; side < 2; ++side) {
        forecast_fold(training_, body, folds_, pair[side], shares_);
        for (const Index place : folds_.tested_in(pair[side]))
          judge_.mark(shares_[place], training_.classes[folds_.tested()[place]], marks[side][method]);
        training_.meter.spend(folds_.tested_in(pair[side]).size() * shares_.columns() * shares_.columns(), 1);
      }
    }
    for (std::size_t side = 0; side < 2 && !training_.meter.is_stopped(); ++side) {
      standings_[pair[1 - side]].add(marks[side]);
      overall_.add(marks[side]);
    }
  }

  Training& training_;
  const FoldPlan& folds_;
  bool relabels_;
  RaceJudge judge_;
  std::vector<RaceStandings> standings_;  // by fold
  RaceStandings overall_;
  Matrix<float> shares_;
};

}  // namespace

RaceWinners race_methods(Training& training, const FoldPlan& folds, const Contest& contest,
                         Progress progress) {
  return MethodRace(training, folds, contest).run(progress);
}

}  // namespace forkwise

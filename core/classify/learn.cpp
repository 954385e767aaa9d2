#include "core/classify/learn.hpp"

#include "core/classify/race.hpp"
#include "core/text/numbers.hpp"

namespace forkwise {
namespace {

// The cells that cross-validation uses, and the work after which trees stop growing.
constexpr std::size_t quick_cells = 4'000'000;
constexpr std::size_t careful_cells = 1'000'000;
constexpr double chosen_trial_work = 1.5e10;
constexpr double rival_trial_work = 3e9;
constexpr double chosen_fit_work = 1e10;
constexpr double winner_fit_work = 5e9;

/// Forecasts each fold by a method of its own. A fold that an earlier trial forecast in the same way is
/// copied.
class TrialRunner {
 public:
  TrialRunner(Training& training, const FoldPlan& folds, const Contest& contest, double work)
      : training_(training), folds_(folds), relabels_(contest.relabels), allowed_(work / folds.count()) {}

  Forecasts run(std::span<const ClassMethod> by_fold, Progress progress) {
    Forecasts found{.shares = Matrix<float>(folds_.tested().size(), training_.class_count())};
    for (const Index row : folds_.tested()) found.truth.push_back(training_.classes[row]);
    for (Index fold = 0; fold < folds_.count() && !training_.meter.is_stopped(); ++fold) {
      if (!first_methods_.empty() && first_methods_[fold] == by_fold[fold]) {
        for (const Index place : folds_.tested_in(fold))
          std::ranges::copy(first_shares_[place], found.shares[place].begin());
        continue;
      }
      const FitTerms terms{nth_part(progress, fold, folds_.count()), allowed_, relabels_};
      forecast_fold(training_, fit_method(training_, by_fold[fold], folds_.without(fold), terms), folds_,
                    fold, found.shares);
    }
    if (first_methods_.empty()) {
      first_methods_.assign(by_fold.begin(), by_fold.end());
      first_shares_ = found.shares;
    }
    return found;
  }

  Trial run(ClassMethod method, Progress progress) {
    return {method, run(std::vector(folds_.count(), method), progress)};
  }

  void add_rivals(Tournament& tournament, Progress progress) {
    for (std::size_t place = 0; place < fitted_methods; ++place) {
      const auto method = static_cast<ClassMethod>(place);
      if (method != tournament.trials.front().method)
        tournament.trials.push_back(run(method, nth_part(progress, place, fitted_methods)));
    }
  }

 private:
  Training& training_;
  const FoldPlan& folds_;
  bool relabels_;
  double allowed_;
  std::vector<ClassMethod> first_methods_;
  Matrix<float> first_shares_;
};

/// Fewer where a few categories have many labels, since a discriminant's work grows with their square.
std::size_t raced_cells(const Lesson& lesson) {
  std::size_t terms = 0;
  for (const Attribute& attribute : lesson.outline.attributes)
    terms += std::max<std::size_t>(attribute.labels.size(), 1);
  terms = std::min(terms, limits::discriminant_terms);
  const std::size_t width = std::max<std::size_t>(lesson.columns.size(), 20);
  return careful_cells / std::max(width, terms * terms / 400) * width;
}

void try_automatic(Training& training, const Contest& contest, Tournament& tournament, Progress progress) {
  const FoldPlan folds(training, raced_cells(training.lesson),
                       contest.folds == 0 ? Contest{}.folds : std::max<Index>(contest.folds, 3),
                       contest.seed);
  const double raced = contest.compares ? 0.35 : 0.8;
  const double tried = contest.compares ? 0.45 : 1;
  const RaceWinners winners = race_methods(training, folds, contest, progress.part(0, raced));
  tournament.predictor.method = winners.overall;
  if (contest.folds == 0) return;
  TrialRunner runner(training, folds, contest, rival_trial_work);
  tournament.trials.push_back(
      {ClassMethod::automatic, runner.run(winners.by_fold, progress.part(raced, tried))});
  if (contest.compares) runner.add_rivals(tournament, progress.part(tried, 1));
}

void try_chosen(Training& training, const Contest& contest, Tournament& tournament, Progress progress) {
  tournament.predictor.method = contest.method;
  if (contest.folds == 0) return;
  // Methods that are compared have the same rows.
  const FoldPlan folds(training, is_quick(contest.method) && !contest.compares ? quick_cells : careful_cells,
                       std::max<Index>(contest.folds, 2), contest.seed);
  const double tried = contest.compares ? 0.15 : 1;
  tournament.trials.push_back(
      TrialRunner(training, folds, contest, chosen_trial_work).run(contest.method, progress.part(0, tried)));
  if (contest.compares)
    TrialRunner(training, folds, contest, rival_trial_work).add_rivals(tournament, progress.part(tried, 1));
}

}  // namespace

std::expected<Tournament, Message> learn_classifier(const Lesson& lesson, const Contest& contest,
                                                    Progress progress) {
  if (contest.folds > limits::folds)
    return std::unexpected(Message{Msg::lesson_many_folds, {{"limit", format_count(limits::folds)}}});
  const auto stopped = std::unexpected(Message{Msg::lesson_stopped});
  const bool is_automatic = contest.method == ClassMethod::automatic;
  const double cells = static_cast<double>(lesson.rows.size()) * static_cast<double>(lesson.columns.size());
  const double tried = cells > quick_cells ? 0.6 : 0.9;

  Training training(lesson);
  training.meter.start(progress.part(0, 0.1), 20 * cells, 0);
  if (needs_grades(contest.method) || contest.compares) training.grade();
  if (training.meter.is_stopped()) return stopped;

  Contest staked = contest;
  if (staked.stakes.reweights.empty()) staked.stakes = Stakes::of_errors(training.class_count());
  Tournament tournament{lesson.outline};
  (is_automatic ? try_automatic : try_chosen)(training, staked, tournament, progress.part(0.1, tried));
  if (training.meter.is_stopped()) return stopped;

  const FitTerms terms{progress.part(tried, 1), is_automatic ? winner_fit_work : chosen_fit_work,
                       contest.relabels};
  tournament.predictor.body = std::make_shared<const PredictorBody>(
      fit_method(training, tournament.predictor.method, first_places(lesson.rows.size()), terms));
  if (training.meter.is_stopped()) return stopped;
  return tournament;
}

}  // namespace forkwise

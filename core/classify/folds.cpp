#include "core/classify/folds.hpp"

#include <bit>

#include "core/classify/bayes.hpp"
#include "core/classify/learners.hpp"

namespace forkwise {
namespace {

float to_five_digits(double share) {
  static constexpr auto powers = [] {
    std::array<double, 40> tens{1};
    for (std::size_t i = 1; i < tens.size(); ++i) tens[i] = 10 * tens[i - 1];
    return tens;
  }();
  share = std::clamp(share, 1e-30, 1.0);
  const auto halvings = static_cast<Index>(1023 - (std::bit_cast<std::uint64_t>(share) >> 52U));
  Index digits = 4 + (halvings * 1233 / 4096);  // 1233 / 4096 is log 2
  digits += share * powers[digits] < 1e4 ? 1 : 0;
  return static_cast<float>(std::nearbyint(share * powers[digits]) / powers[digits]);
}

PredictorBody lone_leaf(ClassNode leaf) {
  ClassTree tree;
  tree.nodes.push_back(std::move(leaf));
  return {std::move(tree)};
}

/// Of one case, roughly.
double forecast_work(const PredictorBody& body, std::size_t attributes, std::size_t classes) {
  std::size_t steps = attributes;
  if (const auto* model = std::get_if<Discriminant>(&body.shape))
    steps = model->terms.size() * (model->is_linear() ? 1 : model->terms.size() / 2);
  return static_cast<double>((6 * attributes) + (classes * (60 + steps))) / 2;
}

}  // namespace

FoldPlan::FoldPlan(const Training& training, std::size_t cells, Index count, std::uint64_t seed) {
  constexpr std::size_t fewest_rows = 300;
  const std::size_t most = std::max(cells / std::max<std::size_t>(training.values.size(), 20), fewest_rows);
  const std::vector<Index> order =
      training.stratified(first_places(training.classes.size()), most, Stream(seed, "folds"));
  const std::size_t tests = std::min(order.size(), limits::forecast_entries / training.class_count());
  tested_in_.resize(std::min<std::size_t>(count, tests));

  // The tested rows and the others are dealt out apart, so that both are even.
  std::vector<Index> dealt(training.classes.size(), none);
  std::array<Index, 2> turns{};
  for (std::uint64_t i = 0; i < order.size(); ++i) {
    const Index is_tested = (i + 1) * tests / order.size() > i * tests / order.size() ? 1 : 0;
    dealt[order[i]] = (2 * (turns[is_tested]++ % this->count())) + is_tested;
  }
  for (Index row = 0; row < dealt.size(); ++row) {
    if (dealt[row] == none) continue;
    rows_.push_back(row);
    folds_.push_back(dealt[row] / 2);
    if (dealt[row] % 2 == 0) continue;
    tested_in_[folds_.back()].push_back(static_cast<Index>(tested_.size()));
    tested_.push_back(row);
  }
}

std::vector<Index> FoldPlan::without(Index fold, Index other) const {
  std::vector<Index> kept(rows_.size());
  std::size_t count = 0;
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    kept[count] = rows_[i];
    count += Index{folds_[i] != fold} & Index{folds_[i] != other};
  }
  kept.resize(count);
  return kept;
}

bool needs_grades(ClassMethod method) {
  return method != ClassMethod::lda && method != ClassMethod::qda && method != ClassMethod::boosted_lda;
}

bool is_quick(ClassMethod method) {
  return method == ClassMethod::naive_bayes || method == ClassMethod::tan || method == ClassMethod::lda ||
         method == ClassMethod::qda;
}

PredictorBody fit_method(Training& training, ClassMethod method, LessonRows rows, const FitTerms& terms) {
  const double cells = static_cast<double>(rows.size()) * static_cast<double>(training.values.size());
  training.meter.start(terms.progress, std::min(cells * (is_quick(method) ? 10 : 200), terms.allowed),
                       terms.allowed);
  switch (method) {
    case ClassMethod::tan: return lone_leaf(augmented_leaf(training, rows));
    case ClassMethod::c45: return {fit_c45(training, rows)};
    case ClassMethod::bayes_tree: return {fit_bayes_tree(training, rows)};
    case ClassMethod::hybrid: return {fit_hybrid(training, rows, terms.relabels)};
    case ClassMethod::nbtree: return {fit_nbtree(training, rows)};
    case ClassMethod::ttree: return {fit_ttree(training, rows)};
    case ClassMethod::lda: return {fit_lda(training, rows)};
    case ClassMethod::qda: return {fit_qda(training, rows)};
    case ClassMethod::boosted_lda: return {fit_cascade(training, rows)};
    case ClassMethod::naive_bayes:
    case ClassMethod::automatic: break;
  }
  return lone_leaf(naive_leaf(training, rows, NumberForm::ranges_or_curves));
}

void forecast_fold(Training& training, const PredictorBody& body, const FoldPlan& folds, Index fold,
                   Matrix<float>& shares) {
  std::vector<double> values(training.values.size());
  std::vector<double> found(training.class_count());
  PosteriorRoom room;
  const double work = forecast_work(body, values.size(), found.size());
  for (const Index place : folds.tested_in(fold)) {
    if (!training.meter.spend(1 + (room.pending.size() / 2), work)) return;
    training.read(folds.tested()[place], values);
    body.posterior(values, found, room);
    std::ranges::transform(found, shares[place].begin(), to_five_digits);
  }
}

}  // namespace forkwise

// Stratified folds, and fitting any method to some of them to forecast the others.
#pragma once

#include "core/classify/training.hpp"

namespace forkwise {

inline constexpr std::size_t fitted_methods = class_method_names.size() - 1;

class FoldPlan {
 public:
  /// Of a stratified sample where the lesson has more than about `cells`.
  FoldPlan(const Training& training, std::size_t cells, Index count, std::uint64_t seed);

  [[nodiscard]] Index count() const { return static_cast<Index>(tested_in_.size()); }
  [[nodiscard]] std::size_t rows() const { return rows_.size(); }
  [[nodiscard]] std::vector<Index> without(Index fold, Index other = none) const;

  /// The rows that are forecast, in order: all, unless that would take too many numbers.
  [[nodiscard]] LessonRows tested() const { return tested_; }
  /// Places among those.
  [[nodiscard]] std::span<const Index> tested_in(Index fold) const { return tested_in_[fold]; }

 private:
  std::vector<Index> rows_;
  std::vector<Index> folds_;  // for each of them
  std::vector<Index> tested_;
  std::vector<std::vector<Index>> tested_in_;
};

/// One fit and its forecasts: how it reports, and the work after which a tree stops growing.
struct FitTerms {
  Progress progress;
  double allowed = 0;
  bool relabels = false;
};

/// One of `count` equal stretches.
[[nodiscard]] inline Progress nth_part(Progress whole, std::size_t place, std::size_t count) {
  const double each = 1 / static_cast<double>(count);
  return whole.part(static_cast<double>(place) * each, static_cast<double>(place + 1) * each);
}

[[nodiscard]] bool needs_grades(ClassMethod method);
/// Whether its work is a few passes over the rows.
[[nodiscard]] bool is_quick(ClassMethod method);

[[nodiscard]] PredictorBody fit_method(Training& training, ClassMethod method, LessonRows rows,
                                       const FitTerms& terms);

/// Fills the rows of `shares` that the fold tests, to five significant digits.
void forecast_fold(Training& training, const PredictorBody& body, const FoldPlan& folds, Index fold,
                   Matrix<float>& shares);

}  // namespace forkwise

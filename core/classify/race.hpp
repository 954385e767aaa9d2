// How `auto` chooses.
#pragma once

#include "core/classify/folds.hpp"

namespace forkwise {

struct RaceWinners {
  std::vector<ClassMethod> by_fold;  // each chosen without a row of that fold, in fitting or in judging
  ClassMethod overall = ClassMethod::naive_bayes;
};

/// Nested cross-validation, in rounds in which the folds pair off. What is fitted without both of a pair is
/// judged on each for the sake of the other. Methods that fall clearly behind drop out, and the rounds end
/// when every pair has met or the work is used up. It needs three folds.
[[nodiscard]] RaceWinners race_methods(Training& training, const FoldPlan& folds, const Contest& contest,
                                       Progress progress);

}  // namespace forkwise

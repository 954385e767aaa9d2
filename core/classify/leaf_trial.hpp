// Cross-validating the Bayes model of one leaf.
#pragma once

#include "core/classify/bayes.hpp"

namespace forkwise {

inline constexpr std::size_t leaf_folds = 5;

enum class LeafKind : bool { naive, augmented };

/// Counts the errors of a Bayes model in five-fold cross-validation, on some rows or on any part of them.
class LeafTrial {
 public:
  /// The rows stand class after class.
  LeafTrial(Training& training, LessonRows rows, LeafKind kind);

  /// Over all the rows, with the links learned anew in each fold.
  std::size_t errors();

  /// With the links that `errors` left. It may stop counting at `enough`.
  std::size_t errors_among(std::span<const Index> places, std::size_t enough);

 private:
  /// Rows too few to fill the folds all count as errors.
  [[nodiscard]] std::optional<std::size_t> plain_errors(std::span<const Index> places) const;

  /// Lays the factors' tables end to end, after the classes' own counts, and finds each row's cell in each.
  void link(std::span<const Index> places);

  /// By fold, and then in all.
  void count(std::span<const Index> places);

  std::size_t fold_errors(std::span<const Index> places, std::size_t fold);

  std::size_t likeliest(std::span<const Index> cells);

  Training& training_;
  LeafKind kind_;
  BayesTables tables_;
  AnswerSheet sheet_;
  std::vector<Index> all_;
  std::size_t groups_;
  Matrix<Index> cells_;
  std::vector<std::size_t> starts_;
  Matrix<float> counts_;
  std::vector<double> chances_;
  std::vector<double> scores_;
};

/// The rows, or as many as a trial can afford, class after class.
[[nodiscard]] std::vector<Index> leaf_sample(const Training& training, LessonRows rows);

}  // namespace forkwise

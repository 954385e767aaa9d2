// Fitting naive Bayes and TAN to the rows of one leaf.
#pragma once

#include "core/classify/tallies.hpp"

namespace forkwise {

/// A leaf whose factors have counts or curves, but no chances yet. Attributes that never vary are left out.
struct BayesTables {
  ClassNode leaf;
  std::vector<double> gains;  // by factor, in nats over all the rows
};

enum class NumberForm : bool { ranges, ranges_or_curves };

[[nodiscard]] BayesTables tabulate(Training& training, LessonRows rows, NumberForm form);
/// For the questions that other factors ask.
[[nodiscard]] BayesTables tabulate_like(Training& training, LessonRows rows,
                                        std::span<const BayesFactor> factors);

/// Some rows' answers to a leaf's questions.
struct AnswerSheet {
  AnswerSheet(Training& training, LessonRows rows, const ClassNode& leaf);

  Matrix<std::uint16_t> states;       // by row and factor
  std::vector<std::uint16_t> groups;  // by row: its class's place among the leaf's
};

/// Each factor's parent, in the tree of greatest mutual information given the class (Chow and Liu 1968).
/// `places` are on the sheet, class after class.
[[nodiscard]] std::vector<Index> link_factors(Training& training, const BayesTables& tables,
                                              const AnswerSheet& sheet, std::span<const Index> places);

/// With its chances.
[[nodiscard]] ClassNode naive_leaf(Training& training, LessonRows rows, NumberForm form);
[[nodiscard]] ClassNode augmented_leaf(Training& training, LessonRows rows);

}  // namespace forkwise

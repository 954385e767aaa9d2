// One function a method. Each fits the given rows, of which there is at least one, and sees no other row's
// class.
#pragma once

#include <functional>
#include <optional>

#include "core/classify/training.hpp"

namespace forkwise {

/// A node with this share of one class is a plain rule.
inline constexpr double plain_share = 0.99;

// These need the training graded.
[[nodiscard]] ClassTree fit_c45(Training& training, LessonRows rows);
[[nodiscard]] ClassTree fit_bayes_tree(Training& training, LessonRows rows);
[[nodiscard]] ClassTree fit_hybrid(Training& training, LessonRows rows, bool relabels);
[[nodiscard]] ClassTree fit_nbtree(Training& training, LessonRows rows);
[[nodiscard]] ClassTree fit_ttree(Training& training, LessonRows rows);

[[nodiscard]] Discriminant fit_lda(Training& training, LessonRows rows);
[[nodiscard]] Discriminant fit_qda(Training& training, LessonRows rows);
[[nodiscard]] Cascade fit_cascade(Training& training, LessonRows rows);

/// How a tree with Bayes leaves grows.
struct LeafGrowth {
  std::function<ClassNode(LessonRows)> fit;
  std::function<std::optional<SplitTest>(LessonRows, const ClassNode& leaf)> divide;
};

/// Level by level, while the work and the size allow.
[[nodiscard]] ClassTree grow_leaves(Training& training, LessonRows rows, const LeafGrowth& growth);

struct AnswerPart {
  Index state = 0;
  std::vector<Index> places;  // among the rows, in order
};

/// The rows by their answers, of which a missing value is one.
[[nodiscard]] std::vector<AnswerPart> parts_by(Training& training, LessonRows rows,
                                               const SplitTest& question);
[[nodiscard]] std::vector<Index> rows_at(LessonRows rows, std::span<const Index> places);

}  // namespace forkwise

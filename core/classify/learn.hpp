// Fitting classifiers to records, and trying them on rows that they have not seen.
#pragma once

#include <expected>

#include "core/classify/predictor.hpp"
#include "core/classify/stakes.hpp"
#include "core/data/records.hpp"
#include "core/math/progress.hpp"
#include "core/text/message.hpp"

namespace forkwise {

/// What a classifier learns from: the rows that have a class, and the columns that are not left out.
struct Lesson {
  const Records* records = nullptr;
  Predictor outline;           // all but the method and the body
  std::vector<Index> columns;  // by attribute
  std::vector<bool> has_gaps;  // likewise: whether any of its values is missing
  std::vector<Index> rows;
  std::vector<Index> classes;  // for each of those rows

  /// The records must outlive it, and the target must be a category. Refuses what nothing could be learned
  /// from.
  [[nodiscard]] static std::expected<Lesson, Message> of(const Records& records, Index target);
};

struct Contest {
  ClassMethod method = ClassMethod::automatic;
  bool compares = false;  // whether every other method is tried too, as far as the budget of work allows
  Stakes stakes;          // by which `automatic` chooses
  Index folds = 10;       // 0 only fits. `automatic` needs 3, and takes them
  std::uint64_t seed = 1;
  bool relabels = false;  // whether `hybrid` first gives each row the class that naive Bayes finds likeliest
};

/// One method's stratified cross-validation.
struct Trial {
  ClassMethod method = ClassMethod::naive_bayes;
  Forecasts forecasts;  // of every row of the lesson, or of a sample where it is too large
};

struct Tournament {
  Predictor predictor;  // fitted to all the rows
  std::vector<Trial>
      trials;  // the contest's method first. In that of `automatic` no row helped to choose its own winner
};

[[nodiscard]] std::expected<Tournament, Message> learn_classifier(const Lesson& lesson,
                                                                  const Contest& contest,
                                                                  Progress progress = {});

/// For each of a column's labels, its place among an attribute's, in any letter case; or NaN.
[[nodiscard]] std::vector<double> matched_labels(const Attribute& attribute, const Column& column);

/// Class probabilities for every row. `columns` gives each attribute's place among the records' columns, or
/// `none`; such a column is of the attribute's type. Labels are matched by their text.
[[nodiscard]] Matrix<float> predict(const Predictor& predictor, const Records& records,
                                    std::span<const Index> columns, Progress progress = {});

}  // namespace forkwise

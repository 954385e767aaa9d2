// The means and scatter from which discriminants are made.
#pragma once

#include "core/classify/training.hpp"

namespace forkwise {

/// In the terms' standard units. A scatter is a sum of products of deviations, and is stored whole.
struct ClassMoments {
  std::vector<DiscriminantTerm> terms;
  std::vector<double> counts;  // by class
  Matrix<double> means;        // by class and term
  Matrix<double> total;
  Matrix<double> within;
  std::vector<Matrix<double>> by_class;
};

enum class ScatterForm : bool { pooled, by_class };

/// Of at most `most` terms: every number and label, or else those that tell most by themselves.
[[nodiscard]] ClassMoments class_moments(Training& training, LessonRows rows, std::size_t most,
                                         ScatterForm form);

}  // namespace forkwise

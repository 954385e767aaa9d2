// The distributions of a workbook's variables, worked out.
#pragma once

#include <string>
#include <vector>

#include "core/math/distribution.hpp"
#include "core/math/matrix.hpp"
#include "core/model/problem.hpp"
#include "core/workbook/links.hpp"

namespace forkwise {

struct Uncertain {
  Index place = 0;            // among the variables, and so its slot
  Distribution distribution;  // in a Dirichlet group, its own beta distribution
  std::string group;
};

struct Uncertainty {
  std::vector<Uncertain> variables;  // those whose distributions are sound, in their order
  std::vector<Problem> problems;     // in the order of their places
  std::vector<Index> correlated;     // among `variables`, by name
  Matrix<double> mixing;             // lower triangular: turns independent normal scores into theirs

  /// Null if the variable at this place has no sound distribution.
  [[nodiscard]] const Uncertain* find(Index place) const;
};

/// A distribution's formulas use the variables' values. Only its own variable may be an uncertain one.
[[nodiscard]] Uncertainty uncertainty_of(const FormulaScope& scope,
                                         std::span<const Correlation> correlations);

[[nodiscard]] inline Uncertainty uncertainty_of(const Workbook& workbook) {
  return uncertainty_of(Links().scope(workbook), workbook.correlations);
}

}  // namespace forkwise

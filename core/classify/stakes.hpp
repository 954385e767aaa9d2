// Deciding from class probabilities, at least expected loss.
#pragma once

#include <span>
#include <vector>
#include "core/math/matrix.hpp"
#include "core/model/ref.hpp"

namespace forkwise {

/// Class probabilities for rows that the classifier had not seen.
struct Forecasts {
  std::vector<Index> truth;  // by row
  Matrix<float> shares;      // a row for each, and a column for each class
};

struct Stakes {
  Matrix<double> losses;          // a row for each action, and a column for each class
  std::vector<double> reweights;  // by class: its prior over its share of the data

  /// An action for each class, which loses 1 if it is wrong; and the data's own priors.
  [[nodiscard]] static Stakes of_errors(std::size_t classes);

  /// The first of any that tie. `shares` are under the data's own priors.
  [[nodiscard]] Index least_risk(std::span<const float> shares) const;
};

struct Judgement {
  Matrix<double> confusion;  // a row for each true class, and a column for each action: counts of rows
  double loss = 0;           // for one row, on average under the priors
  double standard_error = 0;
};

[[nodiscard]] Judgement judge(const Stakes& stakes, const Forecasts& forecasts);

}  // namespace forkwise

// What an output is expected to be once some inputs are known, from which their worth follows (Strong, Oakley
// and Brennan 2014).
#pragma once

#include <span>
#include <vector>

namespace forkwise {

/// Draws that are gathered into ranges of one input.
struct Gathered {
  std::span<const double> levels;  // of the input, not falling
  std::span<const double> counts;
  std::span<const double> sums;  // of the output
  double squares = 0;            // of the output, over all the draws
};

/// The output's fitted mean in each range: a constant, a broken line with ever more pieces, or each range's
/// own mean, whichever explains most for its number of terms.
[[nodiscard]] std::vector<double> fitted_means(const Gathered& draws);

/// The greatest of the outputs' means, and the mean of the greatest of their fitted values. The fit is a
/// broken line in each input, with products of two and of three.
[[nodiscard]] std::pair<double, double> best_means(std::span<const std::span<const double>> inputs,
                                                   std::span<const std::vector<double>> outputs);

}  // namespace forkwise

// The distributions that an uncertain number can have.
#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "core/math/special.hpp"

namespace forkwise {

enum class Family : std::uint8_t { normal, lognormal, beta, gamma, uniform, triangular, pert, discrete };

[[nodiscard]] inline double triangular_quantile(double low, double mode, double high, double probability) {
  const double width = high - low;
  if (probability * width < mode - low) return low + std::sqrt(probability * width * (mode - low));
  return high - std::sqrt((1 - probability) * width * (high - mode));
}

struct Distribution {
  Family family = Family::normal;
  /// In the order of docs/uncertainty.md, and sound. A discrete one has value, probability, value ... by
  /// rising value.
  std::vector<double> parameters;

  /// The value with this much probability in one tail.
  [[nodiscard]] double quantile(double probability, Tail tail = Tail::lower) const;
  /// Infinite throughout for one that is discrete.
  [[nodiscard]] double density(double x) const;
  [[nodiscard]] double mean() const;
  [[nodiscard]] double deviation() const;

  bool operator==(const Distribution&) const = default;
};

}  // namespace forkwise

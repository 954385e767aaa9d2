// A distribution from what people know: a mean and a spread, or two percentiles.
#pragma once

#include <optional>

#include "core/math/distribution.hpp"

namespace forkwise {

struct Percentile {
  double probability = 0;
  double value = 0;
};

/// Nothing if the family has no such member. A triangular or PERT distribution comes out symmetric.
[[nodiscard]] std::optional<Distribution> fit_moments(Family family, double mean, double deviation);

/// `low` must have the smaller probability. Only a triangular or PERT distribution uses `mode`.
[[nodiscard]] std::optional<Distribution> fit_percentiles(Family family, Percentile low, Percentile high,
                                                          double mode);

}  // namespace forkwise

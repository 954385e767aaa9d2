#pragma once

#include <cmath>
#include <initializer_list>

namespace forkwise {

/// The smallest of 1, 2 or 5 times a power of ten that is at least `least`, which must be positive.
[[nodiscard]] inline double round_step(double least) {
  const double unit = std::pow(10.0, std::floor(std::log10(least)));
  for (const double multiple : {1.0, 2.0, 5.0}) {
    if (multiple * unit >= least * (1 - 1e-9)) return multiple * unit;
  }
  return 10 * unit;
}

}  // namespace forkwise

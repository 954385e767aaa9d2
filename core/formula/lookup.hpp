#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/math/compare.hpp"

namespace forkwise {

/// Values by rising key. Below the first key there is no value.
struct Lookup {
  std::vector<double> keys;
  std::vector<double> values;

  /// The value of the last key that is no more than x.
  [[nodiscard]] double step(double x) const {
    const std::size_t count = keys_up_to(x);
    return count == 0 ? withheld : values[count - 1];
  }

  /// Along the line between the keys to each side. Past the last key there is no value either.
  [[nodiscard]] double between(double x) const {
    const std::size_t count = keys_up_to(x);
    if (count == 0) return withheld;
    const double past = clean_sum(x, -keys[count - 1]);
    if (past == 0) return values[count - 1];
    if (count == keys.size()) return withheld;
    return std::lerp(values[count - 1], values[count], past / (keys[count] - keys[count - 1]));
  }

 private:
  /// Also where binary falls just short of a key, as 12 steps of 1 / 12 may.
  [[nodiscard]] std::size_t keys_up_to(double x) const {
    const auto is_reached = [x](double key) { return clean_sum(x, -key) >= 0; };
    return static_cast<std::size_t>(std::ranges::partition_point(keys, is_reached) - keys.begin());
  }
};

}  // namespace forkwise

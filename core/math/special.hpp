// What Forkwise takes from Boost.Math, whose headers are slow to compile.
#pragma once

#include <functional>

namespace forkwise {

/// Where a rising function is 0, to the last few bits. `low` if it is not negative there, and `high` if it is
/// not positive there.
[[nodiscard]] double find_root(const std::function<double(double)>& rising, double low, double high);

/// The probability below a point, or above it. Both keep their precision far into the tail.
enum class Tail : bool { lower, upper };

[[nodiscard]] double normal_density(double z);
[[nodiscard]] double normal_below(double z);
[[nodiscard]] double normal_quantile(double probability);
/// E[max(Z - z, 0)] for a standard normal Z.
[[nodiscard]] double normal_loss(double z);

[[nodiscard]] double beta_tail(double a, double b, double x, Tail tail);
/// With a scale of 1.
[[nodiscard]] double gamma_tail(double shape, double x, Tail tail);

}  // namespace forkwise

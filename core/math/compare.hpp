// Telling rounding error from a real difference.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <span>
#include <vector>

namespace forkwise {

/// Stands for a value that is withheld because an input is faulty. It spreads through arithmetic.
inline constexpr double withheld = std::numeric_limits<double>::quiet_NaN();

/// How far probabilities may be from adding up to 1, or from agreeing with each other.
inline constexpr double probability_tolerance = 1e-9;

/// The most that rounding can have moved a sum whose terms add up to `magnitude` in size.
[[nodiscard]] constexpr double slack_for(double magnitude) { return 1e-13 * magnitude; }

[[nodiscard]] inline double without_noise(double value, double slack) {
  return std::abs(value) <= slack ? 0 : value;
}

/// a + b, but exactly 0 where the two cancel to their last bits, as in 1 - 0.8 - 0.2.
[[nodiscard]] inline double clean_sum(double a, double b) {
  return without_noise(a + b, 4 * std::numeric_limits<double>::epsilon() * std::abs(a));
}

/// Unlike std::max, withheld if either is.
[[nodiscard]] inline double larger(double a, double b) { return a > b || std::isnan(a) ? a : b; }
[[nodiscard]] inline double smaller(double a, double b) { return a < b || std::isnan(a) ? a : b; }

/// A sum that remembers the size of its terms, and so how far rounding can have moved it.
struct Sum {
  double total = 0;
  double size = 0;

  [[nodiscard]] static Sum of(double term) { return {term, std::abs(term)}; }
  [[nodiscard]] double value() const { return without_noise(total, slack_for(size)); }

  Sum& operator+=(Sum other) { return *this = *this + other; }
  friend Sum operator+(Sum a, Sum b) { return {a.total + b.total, a.size + b.size}; }
  friend Sum operator-(Sum a, Sum b) { return {a.total - b.total, a.size + b.size}; }
  friend Sum operator*(double factor, Sum a) { return {factor * a.total, std::abs(factor) * a.size}; }
};

// So that arithmetic can be written once for a Sum and a plain double.
[[nodiscard]] inline double total_of(Sum sum) { return sum.total; }
[[nodiscard]] inline double total_of(double value) { return value; }

[[nodiscard]] inline bool ties(Sum a, Sum b) { return (a - b).value() == 0; }

/// The indexes that tie for the largest `sign * value`, in order. None if any value is withheld.
[[nodiscard]] inline std::vector<std::size_t> best_of(std::span<const Sum> values, double sign) {
  std::vector<std::size_t> best;
  if (values.empty()) return best;
  Sum top = values.front();
  for (const Sum& value : values) {
    if (std::isnan(value.total)) return best;
    if (sign * value.total > sign * top.total) top = value;
  }
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (ties(values[i], top)) best.push_back(i);
  }
  return best;
}

}  // namespace forkwise

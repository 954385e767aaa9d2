// Numbers of 0 or more, with a double's precision, that neither underflow nor overflow.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>
#include <span>

namespace forkwise {

class Wide {
 public:
  Wide() = default;
  explicit Wide(double value) {
    *this = settled(value, 0);
    if (level_ != 0) *this = settled(value_, level_);  // a double can lie two levels from 1
  }

  [[nodiscard]] bool is_zero() const { return value_ == 0; }

  /// The nearest double, which may be 0 or infinite.
  [[nodiscard]] double narrow() const {
    if (level_ == 0) return value_;
    if (level_ < 0) return level_ < -2 ? 0 : value_ * down * (level_ == -2 ? down : 1);
    return level_ > 2 ? std::numeric_limits<double>::infinity() : value_ * up * (level_ == 2 ? up : 1);
  }

  /// By the series of 2 atanh, since std::log differs between targets in its last bit, and these break ties.
  [[nodiscard]] double log() const {
    if (is_zero()) return -std::numeric_limits<double>::infinity();
    int exponent = 0;
    std::frexp(value_ / std::numbers::sqrt2, &exponent);
    const double near_one = std::ldexp(value_, -exponent);
    const double ratio = (near_one - 1) / (near_one + 1);
    double series = 0;
    for (int odd = 23; odd > 0; odd -= 2) series = (series * ratio * ratio) + (1.0 / odd);
    return (static_cast<double>((512 * level_) + exponent) * std::numbers::ln2) + (2 * ratio * series);
  }

  friend Wide operator*(Wide a, Wide b) { return settled(a.value_ * b.value_, a.level_ + b.level_); }
  /// `b` is not 0.
  friend Wide operator/(Wide a, Wide b) { return settled(a.value_ / b.value_, a.level_ - b.level_); }
  friend Wide operator+(Wide a, Wide b) {
    if (a.level_ == b.level_) return settled(a.value_ + b.value_, a.level_);
    if (a.level_ == b.level_ + 1) return settled(a.value_ + (b.value_ * down), a.level_);
    if (b.level_ == a.level_ + 1) return settled(b.value_ + (a.value_ * down), b.level_);
    return a.level_ > b.level_ ? a : b;
  }
  Wide& operator+=(Wide other) { return *this = *this + other; }
  Wide& operator*=(Wide other) { return *this = *this * other; }

 private:
  static constexpr double up = 0x1p512;
  static constexpr double down = 0x1p-512;
  static constexpr double low = 0x1p-256;
  static constexpr double high = 0x1p256;

  Wide(double value, std::int64_t level) : value_(value), level_(level) {}

  static Wide settled(double value, std::int64_t level) {
    if (value < low) return value <= 0 ? Wide{} : Wide{value * up, level - 1};
    return value < high ? Wide{value, level} : Wide{value * down, level + 1};
  }

  // The number is value_ * up^level_, with value_ from low to high. 0 is below every level.
  double value_ = 0;
  std::int64_t level_ = std::numeric_limits<std::int64_t>::min() / 4;
};

[[nodiscard]] inline Wide sum_of(std::span<const Wide> values) {
  Wide sum;
  for (const Wide value : values) sum += value;
  return sum;
}

}  // namespace forkwise

#include "core/math/linear.hpp"

#include <cmath>

namespace forkwise {

bool factorize(Matrix<double>& matrix) {
  bool is_sound = true;
  for (std::size_t i = 0; i < matrix.rows(); ++i) {
    const std::span<double> row = matrix[i];
    const double tolerance = 1e-11 * row[i];
    for (std::size_t j = 0; j <= i; ++j) {
      const std::span<const double> above = matrix[j];
      double left = row[j];
      for (std::size_t k = 0; k < j; ++k) left -= row[k] * above[k];
      if (j == i) {
        is_sound = is_sound && left >= -tolerance;
        row[j] = left > tolerance ? std::sqrt(left) : 0;
      } else {
        is_sound = is_sound && (above[j] > 0 || left * left <= tolerance);
        row[j] = above[j] > 0 ? left / above[j] : 0;
      }
    }
  }
  return is_sound;
}

std::vector<double> solve_factored(const Matrix<double>& factor, std::span<const double> right) {
  std::vector<double> x(right.begin(), right.end());
  const auto divide = [&](std::size_t i) { x[i] = factor[i][i] > 0 ? x[i] / factor[i][i] : 0; };
  for (std::size_t i = 0; i < x.size(); ++i) {
    for (std::size_t k = 0; k < i; ++k) x[i] -= factor[i][k] * x[k];
    divide(i);
  }
  for (std::size_t i = x.size(); i-- > 0;) {
    for (std::size_t k = i + 1; k < x.size(); ++k) x[i] -= factor[k][i] * x[k];
    divide(i);
  }
  return x;
}

}  // namespace forkwise

#include "core/math/special.hpp"

#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/erf.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <boost/math/tools/toms748_solve.hpp>

#include <cmath>
#include <numbers>
#include <numeric>

namespace forkwise {

double find_root(const std::function<double(double)>& rising, double low, double high) {
  const double at_low = rising(low);
  if (!(at_low < 0) || !(low < high)) return low;
  const double at_high = rising(high);
  if (!(at_high > 0)) return high;
  const double floor = 1e-18 * (high - low);
  const auto is_narrow = [floor](double a, double b) {
    return b - a <= floor + (1e-15 * std::min(std::abs(a), std::abs(b)));
  };
  std::uintmax_t steps = 300;
  const auto [left, right] =
      boost::math::tools::toms748_solve(std::cref(rising), low, high, at_low, at_high, is_narrow, steps);
  return std::midpoint(left, right);
}

double normal_density(double z) {
  return std::exp(-z * z / 2) * std::numbers::inv_sqrtpi / std::numbers::sqrt2;
}

double normal_below(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }

double normal_quantile(double probability) {
  return -std::numbers::sqrt2 * boost::math::erfc_inv(2 * probability);
}

double normal_loss(double z) { return normal_density(z) - (z * normal_below(-z)); }

double beta_tail(double a, double b, double x, Tail tail) {
  return tail == Tail::lower ? boost::math::ibeta(a, b, x) : boost::math::ibetac(a, b, x);
}

double gamma_tail(double shape, double x, Tail tail) {
  return tail == Tail::lower ? boost::math::gamma_p(shape, x) : boost::math::gamma_q(shape, x);
}

}  // namespace forkwise

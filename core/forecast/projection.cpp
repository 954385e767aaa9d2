#include "core/forecast/projection.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "core/math/random.hpp"
#include "core/math/special.hpp"

namespace forkwise {
namespace {

double sum_of(std::span<const double> values) { return std::accumulate(values.begin(), values.end(), 0.0); }

void multiply(std::span<const double> row, const Matrix<double>& matrix, std::span<double> product) {
  // Less would only become a subnormal number, which is slow.
  constexpr double negligible = 1e-100;
  std::ranges::fill(product, 0);
  for (std::size_t from = 0; from < row.size(); ++from) {
    if (row[from] < negligible) continue;
    const std::span<const double> onward = matrix[from];
    for (std::size_t to = 0; to < product.size(); ++to) product[to] += row[from] * onward[to];
  }
}

/// Marsaglia and Tsang (2000).
double draw_gamma(double shape, const Stream& stream, std::uint64_t& position) {
  const auto uniform = [&] { return std::max(stream.uniform(position++), 0x1p-54); };
  const double boost = shape < 1 ? std::pow(uniform(), 1 / shape) : 1;
  const double d = (shape < 1 ? shape + 1 : shape) - (1.0 / 3);
  while (true) {
    const double z = normal_quantile(uniform());
    const double v = std::pow(1 + (z / std::sqrt(9 * d)), 3);
    if (v > 0 && std::log(uniform()) < (z * z / 2) + d - (d * v) + (d * std::log(v))) return d * v * boost;
  }
}

/// Each row from the Dirichlet distribution of its moves, which count as one at least.
Matrix<double> draw_matrix(const ChainFit& fit, const Stream& stream) {
  Matrix<double> drawn = fit.matrix;
  std::uint64_t position = 0;
  for (std::size_t from = 0; from < drawn.rows(); ++from) {
    const double moves = std::max(1.0, sum_of(fit.weights[from]));
    const std::span<double> row = drawn[from];
    if (std::ranges::contains(row, 1.0)) continue;
    for (double& share : row) share = share > 0 ? draw_gamma(share * moves, stream, position) : 0;
    const double total = sum_of(row);
    for (std::size_t to = 0; to < row.size(); ++to)
      row[to] = total > 0 ? row[to] / total : fit.matrix[from][to];
  }
  return drawn;
}

/// Of the units that start in these shares, those in each state after each number of steps.
Matrix<double> shares_ahead(const Matrix<double>& matrix, std::vector<double> shares,
                            std::span<const Index> ahead) {
  Matrix<double> course(ahead.size(), shares.size());
  std::vector<double> next(shares.size());
  for (Index step = 0, time = 0; time < ahead.size(); ++time) {
    for (; step < ahead[time]; ++step) {
      multiply(shares, matrix, next);
      std::swap(shares, next);
    }
    std::ranges::copy(shares, course[time].begin());
  }
  return course;
}

/// The mean squared error in each share that comes of not knowing the matrix.
Matrix<double> matrix_doubt(const ChainFit& fit, std::span<const Index> ahead, const Matrix<double>& starts,
                            Progress progress) {
  const std::size_t states = starts.columns();
  std::vector<double> shares(states);
  const double total = sum_of(starts.all());
  for (std::size_t cell = 0; cell < starts.all().size(); ++cell)
    shares[cell % states] += starts.all()[cell] / total;
  const Matrix<double> expected = shares_ahead(fit.matrix, shares, ahead);
  const double work = static_cast<double>(states * states) * (ahead.back() + 100);
  const auto draws = static_cast<std::size_t>(std::clamp(2e8 / work, 50.0, 400.0));
  const Stream stream(1, "transitions");
  Matrix<double> doubt(ahead.size(), states);
  for (std::size_t draw = 0;
       draw < draws && progress.reach(static_cast<double>(draw) / static_cast<double>(draws)); ++draw) {
    const Matrix<double> course = shares_ahead(draw_matrix(fit, stream.branch(draw)), shares, ahead);
    for (std::size_t cell = 0; cell < doubt.all().size(); ++cell) {
      const double miss = course.all()[cell] - expected.all()[cell];
      doubt.all()[cell] += miss * miss / static_cast<double>(draws);
    }
  }
  return doubt;
}

/// Normal on the scale of asin √share, where a count's spread does not depend on its mean. So the interval
/// is lopsided near none and near all, as the count is.
std::pair<double, double> count_interval(double mean, double variance, double units) {
  static const double z = normal_quantile((1 + interval_level) / 2);
  const double share = mean / units;
  if (share < 1e-9 || share > 1 - 1e-9) return {std::round(mean), std::round(mean)};
  const double reach = z * std::sqrt(variance / (share * (1 - share))) / (2 * units);
  const auto count_at = [&](double offset) {
    const double sine = std::sin(std::clamp(std::asin(std::sqrt(share)) + offset, 0.0, std::numbers::pi / 2));
    return units * sine * sine;
  };
  return {std::min(std::round(count_at(-reach)), std::floor(mean + 1e-9)),
          std::max(std::round(count_at(reach)), std::ceil(mean - 1e-9))};
}

}  // namespace

Projection project(const ChainFit& fit, std::span<const Index> ahead, const Matrix<double>& starts,
                   Progress progress) {
  const std::size_t states = starts.columns();
  const Matrix<double> blank(ahead.size(), states);
  Projection projection{blank, blank, blank};
  if (ahead.empty()) return projection;
  // Units move independently, so those from each state are a multinomial sample.
  Matrix<double> variance = blank;
  for (std::size_t from = 0;
       from < states && progress.reach(static_cast<double>(from) / static_cast<double>(2 * states)); ++from) {
    std::vector<double> only(states);
    only[from] = 1;
    const Matrix<double> course = shares_ahead(fit.matrix, only, ahead);
    for (std::size_t cell = 0; cell < blank.all().size(); ++cell) {
      const double expected = starts[cell / states][from] * course.all()[cell];
      projection.mean.all()[cell] += expected;
      variance.all()[cell] += expected * std::max(0.0, 1 - course.all()[cell]);
    }
  }
  const Matrix<double> doubt = matrix_doubt(fit, ahead, starts, progress.part(0.5, 1));
  for (std::size_t time = 0; time < ahead.size(); ++time) {
    const double units = sum_of(starts[time]);
    for (std::size_t state = 0; state < states; ++state)
      std::tie(projection.low[time][state], projection.high[time][state]) = count_interval(
          projection.mean[time][state], variance[time][state] + (units * units * doubt[time][state]), units);
  }
  return projection;
}

}  // namespace forkwise

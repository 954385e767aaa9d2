#include "core/classify/predictor_geometry.hpp"

#include <algorithm>
#include <limits>

#include "core/math/pairs.hpp"
#include "core/math/special.hpp"

namespace forkwise {
namespace {

Matrix<double> pooled_covariance(const Discriminant& model) {
  if (model.is_linear()) return model.covariances[0];
  Matrix<double> pooled(model.terms.size(), model.terms.size());
  std::vector<double> degrees;
  for (const double count : model.counts) degrees.push_back(std::max(count - 1, 1e-9));
  const double total = sum_of(degrees);
  for (std::size_t k = 0; k < degrees.size(); ++k) {
    for (std::size_t i = 0; i < pooled.all().size(); ++i)
      pooled.all()[i] += model.covariances[k].all()[i] * degrees[k] / total;
  }
  return pooled;
}

/// The direction in which weighted points spread most, by power iteration, and their squares along it.
std::pair<std::vector<double>, double> widest_direction(const Matrix<double>& points,
                                                        std::span<const double> weights) {
  std::vector<double> direction(points.columns());
  for (std::size_t i = 0; i < direction.size(); ++i) direction[i] = 1 / std::sqrt(static_cast<double>(i) + 2);
  double spread = 0;
  for (int turn = 0; turn < 200; ++turn) {
    std::vector<double> next(direction.size());
    for (std::size_t k = 0; k < points.rows(); ++k) {
      const double along = weights[k] * dot(points[k], direction);
      for (std::size_t i = 0; i < next.size(); ++i) next[i] += along * points[k][i];
    }
    spread = std::sqrt(dot(next, next));
    if (!(spread > 0)) break;
    for (std::size_t i = 0; i < next.size(); ++i) direction[i] = next[i] / spread;
  }
  return {direction, spread};
}

double quadratic_form(const Matrix<double>& lower, std::span<const double> a, std::span<const double> b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i)
    sum += (a[i] * dot(lower[i].first(i + 1), b)) + (b[i] * dot(lower[i].first(i), a));
  return sum;
}

}  // namespace

ClassGeometry::ClassGeometry(const Discriminant& discriminant)
    : model_(discriminant),
      whitener_(whitener_of(pooled_covariance(discriminant))),
      means_(discriminant.counts.size(), discriminant.terms.size()) {
  const double rows = sum_of(model_.counts);
  for (std::size_t i = 0; i < means_.columns(); ++i) {
    double center = 0;
    for (std::size_t k = 0; k < means_.rows(); ++k) {
      means_[k][i] = dot(whitener_[i], model_.means[k]);
      center += means_[k][i] * model_.counts[k] / rows;
    }
    for (std::size_t k = 0; k < means_.rows(); ++k) means_[k][i] -= center;
  }
}

double ClassGeometry::squared_distance(Index a, Index b) const {
  return sum_over(means_[a], means_[b], [](auto x, auto y) { return (x - y) * (x - y); });
}

HotellingTest ClassGeometry::test(Index a, Index b) const {
  const auto terms = static_cast<double>(model_.terms.size());
  double within = 0;
  for (const double count : model_.counts) within += std::max(count - 1, 0.0);
  const double degrees = within - terms + 1;
  const double size = model_.counts[a] * model_.counts[b] / (model_.counts[a] + model_.counts[b]);
  const double f = degrees / (terms * within) * size * squared_distance(a, b);
  constexpr double unknown = std::numeric_limits<double>::quiet_NaN();
  if (degrees < 1 || !std::isfinite(f)) return {unknown, unknown};
  return {f, beta_tail(degrees / 2, terms / 2, degrees / (degrees + (terms * f)), Tail::lower)};
}

CanonicalView ClassGeometry::view() const {
  CanonicalView seen{.classes = std::vector<ClassOutline>(means_.rows())};
  Matrix<double> rest = means_;
  double total = 0;
  for (std::size_t k = 0; k < rest.rows(); ++k) total += model_.counts[k] * dot(rest[k], rest[k]);
  Matrix<double> axes(2, rest.columns());
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const auto [direction, spread] = widest_direction(rest, model_.counts);
    if (!(spread > 1e-9 * total) || !std::isfinite(spread)) break;
    seen.shares.push_back(spread / total);
    for (std::size_t k = 0; k < rest.rows(); ++k) {
      const double along = seen.classes[k].mean[axis] = dot(rest[k], direction);
      for (std::size_t i = 0; i < direction.size(); ++i) rest[k][i] -= along * direction[i];
    }
    for (std::size_t i = 0; i < direction.size(); ++i) {
      for (std::size_t j = 0; j <= i; ++j) axes[axis][j] += direction[i] * whitener_[i][j];
    }
  }
  for (std::size_t k = 0; k < rest.rows(); ++k) {
    ClassOutline& outline = seen.classes[k];
    outline.variance = {1, 1};
    if (model_.is_linear()) continue;
    const Matrix<double>& own = model_.covariances[k];
    outline.variance = {quadratic_form(own, axes[0], axes[0]), quadratic_form(own, axes[1], axes[1])};
    outline.covariance = quadratic_form(own, axes[0], axes[1]);
  }
  return seen;
}

}  // namespace forkwise

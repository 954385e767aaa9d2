// Discriminant scores, alone or in a cascade.
#include <algorithm>
#include <limits>

#include "core/classify/predictor_body.hpp"
#include "core/math/linear.hpp"
#include "core/math/pairs.hpp"

namespace forkwise {

double DiscriminantTerm::standard(double value) const {
  constexpr double farthest = 1e12;
  return std::isnan(value) ? 0 : std::clamp((raw(value) - center) / scale, -farthest, farthest);
}

Matrix<double> whitener_of(Matrix<double> covariance) {
  factorize(covariance);
  Matrix<double> inverse(covariance.rows(), covariance.rows());
  for (std::size_t i = 0; i < inverse.rows(); ++i) {
    const double pivot = covariance[i][i];
    if (!(pivot > 0)) continue;
    const std::span<double> row = inverse[i];
    row[i] = 1 / pivot;
    for (std::size_t j = 0; j < i; ++j) {
      const double weight = covariance[i][j] / pivot;
      const std::span<const double> earlier = inverse[j];
      for (std::size_t m = 0; m <= j; ++m) row[m] -= weight * earlier[m];
    }
  }
  return inverse;
}

void Discriminant::prepare() {
  const double rows = sum_of(counts);
  constants.clear();
  for (const double count : counts)
    constants.push_back(count > 0 ? std::log(count / rows) : -std::numeric_limits<double>::infinity());
  if (is_linear()) {
    const Matrix<double> whitener = whitener_of(covariances[0]);
    slopes = Matrix<double>(counts.size(), terms.size());
    for (std::size_t k = 0; k < counts.size(); ++k) {
      for (std::size_t i = 0; i < terms.size(); ++i) {
        const double white = dot(whitener[i], means[k]);
        constants[k] -= white * white / 2;
        for (std::size_t j = 0; j <= i; ++j) slopes[k][j] += white * whitener[i][j];
      }
    }
    return;
  }
  whiteners.clear();
  for (std::size_t k = 0; k < counts.size(); ++k) {
    const Matrix<double>& whitener = whiteners.emplace_back(whitener_of(covariances[k]));
    for (std::size_t i = 0; i < terms.size(); ++i)
      constants[k] += whitener[i][i] > 0 ? std::log(whitener[i][i]) : 0;
  }
}

void Discriminant::score(Case values, std::span<double> scores, std::vector<double>& standard) const {
  const std::size_t count = terms.size();
  standard.resize(2 * count);
  const std::span<double> point = std::span(standard).first(count);
  const std::span<double> offset = std::span(standard).last(count);
  for (std::size_t i = 0; i < count; ++i) point[i] = terms[i].standard(values[terms[i].attribute]);
  for (std::size_t k = 0; k < scores.size(); ++k) {
    scores[k] = constants[k];
    if (is_linear()) {
      scores[k] += dot(slopes[k], point);
      continue;
    }
    for (std::size_t i = 0; i < count; ++i) offset[i] = point[i] - means[k][i];
    for (std::size_t i = 0; i < count; ++i) {
      const double white = dot(whiteners[k][i].first(i + 1), offset);
      scores[k] -= white * white / 2;
    }
  }
}

void Cascade::signal(Case values, std::span<double> signals, std::span<double> scores,
                     std::vector<double>& standard) const {
  constexpr double widest_gap = 12;
  constexpr double usual_gap = 4;
  const std::size_t classes = scores.size();
  for (std::size_t stage = stages.size(); stage-- > 0;) {
    stages[stage].score(values, scores, standard);
    const double top = std::ranges::max(scores);
    const std::span<double> own = signals.subspan(stage * classes, classes);
    for (std::size_t k = 0; k < classes; ++k) {
      scores[k] = std::max(-widest_gap, scores[k] - top);
      own[k] = scores[k] / usual_gap;
    }
    const double mean = sum_of(own) / static_cast<double>(classes);
    for (double& each : own) each -= mean;
  }
  signals.back() = 1;
}

void Cascade::combine(std::span<const double> signals, std::span<double> units,
                      std::span<double> scores) const {
  for (std::size_t unit = 0; unit < hidden.rows(); ++unit)
    units[unit] = std::max(0.0, dot(hidden[unit], signals));
  units.back() = 1;
  for (std::size_t k = 0; k < scores.size(); ++k) scores[k] += dot(output[k], units);
}

}  // namespace forkwise

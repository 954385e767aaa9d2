#include "core/math/fit.hpp"

#include <cmath>

namespace forkwise {
namespace {

/// Shapes are sought between these powers of e.
constexpr double least_shape = -7;
constexpr double most_shape = 20;

/// The location and scale that take a standard distribution through both percentiles.
std::pair<double, double> stretch(const Distribution& standard, Percentile low, Percentile high) {
  const double from = standard.quantile(low.probability);
  const double scale = (high.value - low.value) / (standard.quantile(high.probability) - from);
  return {low.value - (scale * from), scale};
}

Distribution fit_peaked(Family family, Percentile low, Percentile high, double mode) {
  const auto with_peak = [&](double peak) {
    const auto [start, width] = stretch({family, {0, peak, 1}}, low, high);
    return Distribution{family, {start, start + (peak * width), start + width}};
  };
  return with_peak(find_root([&](double peak) { return with_peak(peak).parameters[1] - mode; }, 0, 1));
}

Distribution fit_gamma(Percentile low, Percentile high) {
  const auto through_high = [&](double logarithm) {
    const double shape = std::exp(logarithm);
    return Distribution{
        Family::gamma,
        {shape, high.value / Distribution{Family::gamma, {shape, 1}}.quantile(high.probability)}};
  };
  return through_high(find_root(
      [&](double logarithm) { return through_high(logarithm).quantile(low.probability) - low.value; },
      least_shape / 2, most_shape));
}

Distribution fit_beta(Percentile low, Percentile high) {
  const auto b_through_high = [&](double a) {
    const auto miss = [&](double logarithm) {
      return beta_tail(a, std::exp(logarithm), high.value, Tail::lower) - high.probability;
    };
    return std::exp(find_root(miss, 2 * least_shape, 2 * most_shape));
  };
  const auto miss = [&](double logarithm) {
    const double a = std::exp(logarithm);
    return low.probability - beta_tail(a, b_through_high(a), low.value, Tail::lower);
  };
  const double a = std::exp(find_root(miss, least_shape, 0.75 * most_shape));
  return {Family::beta, {a, b_through_high(a)}};
}

Distribution nearest_fit(Family family, Percentile low, Percentile high, double mode) {
  if (family == Family::gamma) return fit_gamma(low, high);
  if (family == Family::beta) return fit_beta(low, high);
  if (family == Family::triangular || family == Family::pert) return fit_peaked(family, low, high, mode);
  if (family == Family::lognormal) {
    low.value = std::log(low.value);
    high.value = std::log(high.value);
  }
  const auto [start, scale] =
      stretch({family == Family::uniform ? family : Family::normal, {0, 1}}, low, high);
  return {family, {start, family == Family::uniform ? start + scale : scale}};
}

}  // namespace

std::optional<Distribution> fit_moments(Family family, double mean, double deviation) {
  const double variance = deviation * deviation;
  const bool is_positive = family == Family::lognormal || family == Family::gamma || family == Family::beta;
  if (!(deviation > 0) || (is_positive && !(mean > 0))) return std::nullopt;
  if (family == Family::normal) return Distribution{family, {mean, deviation}};
  if (family == Family::gamma) return Distribution{family, {mean * mean / variance, variance / mean}};
  if (family == Family::lognormal) {
    const double squared = std::log1p(variance / (mean * mean));
    return Distribution{family, {std::log(mean) - (squared / 2), std::sqrt(squared)}};
  }
  if (family == Family::beta) {
    const double count = (mean * (1 - mean) / variance) - 1;
    return count > 0 ? std::optional(Distribution{family, {mean * count, (1 - mean) * count}}) : std::nullopt;
  }
  Distribution fitted{family,
                      family == Family::uniform ? std::vector{-1.0, 1.0} : std::vector{-1.0, 0.0, 1.0}};
  const double reach = deviation / fitted.deviation();
  for (double& parameter : fitted.parameters) parameter = mean + (reach * parameter);
  return fitted;
}

std::optional<Distribution> fit_percentiles(Family family, Percentile low, Percentile high, double mode) {
  const bool is_positive = family == Family::lognormal || family == Family::gamma || family == Family::beta;
  if (!(low.value < high.value) || (is_positive && low.value <= 0) ||
      (family == Family::beta && high.value >= 1))
    return std::nullopt;
  const Distribution fitted = nearest_fit(family, low, high, mode);
  const auto is_near = [&](double found, double wanted) {
    return std::abs(found - wanted) <= 1e-6 * (high.value - low.value);
  };
  const bool fits = is_near(fitted.quantile(low.probability), low.value) &&
                    is_near(fitted.quantile(high.probability), high.value) &&
                    (fitted.parameters.size() < 3 || is_near(fitted.parameters[1], mode));
  return fits ? std::optional(fitted) : std::nullopt;
}

}  // namespace forkwise

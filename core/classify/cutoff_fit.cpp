#include "core/classify/cutoff_fit.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include "core/math/compare.hpp"
#include "core/text/numbers.hpp"

namespace forkwise {
namespace {

struct ReadingMoments {
  double count = 0;
  double mean = 0;
  double squares = 0;

  /// A negative weight takes a value out again.
  void add(double value, double weight) {
    if (weight == 0) return;
    const double before = value - mean;
    count += weight;
    mean += before * weight / count;
    squares += weight * before * (value - mean);
  }
  [[nodiscard]] Curve curve(double least, double lost = 0) const {
    return {mean, std::max(least, std::sqrt(std::max(0.0, squares) / (count - lost)))};
  }
};

ReadingMoments moments_of_readings(std::span<const Reading> readings) {
  ReadingMoments moments;
  for (const Reading& each : readings) moments.add(each.value, each.count);
  return moments;
}

/// Sorted, each value once.
std::vector<Reading> tallied(std::vector<Reading> readings) {
  std::ranges::sort(readings, {}, &Reading::value);
  std::vector<Reading> distinct;
  for (const Reading& each : readings) {
    if (each.count <= 0) continue;
    if (distinct.empty() || distinct.back().value != each.value) distinct.push_back({each.value, 0});
    distinct.back().count += each.count;
  }
  return distinct;
}

double finest_step(std::span<const Reading> sorted) {
  double step = sorted.back().value - sorted.front().value;
  for (std::size_t i = 1; i < sorted.size(); ++i)
    step = std::min(step, sorted[i].value - sorted[i - 1].value);
  return step;
}

/// Runs of neighbors become their mean, which hardly moves a fit and bounds its time.
std::vector<Reading> pooled(std::span<const Reading> sorted) {
  constexpr std::size_t most = 2048;
  const std::size_t run = (sorted.size() + most - 1) / most;
  std::vector<Reading> pools;
  for (std::size_t first = 0; first < sorted.size(); first += run) {
    const ReadingMoments pool =
        moments_of_readings(sorted.subspan(first, std::min(run, sorted.size() - first)));
    pools.push_back({pool.mean, pool.count});
  }
  return pools;
}

double log_density_of(const Curve& curve, double x) {
  const double z = (x - curve.mean) / curve.deviation;
  return (-z * z / 2) - std::log(curve.deviation * std::sqrt(2 * std::numbers::pi));
}

struct TwoCurves {
  std::array<ReadingMoments, 2> parts;
  double log_likelihood = -std::numeric_limits<double>::infinity();
};

/// From a start that puts the readings before `split` in the first group.
TwoCurves climb_from(std::span<const Reading> sorted, std::size_t split, double least) {
  constexpr int most_rounds = 1000;
  TwoCurves now{{moments_of_readings(sorted.first(split)), moments_of_readings(sorted.subspan(split))}};
  const double total = now.parts[0].count + now.parts[1].count;
  for (int round = 0; round < most_rounds; ++round) {
    const std::array curves{now.parts[0].curve(least), now.parts[1].curve(least)};
    const std::array shares{std::log(now.parts[0].count / total), std::log(now.parts[1].count / total)};
    TwoCurves next{.log_likelihood = 0};
    for (const auto& [value, count] : sorted) {
      const double first = shares[0] + log_density_of(curves[0], value);
      const double second = shares[1] + log_density_of(curves[1], value);
      const double both = std::max(first, second) + std::log1p(std::exp(-std::abs(first - second)));
      next.parts[0].add(value, count * std::exp(first - both));
      next.parts[1].add(value, count * std::exp(second - both));
      next.log_likelihood += count * both;
    }
    if (std::min(next.parts[0].count, next.parts[1].count) < 1e-9 * total) break;
    const bool has_settled = next.log_likelihood - now.log_likelihood < 1e-11 * total;
    now = next;
    if (has_settled) break;
  }
  return now;
}

/// The split that leaves the least variance within its two sides (Otsu 1979), and some by quantile.
std::vector<std::size_t> first_splits(std::span<const Reading> sorted, const ReadingMoments& all) {
  std::vector<std::size_t> splits{1};
  double most = 0;
  ReadingMoments below;
  for (std::size_t i = 1; i < sorted.size(); ++i) {
    const double before = below.count;
    below.add(sorted[i - 1].value, sorted[i - 1].count);
    const double between = below.count * std::pow(below.mean - all.mean, 2) / (all.count - below.count);
    if (between > most) splits.front() = i;
    most = std::max(most, between);
    for (const double share : {0.05, 0.5, 0.95}) {
      if (before < share * all.count && below.count >= share * all.count) splits.push_back(i);
    }
  }
  return splits;
}

/// Under a triangle with the readings' mean, whose feet are just outside them.
double triangle_likelihood(std::span<const Reading> sorted, const ReadingMoments& all, double step) {
  const double first = sorted.front().value;
  const double last = sorted.back().value;
  const double margin = std::max(step, (last - first) / std::sqrt(all.count));
  const double peak = std::clamp((3 * all.mean) - first - last, first, last);
  double sum = 0;
  for (const auto& [value, count] : sorted) {
    const double height = std::min((value - first + margin) / (peak - first + margin),
                                   (last - value + margin) / (last - peak + margin));
    sum += count * std::log(2 * height / (last - first + (2 * margin)));
  }
  return sum;
}

/// Two curves must beat one, a flat spread and a triangle by BIC; and must stand two deviations apart
/// (Ashman, Bird and Zepf 1994).
bool falls_in_two(const TwoCurves& fit, std::span<const Reading> sorted, double step, double least) {
  const ReadingMoments all = moments_of_readings(sorted);
  double single = 0;
  for (const auto& [value, count] : sorted) single += count * log_density_of(all.curve(least), value);
  const double flat = -all.count * std::log(sorted.back().value - sorted.front().value + step);
  const Curve a = fit.parts[0].curve(least);
  const Curve b = fit.parts[1].curve(least);
  const double rival = std::max({single, flat, triangle_likelihood(sorted, all, step)});
  return fit.log_likelihood - (1.5 * std::log(all.count)) > rival &&
         std::abs(a.mean - b.mean) * std::numbers::sqrt2 > 2 * std::hypot(a.deviation, b.deviation);
}

/// Each bar spans a whole number of the values' steps, so that none holds more possible values than another.
void add_histogram(Cutoff& cutoff, std::span<const std::vector<Reading>> groups,
                   std::span<const Reading> all) {
  const double step = finest_step(all);
  const double span = all.back().value - all.front().value + step;
  const double wanted = std::clamp(2 * std::cbrt(moments_of_readings(all).count), 12.0, 64.0);
  const double width = step * std::ceil(span / step / wanted);
  const auto bars = static_cast<std::size_t>(std::ceil((span / width) - 1e-9));
  cutoff.low = all.front().value - (step / 2);
  cutoff.high = cutoff.low + (width * static_cast<double>(bars));
  for (const std::vector<Reading>& group : groups) {
    std::vector<double>& counts = cutoff.counts.emplace_back(bars);
    for (const auto& [value, count] : group)
      counts[std::min(bars - 1, static_cast<std::size_t>((value - cutoff.low) / width))] += count;
  }
}

double gap_floor(std::span<const Reading> sorted) {
  return std::max(finest_step(sorted), 1e-9 * (sorted.back().value - sorted.front().value));
}

}  // namespace

double FittedCutoff::error() const {
  const std::array priors{sizes[0] / (sizes[0] + sizes[1]), sizes[1] / (sizes[0] + sizes[1])};
  const Matrix<double> chances = cutoff.outcomes(cutoff.zones(Stakes::of_errors(2).losses, priors), 2);
  return (priors[0] * chances[0][1]) + (priors[1] * chances[1][0]);
}

std::expected<FittedCutoff, Message> fit_mixture(std::vector<Reading> readings) {
  readings = tallied(std::move(readings));
  if (readings.size() < 2) return std::unexpected(Message{Msg::cutoff_one_value});
  const ReadingMoments all = moments_of_readings(readings);
  const double step = gap_floor(readings);
  // Without a floor, a curve on one repeated value would have a likelihood without bound.
  const double least =
      std::max(std::min(step, all.curve(0).deviation / 2) / std::sqrt(12.0), 1e-3 * all.curve(0).deviation);
  const std::vector<Reading> pools = pooled(readings);
  const auto rests_on_few = [](const TwoCurves& fit) {
    return std::min(fit.parts[0].count, fit.parts[1].count) < 5;
  };
  std::optional<TwoCurves> best;
  for (const std::size_t split : first_splits(pools, all)) {
    const TwoCurves found = climb_from(pools, split, least);
    if (!best || (found.log_likelihood > best->log_likelihood && !rests_on_few(found))) best = found;
  }
  TwoCurves fit = best.value_or(TwoCurves());
  if (fit.parts[0].mean > fit.parts[1].mean) std::swap(fit.parts[0], fit.parts[1]);
  FittedCutoff fitted{{.curves = {fit.parts[0].curve(least), fit.parts[1].curve(least)},
                       .separates = falls_in_two(fit, pools, step, least)},
                      {fit.parts[0].count, fit.parts[1].count}};
  add_histogram(fitted.cutoff, {&readings, 1}, readings);
  return fitted;
}

std::expected<FittedCutoff, Message> fit_groups(std::array<std::vector<Reading>, 2> groups) {
  std::vector<Reading> all = groups[0];
  all.insert(all.end(), groups[1].begin(), groups[1].end());
  all = tallied(std::move(all));
  if (all.size() < 2) return std::unexpected(Message{Msg::cutoff_one_value});
  std::array parts{moments_of_readings(groups[0]), moments_of_readings(groups[1])};
  if (std::min(parts[0].count, parts[1].count) < 3) return std::unexpected(Message{Msg::cutoff_group_small});
  FittedCutoff fitted{.is_swapped = parts[0].mean > parts[1].mean};
  if (fitted.is_swapped) {
    std::swap(parts[0], parts[1]);
    std::swap(groups[0], groups[1]);
  }
  const double least = 1e-3 * moments_of_readings(all).curve(0).deviation;
  const auto& [lower, upper] = fitted.cutoff.curves = {parts[0].curve(least, 1), parts[1].curve(least, 1)};
  fitted.sizes = {parts[0].count, parts[1].count};
  // Whether the means differ by two standard errors.
  fitted.cutoff.separates =
      upper.mean - lower.mean > 2 * std::hypot(lower.deviation / std::sqrt(parts[0].count),
                                               upper.deviation / std::sqrt(parts[1].count));
  add_histogram(fitted.cutoff, groups, all);
  return fitted;
}

Forecasts leave_one_out(const FittedCutoff& fit, const std::array<std::vector<Reading>, 2>& groups) {
  Forecasts forecasts{.shares = Matrix<float>(groups[0].size() + groups[1].size(), 2)};
  for (Index k = 0; k < 2; ++k) {
    const ReadingMoments whole = moments_of_readings(groups.at(k));
    Cutoff others{.curves = fit.cutoff.curves};
    std::array sizes = fit.sizes;
    --sizes.at(k);
    for (const Reading& each : groups.at(k)) {
      ReadingMoments rest = whole;
      rest.add(each.value, -1);
      others.curves.at(k) = rest.curve(1e-3 * fit.cutoff.curves.at(k).deviation, 1);
      const double log_odds = others.log_ratio(each.value) + std::log(sizes[1] / sizes[0]);
      const std::span<float> shares = forecasts.shares[forecasts.truth.size()];
      shares[0] = static_cast<float>(round_to_digits(1 / (1 + std::exp(log_odds)), 5));
      shares[1] = static_cast<float>(round_to_digits(1 / (1 + std::exp(-log_odds)), 5));
      forecasts.truth.push_back(k);
    }
  }
  return forecasts;
}

}  // namespace forkwise

#include "core/classify/curves.hpp"

#include "core/math/pairs.hpp"

namespace forkwise {
namespace {

struct FittedCurves {
  std::vector<double> rows;  // by group
  std::vector<NormalCurve> own;
  std::vector<NormalCurve> pooled;
};

/// A class with too few rows for a deviation of its own has the pooled one.
FittedCurves fit_curves(const LevelScale& scale, LevelTallies tallies, std::size_t groups) {
  FittedCurves fit{std::vector<double>(groups)};
  std::vector<double> means(groups);
  std::vector<double> squares(groups);
  Index levels = 0;
  for (Index previous = none; const auto [level, group, weight] : tallies) {
    fit.rows[group] += weight;
    means[group] += weight * scale.ranges[level].mean;
    levels += std::exchange(previous, level) != level ? 1 : 0;
  }
  const double overall = sum_of(means) / sum_of(fit.rows);
  double degrees = 0;
  for (std::size_t group = 0; group < groups; ++group) {
    means[group] = fit.rows[group] > 0 ? means[group] / fit.rows[group] : overall;
    degrees += std::max(fit.rows[group] - 1, 0.0);
  }
  for (const auto [level, group, weight] : tallies) {
    const double offset = scale.ranges[level].mean - means[group];
    squares[group] += weight * offset * offset;
  }
  // No curve is narrower than the rounding of the values makes it.
  const double step =
      (scale.ranges[tallies.back().level].mean - scale.ranges[tallies.front().level].mean) / (levels - 1);
  const double least = std::max(step / 6, 1 / limits::amount);
  const double pooled = std::max(least, std::sqrt(sum_of(squares) / std::max(degrees, 1.0)));
  for (std::size_t group = 0; group < groups; ++group) {
    const double rows = fit.rows[group];
    fit.own.push_back(
        {means[group], rows < 3 ? pooled : std::max(least, std::sqrt(squares[group] / (rows - 1)))});
    fit.pooled.push_back({means[group], pooled});
  }
  return fit;
}

/// By how much the curves raise the log-likelihood of the rows' classes, judged at the ranges' means.
double curve_gain(std::span<const NormalCurve> curves, std::span<const double> rows, const EvenRanges& ranges,
                  std::span<const float> counts) {
  std::vector<double> heights;
  for (const NormalCurve& curve : curves) heights.push_back(-std::log(curve.deviation));
  std::vector<double> scores(curves.size());
  double gain = 0;
  for (std::size_t state = 0; state < ranges.means.size(); ++state) {
    for (std::size_t group = 0; group < curves.size(); ++group) {
      const double z =
          std::min(std::abs(ranges.means[state] - curves[group].mean) / curves[group].deviation, 1e8);
      scores[group] = heights[group] - (z * z / 2);
    }
    const double top = std::ranges::max(scores);
    double count = 0;
    double evidence = 0;
    for (std::size_t group = 0; group < curves.size(); ++group) {
      const double score = std::max(scores[group] - top, -60.0);
      count += counts[(state * curves.size()) + group];
      gain += counts[(state * curves.size()) + group] * score;
      evidence += rows[group] * std::exp(score);
    }
    gain -= count * std::log(evidence / sum_of(rows));
  }
  return gain;
}

}  // namespace

EvenRanges even_ranges(const LevelScale& scale, LevelTallies tallies, std::size_t groups,
                       std::size_t most_cuts) {
  double rows = 0;
  for (const LevelTally& tally : tallies) rows += tally.weight;
  const double wanted = std::cbrt(rows) * std::sqrt(static_cast<double>(groups) / 2);
  const double enough = rows / std::clamp(std::round(wanted), 2.0, static_cast<double>(most_cuts + 1));
  EvenRanges found;
  double held = 0;
  double sum = 0;
  for (std::size_t from = 0, to = 0; from < tallies.size(); from = to) {
    const Index level = tallies[from].level;
    double own = 0;
    for (; to < tallies.size() && tallies[to].level == level; ++to) own += tallies[to].weight;
    if (held > 0 && std::max(held, own) >= enough && found.cuts.size() < most_cuts) {
      found.cuts.push_back(scale.cut_between(tallies[from - 1].level, level));
      found.means.push_back(sum / held);
      held = sum = 0;
    }
    held += own;
    sum += own * scale.ranges[level].mean;
  }
  found.means.push_back(sum / held);
  return found;
}

std::vector<NormalCurve> better_curves(const LevelScale& scale, LevelTallies tallies,
                                       const EvenRanges& ranges, std::span<const float> counts, double gain) {
  const std::size_t groups = counts.size() / (ranges.means.size() + 1);
  FittedCurves fit = fit_curves(scale, tallies, groups);
  const auto others = static_cast<double>(groups - 1);
  const double pooled = curve_gain(fit.pooled, fit.rows, ranges, counts) - others;
  const double own = curve_gain(fit.own, fit.rows, ranges, counts) - (2 * others);
  if (gain - (others * static_cast<double>(ranges.cuts.size())) > std::max(pooled, own)) return {};
  return std::move(own > pooled ? fit.own : fit.pooled);
}

}  // namespace forkwise

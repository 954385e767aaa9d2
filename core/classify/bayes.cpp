#include "core/classify/bayes.hpp"

#include "core/math/pairs.hpp"

namespace forkwise {
namespace {

/// Fills the factor's counts, and returns its gain; or nothing if all known values have one state.
std::optional<double> count_states(Training& training, const LevelCounter& counter, LevelTallies tallies,
                                   BayesFactor& factor) {
  const Question& question = factor.question;
  const std::vector<LevelScale::Range>& ranges = training.scales[question.attribute].ranges;
  const auto state_of = [&](Index level) {
    return ranges.empty() ? level : question.answer(ranges[level].low);
  };
  if (tallies.empty() || state_of(tallies.front().level) == state_of(tallies.back().level)) return {};
  const std::size_t groups = counter.weights().size();
  factor.counts.resize((question.states + 1) * groups);
  Index state = 0;
  for (const LevelTally& tally : tallies) {
    if (ranges.empty()) state = tally.level;
    while (state < question.cuts.size() && ranges[tally.level].low > question.cuts[state]) ++state;
    factor.counts[(state * groups) + tally.group] += tally.weight;
  }
  const std::span<float> missing = std::span(factor.counts).last(groups);
  double gain = 0;
  for (std::size_t row = 0; row < question.states * groups; row += groups) {
    double rows = 0;
    for (std::size_t group = 0; group < groups; ++group) {
      const float count = factor.counts[row + group];
      rows += count;
      missing[group] -= count;
      gain += training.x_log_x(count);
    }
    gain -= training.x_log_x(rows);
  }
  double known = 0;
  for (std::size_t group = 0; group < groups; ++group) {
    known -= missing[group];
    gain -= training.x_log_x(-missing[group]);
    missing[group] += static_cast<float>(counter.weights()[group].rows);
  }
  training.meter.spend(tallies.size() + factor.counts.size() + 40, 3);
  return gain + training.x_log_x(known);
}

struct FittedCurves {
  std::vector<NormalCurve> curves;
  std::vector<double> rows;  // by group
};

/// A class with too few rows for a deviation of its own has the pooled one.
FittedCurves fit_curves(const LevelScale& scale, LevelTallies tallies, std::size_t groups) {
  FittedCurves fit{std::vector<NormalCurve>(groups, {0, 0}), std::vector<double>(groups)};
  double rows = 0;
  double sum = 0;
  double gaps = -1;
  Index previous = none;
  for (const auto [level, group, weight] : tallies) {
    fit.rows[group] += weight;
    fit.curves[group].mean += weight * scale.ranges[level].mean;
    gaps += std::exchange(previous, level) != level ? 1 : 0;
  }
  for (std::size_t group = 0; group < groups; ++group) {
    rows += fit.rows[group];
    sum += fit.curves[group].mean;
  }
  for (std::size_t group = 0; group < groups; ++group)
    fit.curves[group].mean = fit.rows[group] > 0 ? fit.curves[group].mean / fit.rows[group] : sum / rows;
  double squares = 0;
  for (const auto [level, group, weight] : tallies) {
    const double offset = scale.ranges[level].mean - fit.curves[group].mean;
    fit.curves[group].deviation += weight * offset * offset;
    squares += weight * offset * offset;
  }
  // No curve is narrower than the rounding of the values makes it.
  const double step = (scale.ranges[previous].mean - scale.ranges[tallies.front().level].mean) / gaps;
  const double least = std::max(step / 6, 1 / limits::amount);
  for (std::size_t group = 0; group < groups; ++group) {
    double& deviation = fit.curves[group].deviation;
    deviation =
        std::max(least, std::sqrt(fit.rows[group] >= 3 ? deviation / (fit.rows[group] - 1) : squares / rows));
  }
  return fit;
}

/// By how much the curves raise the log-likelihood of the rows' classes, judged in a few dozen slices.
double curve_gain(Training& training, const LevelScale& scale, LevelTallies tallies,
                  const FittedCurves& fit) {
  constexpr double slices = 32;
  const double rows = sum_of(fit.rows);
  std::vector<double> shares(fit.rows.size());
  std::vector<double> counts(fit.rows.size());
  double gain = 0;
  double weight = 0;
  double sum = 0;
  for (std::size_t i = 0; i < tallies.size(); ++i) {
    counts[tallies[i].group] += tallies[i].weight;
    weight += tallies[i].weight;
    sum += tallies[i].weight * scale.ranges[tallies[i].level].mean;
    if (i + 1 < tallies.size() && (weight < rows / slices || tallies[i + 1].level == tallies[i].level))
      continue;
    for (std::size_t group = 0; group < shares.size(); ++group)
      shares[group] = fit.curves[group].log_density(sum / weight);
    soften(shares);
    const double evidence = dot(shares, fit.rows) / rows;
    for (std::size_t group = 0; group < shares.size(); ++group) {
      if (counts[group] > 0) gain += std::exchange(counts[group], 0) * std::log(shares[group] / evidence);
    }
    weight = sum = 0;
    training.meter.spend(shares.size(), 25);
  }
  training.meter.spend(tallies.size(), 8);
  return gain;
}

/// Each is charged for its parameters, as Akaike would, and a cut also for the search that found it.
bool curves_fit_better(double curves_gain, double ranges_gain, std::size_t cuts, const FittedCurves& fit) {
  const auto others = static_cast<double>(fit.rows.size() - 1);
  const double each_cut = others + (std::log(sum_of(fit.rows)) / 2);
  if (cuts == 0) return curves_gain > 0;
  return curves_gain - (2 * others) > ranges_gain - (static_cast<double>(cuts) * each_cut);
}

}  // namespace

BayesTables tabulate(Training& training, LessonRows rows, NumberForm form) {
  const std::vector<WeightedRow> whole = whole_rows(rows);
  const std::vector<Index> attributes = first_places(training.values.size());
  LevelCounter counter(training);
  counter.take(whole, attributes);
  BayesTables tables{{.weights = counter.weights()}};
  const std::size_t groups = counter.weights().size();
  const std::size_t spare_entries = (limits::predictor_entries - limits::lesson_entries) / 3;
  const std::size_t most_cuts = std::min<std::size_t>(1 + (spare_entries / (attributes.size() * groups)), 63);
  for (const Index attribute : attributes) {
    const LevelTallies tallies = counter.tallies(attribute);
    if (training.meter.is_stopped()) break;
    if (tallies.empty() || tallies.front().level == tallies.back().level) continue;
    const LevelScale& scale = training.scales[attribute];
    BayesFactor factor{{attribute, scale.levels}};
    if (training.is_number(attribute)) {
      factor.question.cuts = counter.discretize(attribute, tallies, most_cuts);
      factor.question.states = static_cast<Index>(factor.question.cuts.size() + 1);
    }
    std::optional<double> gain;
    if (factor.question.states > 1) gain = count_states(training, counter, tallies, factor);
    if (training.is_number(attribute) && form == NumberForm::ranges_or_curves) {
      FittedCurves fit = fit_curves(scale, tallies, groups);
      const double smooth = curve_gain(training, scale, tallies, fit);
      if (curves_fit_better(smooth, gain.value_or(0), factor.question.cuts.size(), fit)) {
        factor = {.question = {attribute}, .curves = std::move(fit.curves)};
        gain = smooth;
      }
    }
    if (!gain) continue;
    tables.leaf.factors.push_back(std::move(factor));
    tables.gains.push_back(*gain);
  }
  return tables;
}

BayesTables tabulate_like(Training& training, LessonRows rows, std::span<const BayesFactor> factors) {
  const std::vector<WeightedRow> whole = whole_rows(rows);
  std::vector<Index> attributes;
  for (const BayesFactor& factor : factors) attributes.push_back(factor.question.attribute);
  LevelCounter counter(training);
  counter.take(whole, attributes);
  BayesTables tables{{.weights = counter.weights()}};
  for (std::size_t place = 0; place < factors.size(); ++place) {
    BayesFactor factor{factors[place].question};
    if (const std::optional<double> gain = count_states(training, counter, counter.tallies(place), factor)) {
      tables.leaf.factors.push_back(std::move(factor));
      tables.gains.push_back(*gain);
    }
  }
  return tables;
}

ClassNode naive_leaf(Training& training, LessonRows rows, NumberForm form) {
  ClassNode leaf = tabulate(training, rows, form).leaf;
  estimate_chances(leaf);
  return leaf;
}

}  // namespace forkwise

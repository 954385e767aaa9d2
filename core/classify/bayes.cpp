#include "core/classify/bayes.hpp"

#include "core/classify/curves.hpp"

namespace forkwise {
namespace {

/// Fills the factor's counts, and returns its gain; or nothing if all known values have one state.
std::optional<double> count_states(Training& training, const LevelCounter& counter, LevelTallies tallies,
                                   BayesFactor& factor) {
  const SplitTest& question = factor.question;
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
    EvenRanges even;
    if (training.is_number(attribute)) {
      if (form == NumberForm::ranges_or_curves) even = even_ranges(scale, tallies, groups, most_cuts);
      factor.question.cuts =
          form == NumberForm::ranges ? counter.discretize(attribute, tallies, most_cuts) : even.cuts;
      if (factor.question.cuts.empty()) continue;
      factor.question.states = static_cast<Index>(factor.question.cuts.size() + 1);
    }
    const std::optional<double> gain = count_states(training, counter, tallies, factor);
    if (!gain) continue;
    if (!even.cuts.empty()) {
      std::vector<NormalCurve> curves = better_curves(scale, tallies, even, factor.counts, *gain);
      training.meter.spend(tallies.size() + (4 * factor.counts.size()), 10);
      if (!curves.empty()) factor = {.question = {attribute}, .curves = std::move(curves)};
    }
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

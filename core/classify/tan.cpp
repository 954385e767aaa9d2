// The links that turn naive Bayes into tree-augmented naive Bayes.
#include "core/classify/bayes.hpp"

namespace forkwise {
namespace {

/// The factors that may be linked. Pairs cost their square, so of many, those with the most gain are taken.
struct Linkable {
  explicit Linkable(const BayesTables& tables) {
    constexpr std::size_t most_states = 255;
    constexpr std::size_t most_slots = 1024;
    std::vector<double> merits = tables.gains;
    const auto slots_of = [&](Index place) { return tables.leaf.factors[place].question.states + 1; };
    for (Index place = 0; place < merits.size(); ++place) {
      if (slots_of(place) > most_states) merits[place] = -1;
    }
    for (std::size_t most = 128; starts.empty() || starts.back() > most_slots; most = most * 3 / 4) {
      places = best_places(merits, most);
      std::erase_if(places, [&](Index place) { return slots_of(place) > most_states; });
      starts = {0};
      for (const Index place : places) starts.push_back(starts.back() + slots_of(place));
    }
  }

  std::vector<Index> places;
  std::vector<Index> starts;  // of each one's states among those of all, and last their number
};

/// Adds the information between each two factors in one class, over the rows in which both are known.
/// What chance alone would give is taken off (Miller 1955), or factors with many states would win the links.
void add_information(const Training& training, const Linkable& linkable, const Matrix<Index>& pairs,
                     Matrix<double>& information) {
  const std::vector<Index>& starts = linkable.starts;
  for (std::size_t a = 1; a < linkable.places.size(); ++a) {
    const std::span<const Index> without_a = pairs[starts[a + 1] - 1];
    for (std::size_t b = 0; b < a; ++b) {
      const Index missing_b = starts[b + 1] - 1;
      double sum = 0;
      Index known = 0;
      int freedom = 1;
      for (Index u = starts[a]; u + 1 < starts[a + 1]; ++u) {
        const std::span<const Index> row = pairs[u];
        if (row[u] == 0) continue;
        for (Index v = starts[b]; v < missing_b; ++v) {
          sum += training.x_log_x(row[v]);
          freedom += row[v] > 0 ? 1 : 0;
        }
        freedom -= row[u] > row[missing_b] ? 1 : 0;
        sum -= training.x_log_x(row[u] - row[missing_b]);
        known += row[u] - row[missing_b];
      }
      for (Index v = starts[b]; v < missing_b; ++v) {
        sum -= training.x_log_x(pairs[v][v] - without_a[v]);
        freedom -= pairs[v][v] > without_a[v] ? 1 : 0;
      }
      if (known == 0) continue;
      information[b][a] = information[a][b] += sum + training.x_log_x(known) - (std::max(freedom, 0) / 2.0);
    }
  }
}

Matrix<double> conditional_information(Training& training, const Linkable& linkable, const AnswerSheet& sheet,
                                       std::span<const Index> places) {
  const std::size_t count = linkable.places.size();
  Matrix<double> information(count, count);
  Matrix<Index> pairs(linkable.starts.back(), linkable.starts.back());
  std::vector<Index> slots(count);
  for (std::size_t from = 0, to = 0; from < places.size() && !training.meter.is_stopped(); from = to) {
    while (to < places.size() && sheet.groups[places[to]] == sheet.groups[places[from]]) ++to;
    if (to - from < 2) continue;
    for (const Index place : places.subspan(from, to - from)) {
      const std::span<const std::uint16_t> states = sheet.states[place];
      for (std::size_t a = 0; a < count; ++a) {
        slots[a] = linkable.starts[a] + states[linkable.places[a]];
        Index* const row = pairs[slots[a]].data();
#pragma clang loop unroll_count(4)
        for (const Index slot : std::span(slots).first(a + 1)) ++row[slot];
      }
    }
    add_information(training, linkable, pairs, information);
    std::ranges::fill(pairs.all(), 0);
    training.meter.spend(((to - from) * count * (count + 6) / 2) + pairs.all().size(), 0.8);
  }
  return information;
}

void count_given_parent(Training& training, LessonRows rows, ClassNode& leaf, BayesFactor& factor) {
  const SplitTest& own = factor.question;
  const SplitTest& given = leaf.factors[factor.parent].question;
  const std::size_t groups = leaf.weights.size();
  std::vector<Index> group_of(training.class_count());
  for (Index group = 0; group < groups; ++group) group_of[leaf.weights[group].of] = group;
  factor.counts.assign(factor.counts.size() * (given.states + 1), 0);
  const AttributeValues values = training.values[own.attribute];
  const AttributeValues parents = training.values[given.attribute];
  for (const Index row : rows) {
    const std::size_t cell = (given.answer(parents[row]) * (own.states + 1)) + own.answer(values[row]);
    ++factor.counts[(cell * groups) + group_of[training.classes[row]]];
  }
  training.meter.spend(
      (rows.size() * (own.cuts.size() + given.cuts.size() > 8 ? 20 : 8)) + factor.counts.size(), 1);
}

}  // namespace

AnswerSheet::AnswerSheet(Training& training, LessonRows rows, const ClassNode& leaf)
    : states(rows.size(), leaf.factors.size()) {
  for (const Index row : rows) {
    const auto found = std::ranges::lower_bound(leaf.weights, training.classes[row], {}, &ClassWeight::of);
    groups.push_back(static_cast<std::uint16_t>(found - leaf.weights.begin()));
  }
  for (std::size_t place = 0; place < leaf.factors.size(); ++place) {
    const SplitTest& question = leaf.factors[place].question;
    const AttributeValues values = training.values[question.attribute];
    for (std::size_t i = 0; i < rows.size(); ++i)
      states[i][place] = static_cast<std::uint16_t>(question.answer(values[rows[i]]));
    training.meter.spend(rows.size(), question.cuts.size() > 4 ? 10 : 4);
  }
}

std::vector<Index> link_factors(Training& training, const BayesTables& tables, const AnswerSheet& sheet,
                                std::span<const Index> places) {
  const std::vector<BayesFactor>& factors = tables.leaf.factors;
  const Linkable linkable(tables);
  const Matrix<double> information = conditional_information(training, linkable, sheet, places);
  const std::size_t count = linkable.places.size();
  std::size_t spare_entries = (limits::predictor_entries - limits::lesson_entries) / 2;

  // Prim's algorithm. A link that tells nothing, or whose table would not fit, is not made.
  std::vector<Index> parents(factors.size(), none);
  std::vector<double> strongest(count, 0);
  std::vector<Index> outside = first_places(count);
  while (!outside.empty()) {
    Index next = outside.front();
    for (const Index other : outside) next = strongest[other] > strongest[next] + 1e-7 ? other : next;
    std::erase(outside, next);
    const BayesFactor& joined = factors[linkable.places[next]];
    if (const Index parent = parents[linkable.places[next]]; parent != none) {
      const std::size_t added = joined.counts.size() * factors[parent].question.states;
      if (added > spare_entries) parents[linkable.places[next]] = none;
      spare_entries -= added > spare_entries ? 0 : added;
    }
    for (const Index other : outside) {
      if (information[next][other] <= strongest[other] + 1e-7) continue;
      strongest[other] = information[next][other];
      parents[linkable.places[other]] = linkable.places[next];
    }
  }
  return parents;
}

ClassNode augmented_leaf(Training& training, LessonRows rows) {
  BayesTables tables = tabulate(training, rows, NumberForm::ranges);
  ClassNode& leaf = tables.leaf;
  const std::vector<Index> sample =
      training.stratified(rows, 2'000'000 / (leaf.factors.size() + 20), Stream(0, "links"));
  const std::vector<Index> parents =
      link_factors(training, tables, AnswerSheet(training, sample, leaf), first_places(sample.size()));
  for (std::size_t place = 0; place < parents.size() && !training.meter.is_stopped(); ++place) {
    leaf.factors[place].parent = parents[place];
    if (parents[place] != none) count_given_parent(training, rows, leaf, leaf.factors[place]);
  }
  estimate_chances(leaf);
  return std::move(leaf);
}

}  // namespace forkwise

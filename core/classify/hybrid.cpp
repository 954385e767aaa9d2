// Naive Bayes that is split by information gain for as long as it misclassifies its own rows.
#include <bit>

#include "core/classify/bayes.hpp"
#include "core/classify/learners.hpp"

namespace forkwise {
namespace {

/// By row of the lesson: whether an earlier one of `rows` has the same values and class.
std::vector<bool> find_repeats(Training& training, LessonRows rows) {
  const Stream mixer(0, "repeats");
  const auto same = [&](Index a, Index b) {
    return training.classes[a] == training.classes[b] &&
           std::ranges::equal(training.levels[a], training.levels[b]);
  };
  std::vector<bool> repeats(training.classes.size());
  std::vector<Index> slots(std::bit_ceil(2 * rows.size()), none);
  for (const Index row : rows) {
    std::uint64_t hash = training.classes[row];
    for (const std::uint16_t level : training.levels[row]) hash = (hash * 0x100000001B3U) + level;
    auto slot = static_cast<std::size_t>(mixer.rank(hash) & (slots.size() - 1));
    while (slots[slot] != none && !same(slots[slot], row)) slot = (slot + 1) & (slots.size() - 1);
    repeats[row] = slots[slot] != none;
    slots[slot] = row;
  }
  training.meter.spend(rows.size() * (training.values.size() + 10), 2);
  return repeats;
}

/// Symmetric uncertainty: 0 for independent factors, and 1 where each settles the other.
double factor_correlation(const Training& training, const AnswerSheet& sheet, const ClassNode& leaf, Index a,
                          Index b) {
  Matrix<Index> joint(leaf.factors[a].question.states + 1, leaf.factors[b].question.states + 1);
  std::vector<Index> of_a(joint.rows());
  std::vector<Index> of_b(joint.columns());
  for (std::size_t row = 0; row < sheet.groups.size(); ++row) {
    ++joint[sheet.states[row][a]][sheet.states[row][b]];
    ++of_a[sheet.states[row][a]];
    ++of_b[sheet.states[row][b]];
  }
  const auto entropy = [&](std::span<const Index> counts) {
    double sum = training.x_log_x(static_cast<double>(sheet.groups.size()));
    for (const Index count : counts) sum -= training.x_log_x(count);
    return sum;
  };
  const double apart = entropy(of_a) + entropy(of_b);
  return apart > 1e-9 ? 2 * (1 - (entropy(joint.all()) / apart)) : 0;
}

/// Without each factor that nearly repeats one with more gain.
std::vector<BayesFactor> distinct_factors(Training& training, LessonRows rows) {
  constexpr double too_alike = 0.9;
  constexpr std::size_t most = 100;
  constexpr std::size_t largest_table = 10'000;
  BayesTables tables = tabulate(training, rows, NumberForm::ranges);
  ClassNode best{tables.leaf.weights};
  std::vector<Index> places = best_places(tables.gains, most);
  std::ranges::sort(places, {},
                    [&](Index place) { return std::pair(-std::round(1e6 * tables.gains[place]), place); });
  for (const Index place : places) best.factors.push_back(std::move(tables.leaf.factors[place]));
  const AnswerSheet sheet(training, training.stratified(rows, 2000, Stream(0, "alike")), best);
  std::vector<Index> kept;
  for (Index next = 0; next < places.size(); ++next) {
    const auto repeats = [&](Index earlier) {
      const std::size_t cells =
          std::size_t{best.factors[next].question.states} * best.factors[earlier].question.states;
      if (cells > largest_table) return false;
      training.meter.spend(sheet.groups.size() + cells, 3);
      return factor_correlation(training, sheet, best, next, earlier) > too_alike;
    };
    if (std::ranges::none_of(kept, repeats)) kept.push_back(next);
  }
  std::vector<BayesFactor> factors;
  for (const Index place : kept) factors.push_back(std::move(best.factors[place]));
  return factors;
}

/// Gives `hear` each row and the class that the leaf alone finds likeliest, until it returns false.
template <class Hear>
void classify_own_rows(Training& training, LessonRows rows, ClassNode leaf, const Hear& hear) {
  leaf.parent = none;
  PredictorBody alone{ClassTree{}};
  const ClassNode& root = std::get<ClassTree>(alone.shape).nodes.emplace_back(std::move(leaf));
  std::vector<double> values(training.values.size());
  std::vector<double> shares(training.class_count());
  PosteriorRoom room;
  for (const Index row : rows) {
    for (const BayesFactor& factor : root.factors)
      values[factor.question.attribute] = training.values[factor.question.attribute][row];
    alone.posterior(values, shares, room);
    if (!training.meter.spend((root.factors.size() + 20) * (root.weights.size() + 8), 1)) return;
    if (!hear(row, static_cast<Index>(std::ranges::max_element(shares) - shares.begin()))) return;
  }
}

}  // namespace

ClassTree fit_hybrid(Training& training, LessonRows rows, bool relabels) {
  const std::vector<bool> repeats = find_repeats(training, rows);
  const auto distinct = [&](LessonRows some) {
    std::vector<Index> kept(some.begin(), some.end());
    std::erase_if(kept, [&](Index row) { return repeats[row]; });
    return kept;
  };
  // Repeats have no say in the splits. They do count in the tables, or these would lose the data's
  // frequencies.
  const std::vector<BayesFactor> factors = distinct_factors(training, rows);
  const auto fit = [&](LessonRows own) {
    ClassNode leaf = tabulate_like(training, own, factors).leaf;
    if (leaf.weights.size() == 1) leaf.factors.clear();
    estimate_chances(leaf);
    return leaf;
  };
  const auto divide = [&](LessonRows own, const ClassNode& leaf) -> std::optional<SplitTest> {
    if (leaf.factors.empty()) return {};
    const std::vector<Index> kept = distinct(own);
    bool is_right = true;
    classify_own_rows(training, kept, leaf,
                      [&](Index row, Index found) { return is_right = found == training.classes[row]; });
    if (is_right) return {};
    const BayesTables tables = tabulate_like(training, kept, leaf.factors);
    std::optional<SplitTest> best;
    double most = 0;
    for (std::size_t place = 0; place < tables.gains.size(); ++place) {
      if (tables.gains[place] <= most + 1e-7) continue;
      most = tables.gains[place];
      best = tables.leaf.factors[place].question;
    }
    return best;
  };
  if (!relabels) return grow_leaves(training, rows, {fit, divide});

  std::vector<Index> relabeled = training.lesson.classes;
  classify_own_rows(training, rows, fit(rows), [&](Index row, Index found) {
    relabeled[row] = found;
    return true;
  });
  training.classes = relabeled;
  ClassTree tree = grow_leaves(training, rows, {fit, divide});
  training.classes = training.lesson.classes;
  return tree;
}

}  // namespace forkwise

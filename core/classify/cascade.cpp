// Discriminants trained on each other's mistakes, and the network that combines them.
#include "core/classify/learners.hpp"
#include "core/math/pairs.hpp"

namespace forkwise {
namespace {

std::vector<Index> misjudged_rows(Training& training, LessonRows rows, const Discriminant& stage) {
  std::vector<double> values(training.values.size());
  std::vector<double> scores(training.class_count());
  std::vector<double> standard;
  std::vector<Index> wrong;
  for (const Index row : rows) {
    for (const DiscriminantTerm& term : stage.terms)
      values[term.attribute] = training.values[term.attribute][row];
    stage.score(values, scores, standard);
    if (std::cmp_not_equal(std::ranges::max_element(scores) - scores.begin(), training.classes[row]))
      wrong.push_back(row);
    if (!training.meter.spend((stage.terms.size() + 8) * (scores.size() + 12), 0.3)) break;
  }
  return wrong;
}

bool fills_a_stage(const Training& training, LessonRows rows) {
  constexpr std::size_t fewest_rows = 10;
  return rows.size() >= fewest_rows && std::ranges::any_of(rows, [&](Index row) {
           return training.classes[row] != training.classes[rows[0]];
         });
}

void descend(std::span<double> weights, std::span<const double> inputs, double step) {
  for (std::size_t i = 0; i < weights.size(); ++i) weights[i] -= step * inputs[i];
}

/// Stochastic gradient descent on the log loss. It starts as the first stage alone, and keeps the weights
/// that do best on a fifth of the rows, from which it does not learn.
class CombinerFit {
 public:
  CombinerFit(Training& training, LessonRows rows, Cascade& cascade)
      : training_(training),
        cascade_(cascade),
        rows_(training.stratified(rows, std::min<std::size_t>(2'000'000 / cascade.hidden.columns(), 20'000),
                                  luck_)),
        signals_(rows_.size(), cascade.hidden.columns()),
        firsts_(rows_.size(), training.class_count()),
        units_(cascade.output.columns()),
        shares_(training.class_count()),
        blames_(units_.size()),
        row_work_(static_cast<double>(cascade.hidden.all().size() + cascade.output.all().size() +
                                      (40 * shares_.size()) + 200)) {
    std::vector<double> values(training.values.size());
    std::vector<double> standard;
    for (Index place = 0; place < rows_.size() && training.meter.spend(row_work_); ++place) {
      training.read(rows_[place], values);
      cascade.signal(values, signals_[place], firsts_[place], standard);
      (place % 5 == 2 ? held_ : learned_).push_back(place);
    }
  }

  void run() {
    constexpr int patience = 6;
    const double square = dot(signals_.all(), signals_.all()) / static_cast<double>(rows_.size());
    if (held_.size() < 6 || training_.meter.is_stopped()) return;
    for (std::size_t i = 0; double& weight : cascade_.hidden.all())
      weight = ((2 * luck_.uniform(i++)) - 1) * std::sqrt(3 / square);
    double least = held_loss();
    std::pair best(cascade_.hidden, cascade_.output);
    const int epochs =
        static_cast<int>(std::clamp(2e8 / (row_work_ * static_cast<double>(rows_.size())), 3.0, 40.0));
    for (int epoch = 0, last_gain = 0; epoch < epochs && epoch <= last_gain + patience; ++epoch) {
      shuffle_places(learned_, luck_.branch(epoch));
      const double rate = 0.03 * (epochs - epoch) / epochs;
      for (const Index place : learned_) {
        learn(place, rate, rate * 4 / square);
        if (!training_.meter.spend(row_work_)) return;
      }
      if (const double loss = held_loss(); loss < least) {
        least = loss;
        last_gain = epoch;
        best = {cascade_.hidden, cascade_.output};
      }
      if (training_.meter.is_spent()) break;
    }
    std::tie(cascade_.hidden, cascade_.output) = std::move(best);
  }

 private:
  /// Returns the share of the row's own class.
  double& forward(Index place) {
    std::ranges::copy(firsts_[place], shares_.begin());
    cascade_.combine(signals_[place], units_, shares_);
    soften(shares_);
    return shares_[training_.classes[rows_[place]]];
  }

  double held_loss() {
    double loss = 0;
    for (const Index place : held_) loss -= std::log(forward(place));
    return loss;
  }

  void learn(Index place, double output_rate, double hidden_rate) {
    forward(place) -= 1;
    std::ranges::fill(blames_, 0);
    for (std::size_t k = 0; k < shares_.size(); ++k) {
      if (std::abs(shares_[k]) < 1e-4) continue;
      descend(blames_, cascade_.output[k], -shares_[k]);
      descend(cascade_.output[k], units_, output_rate * shares_[k]);
    }
    for (std::size_t unit = 0; unit < cascade_.hidden.rows(); ++unit) {
      if (units_[unit] > 0) descend(cascade_.hidden[unit], signals_[place], hidden_rate * blames_[unit]);
    }
  }

  Training& training_;
  Cascade& cascade_;
  Stream luck_{0, "combiner"};
  std::vector<Index> rows_;
  Matrix<double> signals_;
  Matrix<double> firsts_;  // the first stage's scores
  std::vector<double> units_;
  std::vector<double> shares_;
  std::vector<double> blames_;
  double row_work_;
  std::vector<Index> learned_;
  std::vector<Index> held_;
};

}  // namespace

Cascade fit_cascade(Training& training, LessonRows rows) {
  Cascade cascade{{fit_lda(training, rows)}};
  std::vector<Index> left(rows.begin(), rows.end());
  while (cascade.stages.size() < limits::cascade_stages && !training.meter.is_spent()) {
    const std::size_t before = left.size();
    left = misjudged_rows(training, left, cascade.stages.back());
    if (left.size() == before || !fills_a_stage(training, left)) break;
    cascade.stages.push_back(fit_lda(training, left));
  }
  const std::size_t classes = training.class_count();
  const std::size_t units = std::clamp<std::size_t>(3 * classes, 8, 32);
  cascade.hidden = Matrix<double>(units, (cascade.stages.size() * classes) + 1);
  cascade.output = Matrix<double>(classes, units + 1);
  CombinerFit(training, rows, cascade).run();
  return cascade;
}

}  // namespace forkwise

// One input moved across its range: what the model is then worth, and where a choice changes.
#pragma once

#include <vector>

#include "core/analysis/inputs.hpp"

namespace forkwise {

struct Threshold {
  double at = 0;
  Index decision = 0;  // among Choices::decisions
  Index below = 0;     // the best option just below it
  Index above = 0;
};

struct Swept {
  static constexpr std::size_t intervals = 256;

  VariedInput input;
  std::vector<Threshold> thresholds;        // in rising order
  std::vector<double> values;               // at evenly spaced points; withheld where the model is invalid
  std::vector<std::vector<double>> curves;  // likewise for each option, if they were asked for

  [[nodiscard]] double point(std::size_t i) const {
    return std::lerp(input.low, input.high, static_cast<double>(i) / intervals);
  }
  /// The first and the last point at which the model is valid. The first is past the last if there are none.
  [[nodiscard]] std::pair<std::size_t, std::size_t> valid_points() const;
  /// From the least value to the greatest.
  [[nodiscard]] double swing() const;
};

/// Finds every stretch that is wider than 1/256 of the range. An option that only ties makes no threshold,
/// and nor does a later choice that the best policy does not lead to.
class Sweep final : public Work {
 public:
  Sweep(const Subject& subject, const VariedInput& input, bool wants_curves = false);

  [[nodiscard]] bool is_done() const override {
    return swept_.values.size() > Swept::intervals && pending_.empty();
  }
  void step() override { pending_.empty() ? scan() : narrow(); }

  [[nodiscard]] const Swept& swept() const { return swept_; }

 private:
  using Options = std::vector<std::size_t>;

  /// A stretch in which the options that were best up to `left` stop being so.
  struct Bracket {
    Index decision;
    double left;
    Options before;
    double right;
    double limit;  // the point of the scan that ended the stretch, and the best options there
    Options at_limit;
    double guess = withheld;  // of where they stop
    double root = withheld;   // where the two values cross, which rounding hides from a test for ties
    double blur = 0;          // how far it may hide it
  };

  void scan();
  void follow(Index decision, Options& run, std::span<const double> points);
  void narrow();
  void aim(Bracket& bracket, std::size_t lane, Index after) const;
  void record(const Threshold& threshold);
  /// Empty where the model is invalid.
  [[nodiscard]] const Options& best_at(Index decision, std::size_t lane);

  std::shared_ptr<const Choices> choices_;
  Variation variation_;
  Swept swept_;
  double resolution_;
  std::vector<std::pair<Index, Options>>
      runs_;  // for each decision that varies, what has been best since it last changed
  std::vector<Bracket> pending_;
  Options best_;
};

/// A Sweep of each input.
class Tornado final : public Work {
 public:
  Tornado(Subject subject, std::vector<VariedInput> inputs)
      : subject_(std::move(subject)), inputs_(std::move(inputs)) {}

  [[nodiscard]] bool is_done() const override { return swept.size() == inputs_.size(); }
  void step() override;

  std::vector<Swept> swept;  // in the inputs' order

 private:
  Subject subject_;
  std::vector<VariedInput> inputs_;
  std::optional<Sweep> sweep_;
};

}  // namespace forkwise

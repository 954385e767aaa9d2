// Where, along one variable's range, the recommendation changes.
#pragma once

#include <optional>
#include <vector>

#include "core/model/plan.hpp"

namespace forkwise {

struct Threshold {
  double at = 0;
  Index decision = 0;  // among Plan::decisions()
  Index below = 0;     // the best option just below it
  Index above = 0;
};

/// A search that runs in short steps, so that a large model can spread it over frames. It finds every
/// stretch that is wider than 1/256 of the range. An option that only ties makes no threshold.
class ThresholdSearch {
 public:
  /// `slots` are the plan's values as they stand. Both must outlive the search.
  ThresholdSearch(const Plan& plan, std::span<const double> slots, Slot input, double low, double high);

  [[nodiscard]] bool is_done() const { return next_point_ > intervals && pending_.empty(); }

  /// Evaluates the plan once, on one batch.
  void step();

  /// In rising order, once the search is done.
  [[nodiscard]] const std::vector<Threshold>& thresholds() const { return found_; }

 private:
  static constexpr std::size_t intervals = 256;

  using Options = std::vector<std::size_t>;

  /// A stretch in which the options that were best up to `left` stop being so.
  struct Bracket {
    Index decision;
    double left;
    Options before;
    double right;
    Options after;
    double limit;  // the grid point that ended the stretch, and the best options there
    Options at_limit;
  };

  struct Run {
    double last = 0;
    Options best;  // throughout the run; empty where the model is invalid
  };

  void scan();
  void narrow();

  /// The best options for each decision, lane by lane, at the inputs that are in the batch.
  [[nodiscard]] std::vector<std::vector<Options>> best_options();

  const Plan& plan_;
  Slot input_;
  double low_;
  double high_;
  Batch batch_;
  std::size_t next_point_ = 0;
  std::vector<Run> runs_;
  std::vector<Bracket> pending_;
  std::vector<Threshold> found_;
};

}  // namespace forkwise

// What it is worth to take n measurements of a variable whose distribution is normal, before choosing.
#pragma once

#include <vector>

#include "core/analysis/sweep.hpp"

namespace forkwise {

struct StudyResult {
  Index place = 0;  // of the variable
  std::optional<Message> why_not;
  double evpi = withheld;
  double best_size = 0;  // 0 if no size pays
  double evsi = 0;       // at that size
  double net_gain = 0;
  bool is_settled = true;  // false where measurements are free, so that more are always better
  std::vector<double> sizes;
  std::vector<double> net_gains;
};

/// With linear payoffs the best value is a convex broken line in the variable's mean, so each break adds one
/// normal loss integral (Raiffa and Schlaifer 1961, chapter 5).
class Studies final : public Work {
 public:
  /// Of each variable that has a Study.
  Studies(Subject subject, Uncertainty uncertainty);

  [[nodiscard]] bool is_done() const override { return results.size() == places_.size(); }
  void step() override;

  std::vector<StudyResult> results;

 private:
  struct Terms {
    double mean;
    double deviation;
    double noise;
    double cost;
    double cost_each;
  };

  [[nodiscard]] std::expected<Terms, Message> terms_of(Index place) const;
  void conclude(const Terms& terms, const Swept& swept);

  Subject subject_;
  Uncertainty uncertainty_;
  std::vector<Index> places_;
  std::optional<Sweep> sweep_;
  Terms terms_{};
};

}  // namespace forkwise

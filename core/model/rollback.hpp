// Rolling steps back, from the ends to the root, across a batch.
#pragma once

#include <span>
#include <vector>

#include "core/model/preference.hpp"
#include "core/model/step.hpp"

namespace forkwise {

enum class Forcing : std::uint8_t { obeyed, ignored };

/// `Number` is Sum where ties matter, and double where speed does. All arguments must outlive it.
template <class Number>
class Rollback {
 public:
  Rollback(std::span<const Step> steps, const Preference& preference, const Batch& batch,
           Slot Step::* amount = &Step::payoff);

  /// `fee` is paid at the root. It is left out of the results, but a utility formula feels it.
  void run(Forcing forcing = Forcing::obeyed, double fee = 0);

  /// The same, but after the first time only for these steps, which must come each after its branches.
  void run(std::span<const Index> changing);

  /// Works out one step from its branches. A decision takes `taken`, or else its best.
  void roll(Index index, Index taken);

  /// The steps whose worth depends on the batch's inputs, each after its branches.
  [[nodiscard]] std::vector<Index> varying() const;

  /// With the step's own payoff, and all that follows it.
  [[nodiscard]] std::span<const Number> worth(Index step) const {
    if constexpr (std::is_same_v<Number, double>) {
      if (is_read_in_place(steps_[step])) return {batch_[steps_[step].*amount_].values, width_};
    }
    return std::span(worth_).subspan(step * width_, width_);
  }

 private:
  [[nodiscard]] bool is_read_in_place(const Step& step) const {
    return std::is_same_v<Number, double> && step.type == NodeType::end && batch_.varies(step.*amount_);
  }
  void find_paths(double fee);
  void weigh_by_attitude(Index index);

  std::span<const Step> steps_;
  const Batch& batch_;
  Slot Step::* amount_;
  std::size_t width_;
  Utility utility_;
  bool has_run_ = false;
  std::vector<Number> worth_;
  std::vector<double>
      paths_;  // under a formula: the payoffs from the root down to each step, its own included
  std::vector<double> weights_;
  std::vector<double> totals_;
};

extern template class Rollback<Sum>;
extern template class Rollback<double>;

}  // namespace forkwise

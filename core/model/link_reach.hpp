#pragma once

#include <deque>

#include "core/model/choices.hpp"

namespace forkwise {

/// Weighs each lane by its chance of getting to a payoff that uses a link. A linked model's choices are then
/// best for the draws in which they are faced.
class LinkReach {
 public:
  /// `uses` has the link's outputs as its inputs. `batch` must outlive this.
  LinkReach(const Choices& choices, const Batch& uses, const Batch& batch);

  /// A row that holds `weights` times the reach, after each run.
  [[nodiscard]] std::span<const double> weighed(std::span<const double> weights);
  void run();

 private:
  struct Branching {
    Index parent;  // among these
    Lanes probability;
    bool uses_link;
  };

  std::vector<Branching>
      branchings_;  // on the way to such payoffs; none if the chance is the same in every lane
  std::deque<std::pair<std::span<const double>, std::vector<double>>> rows_;
};

}  // namespace forkwise

// A simulation as a job: it gives out tasks, and puts their results together in a fixed order, so that one
// seed gives one answer on any number of workers.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/simulation/tally.hpp"

namespace forkwise {

class Simulation {
 public:
  enum class Stage : std::uint8_t { pilot, blocks, groups, done };

  explicit Simulation(Design design) : design_(std::move(design)) {}

  /// For Simulator::work. Nothing while results are awaited, or once it is done.
  [[nodiscard]] std::optional<std::string> next_task();
  /// In any order.
  void accept(std::string result);

  [[nodiscard]] bool is_done() const { return stage_ == Stage::done; }
  /// How many draws the tally holds. It goes back to 0 if all the draws favor another policy than the first
  /// few did.
  [[nodiscard]] std::uint64_t tried() const {
    return std::min(merged_ * design_.block_size, design_.settings.draws);
  }

  [[nodiscard]] const Design& design() const { return design_; }
  [[nodiscard]] const Pilot& pilot() const { return pilot_; }
  [[nodiscard]] const std::optional<Tally>& tally() const { return tally_; }
  /// As Simulator::group_scores; empty until it is done.
  [[nodiscard]] std::span<const double> group_scores() const { return group_scores_; }

 private:
  void merge(Tally& tally);
  void enter(Stage stage);

  Design design_;
  Stage stage_ = Stage::pilot;
  std::uint64_t repeats_ = 0;  // of all the draws, with a better policy
  Pilot pilot_;
  std::optional<Tally> tally_;
  std::uint64_t given_ = 0;  // tasks of this stage
  std::uint64_t merged_ = 0;
  std::map<std::uint64_t, std::string> early_;
  std::vector<double> group_scores_;
};

/// The policy that is best on average over a tally's draws.
[[nodiscard]] Policy policy_of(const Design& design, const Tally& tally);

}  // namespace forkwise

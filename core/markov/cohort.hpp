// A cohort's course through the cycles, as a routine on the tape. Every number that it uses is one of its
// inputs.
#pragma once

#include <array>

#include "core/formula/routine.hpp"
#include "core/math/matrix.hpp"
#include "core/model/ref.hpp"

namespace forkwise {

/// Costs, and effects.
inline constexpr std::size_t measures = 2;

/// The input that holds a number in each cycle. It has no step if the number stays the same.
struct ByCycle {
  Index first = 0;
  Index step = 0;

  [[nodiscard]] Index at(Index cycle) const { return first + (step * (cycle - 1)); }
};

/// One strategy's chain. Its stages are the model's states, with a tunnel state once for each cycle of a
/// stay.
struct Stages {
  struct Move {
    Index from = 0;
    Index to = 0;
    ByCycle chance;
  };
  struct Reward {
    Index place = 0;  // a stage, or a move
    ByCycle amount;
    Index measure = 0;
  };

  std::vector<Index> states;                    // by stage
  std::vector<std::pair<Index, Index>> starts;  // a stage, and the input that holds its share
  std::vector<Move> moves;                      // by rising `to`
  std::vector<Reward> for_staying;
  std::vector<Reward> for_moving;  // paid at the end of the cycle, whatever the correction
};

/// For one member of the cohort.
struct CohortRecord {
  Matrix<double> shares;                               // after 0, 1 ... cycles, by state
  std::array<std::vector<double>, measures> by_cycle;  // discounted; the first is 0
  std::vector<double> time_in_state;
};

/// Its outputs are, for each strategy, a member's discounted cost and effect, and then any shares.
class Cohort final : public Routine {
 public:
  [[nodiscard]] std::unique_ptr<Pass> start(Wiring wiring) const override;
  [[nodiscard]] std::size_t size(std::span<const double> inputs) const override;

  [[nodiscard]] std::size_t outputs_each() const { return measures + (gives_shares ? states : 0); }
  /// By strategy.
  [[nodiscard]] std::vector<CohortRecord> records(std::span<const double> inputs) const;

  Index cycles = 1;
  Index states = 1;
  bool gives_shares = false;  // of each state, after the last cycle
  ByCycle opening;            // the weight of the count at a cycle's start
  ByCycle closing;
  std::array<Index, measures> discounts{};  // what an amount is worth for coming one cycle later
  std::vector<Stages> strategies;
};

}  // namespace forkwise

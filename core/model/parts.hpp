// Parts that every kind of model shares.
#pragma once

#include <cstdint>
#include <string>

#include "core/model/cell.hpp"
#include "core/model/persistent.hpp"
#include "core/model/ref.hpp"

namespace forkwise {

/// Measurements that could be taken of a variable whose distribution is normal.
struct Study {
  Cell noise;  // the standard deviation of one measurement; blank if there is no study
  Cell cost;   // of taking any at all
  Cell cost_each;

  bool operator==(const Study&) const = default;
};

struct Variable {
  Id id = 0;
  std::string name;
  Cell value;
  Cell low;  // the ends of its slider
  Cell high;
  std::string distribution;  // as typed
  Study study;

  bool operator==(const Variable&) const = default;
};

enum class Goal : std::uint8_t { maximize, minimize };

/// Turns a payoff into a gain, of which more is better.
[[nodiscard]] constexpr double sign_of(Goal goal) { return goal == Goal::maximize ? 1 : -1; }

/// What a tree's chance node is worth.
enum class ChanceRule : std::uint8_t { expected, worst_case, best_case };

/// What the chooser in a decision model wants.
struct Objective {
  Goal goal = Goal::maximize;
  Cell risk_tolerance;
  std::string utility;
  ChanceRule rule = ChanceRule::expected;
  bool has_effects = false;  // a second payoff, which counts as `willingness_to_pay` for each unit
  Cell willingness_to_pay;
  std::string effect_unit;

  [[nodiscard]] bool is_risk_neutral() const {
    return risk_tolerance.is_blank() && utility.empty() && rule == ChanceRule::expected;
  }

  bool operator==(const Objective&) const = default;
};

}  // namespace forkwise

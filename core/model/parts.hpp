// Parts that every kind of model shares.
#pragma once

#include <cstdint>
#include <string>

#include "core/model/cell.hpp"
#include "core/model/persistent.hpp"
#include "core/model/ref.hpp"

namespace forkwise {

struct Variable {
  Id id = 0;
  std::string name;
  Cell value;
  Cell low;  // the ends of its slider
  Cell high;
  std::string distribution;

  bool operator==(const Variable&) const = default;
};

enum class Goal : std::uint8_t { maximize, minimize };

/// Turns a payoff into a gain, of which more is better.
[[nodiscard]] constexpr double sign_of(Goal goal) { return goal == Goal::maximize ? 1 : -1; }

/// What the chooser in a decision model wants.
struct Objective {
  Goal goal = Goal::maximize;
  Cell risk_tolerance;
  std::string utility;

  [[nodiscard]] bool is_risk_neutral() const { return risk_tolerance.is_blank() && utility.empty(); }

  bool operator==(const Objective&) const = default;
};

}  // namespace forkwise

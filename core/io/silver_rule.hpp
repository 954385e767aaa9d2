// SilverDecisions' rule and its two criteria as an Objective, a payoff and an effect.
#pragma once

#include <array>

#include "core/io/json_source.hpp"
#include "core/io/silver_code.hpp"

namespace forkwise::silver {

struct Scoring {
  Objective objective;
  std::array<std::string, 2> names;  // of the criteria
  std::size_t payoff = 0;     // the criterion that is the payoff; the other is the effect, if there is one
  std::string payoff_factor;  // a variable that multiplies every payoff, or empty
  bool negates_effect = false;
  std::string unit;

  [[nodiscard]] Cell as_payoff(const Cell& cell) const;
  [[nodiscard]] Cell as_effect(const Cell& cell) const;
};

/// `data` is the object that holds the trees. Throws Refusal.
[[nodiscard]] Scoring read_scoring(const JsonObject& top, const JsonObject& data, Interpreter& interpreter,
                                   std::vector<std::string>& remarks);

}  // namespace forkwise::silver

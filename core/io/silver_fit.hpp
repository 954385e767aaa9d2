// Working back from a saved result to the random draws that gave it.
#pragma once

#include <span>
#include <vector>

#include "core/formula/tape.hpp"
#include "core/math/distribution.hpp"

namespace forkwise::silver {

struct FreeDraw {
  Slot slot = 0;
  const Distribution* distribution = nullptr;
};

/// SilverDecisions saves results as fractions, which are good to about seven decimals.
[[nodiscard]] bool agrees(double value, double saved);

/// Sets the draws in `tape.start` to values that they can take and that bring `result` to `saved`. If it
/// finds none, it changes nothing.
[[nodiscard]] bool fit_draws(Tape& tape, std::span<const FreeDraw> draws, Slot result, double saved);

}  // namespace forkwise::silver

// What a chooser with a utility would give up to be rid of each option's risk.
#pragma once

#include <span>
#include <vector>

#include "core/model/choices.hpp"

namespace forkwise {

struct Premium {
  double expected = 0;
  double equivalent = 0;
  double premium = 0;  // positive for one who dislikes risk, under either goal
};

/// By option.
[[nodiscard]] std::vector<Premium> premiums_of(const Choices& choices, std::span<const double> slots);

/// The risk tolerance at which an even chance of `low` or `high` is worth `sure`, which must lie between
/// them. Negative for one who likes risk, and withheld for one who is neutral.
[[nodiscard]] double tolerance_for(double low, double high, double sure);

}  // namespace forkwise

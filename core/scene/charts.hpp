// Charts, each drawn to a given width.
#pragma once

#include <span>

#include "core/risks/solve.hpp"
#include "core/scene/scene.hpp"
#include "core/text/words.hpp"

namespace forkwise {

struct Bar {
  std::string label;
  double value = 0;
  std::string value_text;
  Ink ink = Ink::bar;
  double whole = 0;  // the scale reaches at least this far
};

/// Horizontal bars from a common zero.
[[nodiscard]] Scene bar_chart(std::span<const Bar> bars, float width, const Measure& measure);

/// An action's expected payoff as the first of two states goes from impossible to certain.
struct ActionLine {
  std::string name;
  double at_zero = 0;
  double at_one = 0;
};

/// Every action's line, with the best at each probability picked out and the current probability marked.
[[nodiscard]] Scene best_action_chart(std::span<const ActionLine> lines, Goal goal, double probability,
                                      const Words& words, float width, const Measure& measure);

/// Low, medium and high.
inline constexpr std::array tier_inks{Ink::muted, Ink::chance, Ink::danger};
inline constexpr std::array tier_grounds{Ink::panel, Ink::chance_soft, Ink::danger_soft};

/// Probability against severity over the tiers. Each cause is marked with its rank, and a ring shows where
/// its response takes it.
[[nodiscard]] Scene risk_map(const RegisterSolution& solution, const Words& words, float width);

}  // namespace forkwise

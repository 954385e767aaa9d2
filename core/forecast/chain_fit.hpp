// A matrix of transitions, from the moves that units were seen to make.
#pragma once

#include <limits>

#include "core/forecast/panel.hpp"
#include "core/math/matrix.hpp"

namespace forkwise {

/// How many units came from one state to another, or stayed, in one step.
struct StepMoves {
  Index step = 0;  // at which they arrived
  std::uint16_t from = 0;
  std::uint16_t to = 0;
  Index count = 0;
};

struct PanelMoves {
  std::vector<StepMoves> moves;  // by step, then by the state left
  std::size_t total = 0;
  std::size_t gaps = 0;  // times that a unit was next seen after more than one step

  [[nodiscard]] std::span<const StepMoves> up_to(Index step) const;
};

[[nodiscard]] PanelMoves count_moves(const Panel& panel);

inline constexpr double never_fades = std::numeric_limits<double>::infinity();

struct ChainFit {
  double half_life = never_fades;  // in steps
  /// From, to. A state that no move starts from is taken to last.
  Matrix<double> matrix;
  /// The moves, those of the last step counting 1 each and older ones less.
  Matrix<double> weights;
};

[[nodiscard]] ChainFit fit_chain(std::span<const StepMoves> moves, std::size_t states, double half_life);

/// The one under which each step's moves are best foretold by those before, by Brier's score. It is sought
/// among half a step times the powers of √2 up to 64, and then those of 4.
[[nodiscard]] double best_half_life(std::span<const StepMoves> moves, std::size_t states,
                                    Progress progress = {});

}  // namespace forkwise

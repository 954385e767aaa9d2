#pragma once

#include <optional>

#include "core/markov/chain.hpp"
#include "core/markov/hidden.hpp"
#include "core/markov/plan.hpp"

namespace forkwise {

struct StrategyCourse {
  Matrix<double> trace;               // after 0, 1 ... cycles: how many of the cohort are in each state
  std::vector<double> costs;          // discounted, by cycle. The first is what is paid at the start
  std::vector<double> effects;        // likewise
  std::vector<double> time_in_state;  // cycles for each member, corrected and not discounted
  double cost = 0;
  double effect = 0;
  /// By the model's own states. None where transitions change with time, or there are too many states.
  std::optional<LongRun> long_run;
};

struct SequenceReading {
  std::vector<Index> symbols;
  Filtered filtered;
  Matrix<double> filtering;
  Matrix<double> smoothing;
  LikeliestPath path;
  HiddenForecast ahead;
};

/// Empty while the model has a problem.
struct MarkovSolution {
  std::vector<StrategyCourse> courses;  // by strategy
  std::vector<Sum> values;  // likewise: the net benefit, the cost, or the number in the watched state
  std::vector<std::size_t> best;
  std::vector<SequenceReading> readings;  // under the first strategy
};

/// For values without problems.
[[nodiscard]] MarkovSolution solve(const MarkovPlan& plan, std::span<const double> slots);

}  // namespace forkwise

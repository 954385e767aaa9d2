// What becomes of a Markov chain whose transitions stay the same for ever.
#pragma once

#include <span>
#include <vector>

#include "core/math/matrix.hpp"
#include "core/model/ref.hpp"

namespace forkwise {

/// States that lead to each other and to no other. One alone is an absorbing state.
struct ClosedClass {
  std::vector<Index> states;       // rising
  std::vector<double> stationary;  // by its own states
  Index period = 1;
};

struct LongRun {
  std::vector<ClosedClass> classes;  // by their first states
  Matrix<double> ends_in;            // by state and class: the chance of ending there
  std::vector<double> steps;         // by state: the expected steps until a closed class is reached
  std::vector<double>
      visits;  // by state, from the start: the expected steps spent there. 0 in a closed class
  std::vector<double> average;  // by state, from the start: its share of all time
  bool has_limit = true;        // whether the shares settle at that average, or go round for ever
};

/// A row of `transitions` is the state moved from. The rows and `start` each add up to 1.
[[nodiscard]] LongRun long_run(const Matrix<double>& transitions, std::span<const double> start);

}  // namespace forkwise

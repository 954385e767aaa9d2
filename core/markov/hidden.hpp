// A hidden Markov model's questions about a sequence of symbols (Rabiner 1989).
#pragma once

#include <span>
#include <vector>

#include "core/math/matrix.hpp"
#include "core/model/ref.hpp"

namespace forkwise {

struct HiddenChain {
  std::vector<double> start;   // of the state that gives the first symbol
  Matrix<double> transitions;  // from, to
  Matrix<double> emissions;    // state, symbol
};

/// `none` is a step at which nothing was seen.
using Symbols = std::span<const Index>;

struct Filtered {
  double log_likelihood = 0;
  /// The first step whose symbol cannot occur, if there is one. Nothing else has a meaning then.
  Index impossible_at = none;
  std::vector<double> last;  // the state at the last step, given every symbol. Of no symbols, the start
};

/// `each`, if it is given, becomes the state at each step given the symbols so far.
[[nodiscard]] Filtered filter(const HiddenChain& chain, Symbols symbols, Matrix<double>* each = nullptr);

// These are for symbols that can occur.

/// The state at each step, given every symbol.
[[nodiscard]] Matrix<double> smooth(const HiddenChain& chain, Symbols symbols);

struct LikeliestPath {
  std::vector<Index> states;
  double log_probability = 0;  // of the path and the symbols together
};

[[nodiscard]] LikeliestPath viterbi(const HiddenChain& chain, Symbols symbols);

/// A row for each step ahead, from 1.
struct HiddenForecast {
  Matrix<double> states;
  Matrix<double> symbols;
};

[[nodiscard]] HiddenForecast forecast(const HiddenChain& chain, std::span<const double> now,
                                      std::size_t steps);

}  // namespace forkwise

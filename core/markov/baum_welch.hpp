// Fitting a hidden Markov model to sequences of symbols (Rabiner 1989).
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/markov/hidden.hpp"
#include "core/math/progress.hpp"

namespace forkwise {

struct Sequences {
  std::vector<Index> symbols;     // one sequence after another. Each is below `kinds`, or `none`
  std::vector<std::size_t> ends;  // one past each sequence
  Index kinds = 0;
};

struct Reestimate {
  HiddenChain chain;
  double log_likelihood = 0;  // of the chain that was given. If it is -infinity, that chain comes back
};

/// One unsmoothed iteration. A row about which the sequences say nothing stays as it was.
[[nodiscard]] Reestimate reestimate(const HiddenChain& chain, const Sequences& sequences);

struct HiddenFitOptions {
  Index states = 2;
  Index restarts = 10;
  Index most_iterations = 500;
  std::uint64_t seed = 1;
  std::optional<HiddenChain> from;  // with it there are no restarts, and its states and zeros are kept
};

struct HiddenFit {
  HiddenChain chain;          // unless `from` was given, its states rise by the mean number of their symbols
  double log_likelihood = 0;  // of this chain. -infinity if the sequences are impossible under `from`
  double bic =
      0;  // as for networks, more is better: the log likelihood less ln(symbols seen) / 2 a parameter
  Index iterations = 0;
  bool has_converged = false;
  std::vector<double>
      restarts;  // each one's log likelihood when it was left. Only the best is run to the end
};

[[nodiscard]] HiddenFit fit_hidden(const Sequences& sequences, const HiddenFitOptions& options,
                                   Progress progress = {});

}  // namespace forkwise

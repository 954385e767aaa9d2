// What was fitted to records over time, as a Markov model to edit.
#pragma once

#include "core/forecast/forecast.hpp"
#include "core/markov/hidden.hpp"
#include "core/markov/markov.hpp"

namespace forkwise {

/// Its cohort is the units at the last time, and its trace is the forecast. Counts stand as fractions.
[[nodiscard]] Markov fitted_markov(const StateForecast& forecast, std::span<const std::string> states);

/// The model, with the chain's start, transitions and emissions in place of its own.
[[nodiscard]] Markov with_hidden_chain(Markov markov, const HiddenChain& chain);

}  // namespace forkwise

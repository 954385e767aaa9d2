#include "core/markov/hidden.hpp"

#include <algorithm>

#include "core/markov/wide_passes.hpp"

namespace forkwise {

Filtered filter(const HiddenChain& chain, Symbols symbols, Matrix<double>* each) {
  Filtered filtered{.last = chain.start};
  if (each != nullptr) *each = {symbols.size(), chain.start.size()};
  WidePasses passes(chain);
  std::vector<Wide> shares(chain.start.size());
  Wide likelihood(1);
  for (Index step = 0; step < symbols.size(); ++step) {
    likelihood *= passes.advance(shares, symbols[step], step == 0);
    if (likelihood.is_zero()) {
      filtered.impossible_at = step;
      break;
    }
    if (each != nullptr) std::ranges::transform(shares, (*each)[step].begin(), &Wide::narrow);
  }
  if (!symbols.empty()) std::ranges::transform(shares, filtered.last.begin(), &Wide::narrow);
  filtered.log_likelihood = likelihood.log();
  return filtered;
}

Matrix<double> smooth(const HiddenChain& chain, Symbols symbols) {
  Matrix<double> each(symbols.size(), chain.start.size());
  WidePasses(chain).smooth(symbols, [&](std::size_t step, std::span<const double> shares) {
    std::ranges::copy(shares, each[step].begin());
  });
  return each;
}

HiddenForecast forecast(const HiddenChain& chain, std::span<const double> now, std::size_t steps) {
  const auto spread = [](std::span<const double> shares, const Matrix<double>& table, std::span<double> to) {
    for (std::size_t state = 0; state < shares.size(); ++state) {
      for (std::size_t column = 0; column < to.size(); ++column)
        to[column] += shares[state] * table[state][column];
    }
  };
  HiddenForecast ahead{.states = {steps, now.size()}, .symbols = {steps, chain.emissions.columns()}};
  for (std::size_t step = 0; step < steps; ++step) {
    spread(now, chain.transitions, ahead.states[step]);
    now = ahead.states[step];
    spread(now, chain.emissions, ahead.symbols[step]);
  }
  return ahead;
}

}  // namespace forkwise

#include "core/forecast/fitted_markov.hpp"

#include <algorithm>
#include <numeric>

namespace forkwise {
namespace {

/// Rounded for reading. The largest takes the rest, and nothing that is possible becomes impossible.
std::vector<Cell> share_cells(std::span<const double> shares) {
  constexpr int digits = 6;
  constexpr double least = 1e-9;
  std::vector<Cell> cells;
  for (const double share : shares)
    cells.emplace_back(share > 0 ? round_to_digits(std::max(share, least), digits) : 0);
  cells[std::ranges::max_element(shares) - shares.begin()] = Cell::rest();
  return cells;
}

std::vector<Cell> fraction_cells(std::span<const double> counts) {
  const std::string total = format_exact(std::accumulate(counts.begin(), counts.end(), 0.0));
  std::vector<Cell> cells;
  for (const double count : counts)
    cells.push_back(count > 0 ? Cell::typed(format_exact(count) + "/" + total, DecimalMark::point) : Cell(0));
  return cells;
}

MarkovState with_chances(MarkovState state, Cell start, std::vector<Cell> moves) {
  state.cells.at(std::to_underlying(StateCell::start)) = std::move(start);
  state.moves.at(std::to_underlying(MoveTable::chance)) = std::move(moves);
  return state;
}

}  // namespace

Markov fitted_markov(const StateForecast& forecast, std::span<const std::string> states) {
  const ChainFit& fit = forecast.future[forecast.method].fit;
  const std::span<const double> counts = forecast.future.counts();
  const std::vector<Cell> starts = fraction_cells(counts);
  Markov markov = markov_of(states);
  markov.cycles = static_cast<double>(forecast.future.ahead.size());
  markov.cohort = std::accumulate(counts.begin(), counts.end(), 0.0);
  for (std::size_t state = 0; state < states.size(); ++state) {
    const bool is_counted = fit.half_life == never_fades && std::ranges::max(fit.weights[state]) > 0;
    markov.states[state] =
        with_chances(*markov.states[state], starts[state],
                     is_counted ? fraction_cells(fit.weights[state]) : share_cells(fit.matrix[state]));
  }
  return markov;
}

Markov with_hidden_chain(Markov markov, const HiddenChain& chain) {
  const std::vector<Cell> starts = share_cells(chain.start);
  for (std::size_t place = 0; place < markov.states.size(); ++place) {
    MarkovState state =
        with_chances(*markov.states[place], starts[place], share_cells(chain.transitions[place]));
    state.emissions = share_cells(chain.emissions[place]);
    markov.states[place] = std::move(state);
  }
  return markov;
}

}  // namespace forkwise

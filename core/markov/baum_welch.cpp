#include "core/markov/baum_welch.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/markov/hidden_counts.hpp"
#include "core/markov/wide.hpp"
#include "core/math/pairs.hpp"
#include "core/math/random.hpp"

namespace forkwise {
namespace {

/// Calls work(row of a, the same row of b) for the start and each row of the tables.
template <class Chain, class Work>
void for_chain_rows(Chain& a, const HiddenChain& b, const Work& work) {
  work(std::span(a.start), std::span(b.start));
  for (std::size_t state = 0; state < a.start.size(); ++state) {
    work(a.transitions[state], b.transitions[state]);
    work(a.emissions[state], b.emissions[state]);
  }
}

/// Leaves `shares` alone if the counts are all 0.
void share_by_counts(std::span<double> shares, std::span<const double> counts) {
  const double total = sum_of(counts);
  for (std::size_t i = 0; i < counts.size() && total > 0; ++i) shares[i] = counts[i] / total;
}

/// Every other one tends to stay in its state, as most hidden chains do. The rest can find those that do not.
HiddenChain random_hidden_chain(const HiddenFitOptions& options, std::span<const double> symbol_counts,
                                Index restart) {
  const std::size_t states = std::max<Index>(options.states, 1);
  const Stream stream = Stream(options.seed, "hidden chain").branch(restart);
  std::uint64_t position = 0;
  // Far from even, since states that are alike part slowly.
  const auto weight = [&] {
    const double draw = stream.uniform(position++);
    return 0.02 + (draw * draw);
  };
  HiddenChain chain{std::vector(states, 1.0), {states, states}, {states, symbol_counts.size()}};
  for (std::size_t state = 0; state < states; ++state) {
    std::ranges::generate(chain.transitions[state], weight);
    if (restart % 2 == 0) chain.transitions[state][state] += 3 * sum_of(chain.transitions[state]);
    std::ranges::transform(symbol_counts, chain.emissions[state].begin(),
                           [&](double count) { return (count + 1) * weight(); });
  }
  for_chain_rows(chain, chain, share_by_counts);
  return chain;
}

/// A chain on its way up the likelihood.
class HiddenClimb {
 public:
  HiddenClimb(HiddenChain chain, const Sequences& sequences)
      : sequences_(&sequences), fit_{.chain = std::move(chain)} {
    look_ahead();
  }

  [[nodiscard]] const HiddenFit& fit() const { return fit_; }

  /// False if it was told to stop.
  bool climb_to(Index iterations, Progress progress) {
    const Index first = fit_.iterations;
    while (fit_.iterations < iterations && !fit_.has_converged && std::isfinite(fit_.log_likelihood)) {
      if (!progress.reach(static_cast<double>(fit_.iterations - first) / (iterations - first))) return false;
      const double before = fit_.log_likelihood;
      fit_.chain = std::move(next_);
      look_ahead();
      ++fit_.iterations;
      fit_.has_converged = fit_.log_likelihood - before <= 1e-6 + (1e-9 * std::abs(before));
    }
    return progress.reach(1);
  }

 private:
  void look_ahead() {
    Reestimate better = reestimate(fit_.chain, *sequences_);
    fit_.log_likelihood = better.log_likelihood;
    next_ = std::move(better.chain);
  }

  const Sequences* sequences_;
  HiddenFit fit_;
  HiddenChain next_;
};

/// Climbs from every restart for a while, then from the better half for as long again, and so on. The best
/// goes on to the end.
HiddenFit best_of_restarts(const Sequences& sequences, const HiddenFitOptions& options,
                           std::span<const double> symbol_counts, Progress progress) {
  constexpr Index first_round = 20;
  std::vector<HiddenClimb> climbs;
  std::vector<Index> running;
  for (Index restart = 0; restart < std::max<Index>(options.restarts, 1); ++restart) {
    if (!progress.reach(0)) return {};
    climbs.emplace_back(random_hidden_chain(options, symbol_counts, restart), sequences);
    running.push_back(restart);
  }
  const int rounds = std::bit_width(running.size());
  for (int round = 0; round < rounds; ++round) {
    const std::uint64_t length = running.size() > 1 ? std::uint64_t{first_round} << round : none;
    const auto iterations = static_cast<Index>(std::min<std::uint64_t>(length, options.most_iterations));
    const Progress stretch = progress.part(1.0 * round / rounds, (round + 1.0) / rounds);
    const auto count = static_cast<double>(running.size());
    for (Index place = 0; place < running.size(); ++place) {
      if (!climbs[running[place]].climb_to(iterations, stretch.part(place / count, (place + 1) / count)))
        return {};
    }
    std::ranges::stable_sort(running, std::greater{},
                             [&](Index each) { return climbs[each].fit().log_likelihood; });
    running.resize(std::max<std::size_t>(running.size() / 2, 1));
  }
  HiddenFit fit = climbs[running.front()].fit();
  for (const HiddenClimb& climb : climbs) fit.restarts.push_back(climb.fit().log_likelihood);
  return fit;
}

HiddenChain in_order_of_symbols(const HiddenChain& chain) {
  std::vector<double> numbers(chain.emissions.columns());
  for (Index symbol = 0; symbol < numbers.size(); ++symbol) numbers[symbol] = symbol;
  std::vector<Index> order(chain.start.size());
  for (Index state = 0; state < order.size(); ++state) order[state] = state;
  std::ranges::stable_sort(order, {}, [&](Index state) { return dot(chain.emissions[state], numbers); });
  HiddenChain sorted = chain;
  for (std::size_t state = 0; state < order.size(); ++state) {
    sorted.start[state] = chain.start[order[state]];
    std::ranges::copy(chain.emissions[order[state]], sorted.emissions[state].begin());
    for (std::size_t to = 0; to < order.size(); ++to) {
      sorted.transitions[state][to] = chain.transitions[order[state]][order[to]];
    }
  }
  return sorted;
}

/// A zero that was given stays 0, so it is no parameter.
double free_chances(const HiddenChain& chain, bool has_fixed_zeros) {
  double count = 0;
  for_chain_rows(chain, chain, [&](std::span<const double> row, auto /*same*/) {
    const auto fixed = has_fixed_zeros ? std::ranges::count(row, 0.0) : 0;
    count += std::max(static_cast<double>(std::ssize(row) - fixed - 1), 0.0);
  });
  return count;
}

}  // namespace

Reestimate reestimate(const HiddenChain& chain, const Sequences& sequences) {
  const HiddenCounts counts = count_hidden(chain, sequences);
  Reestimate better{chain, counts.log_likelihood};
  if (std::isfinite(counts.log_likelihood)) for_chain_rows(better.chain, counts.expected, share_by_counts);
  return better;
}

HiddenFit fit_hidden(const Sequences& sequences, const HiddenFitOptions& options, Progress progress) {
  std::vector<double> symbol_counts(sequences.kinds);
  for (const Index symbol : sequences.symbols) {
    if (symbol < sequences.kinds) ++symbol_counts[symbol];
  }
  HiddenFit fit;
  if (options.from) {
    HiddenClimb climb(*options.from, sequences);
    climb.climb_to(options.most_iterations, progress);
    fit = climb.fit();
    fit.restarts = {fit.log_likelihood};
  } else {
    fit = best_of_restarts(sequences, options, symbol_counts, progress);
    fit.chain = in_order_of_symbols(fit.chain);
  }
  const double parameters = options.from ? free_chances(*options.from, true) : free_chances(fit.chain, false);
  fit.bic = fit.log_likelihood - (parameters * Wide(std::max(sum_of(symbol_counts), 1.0)).log() / 2);
  return fit;
}

}  // namespace forkwise

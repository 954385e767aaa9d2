#include "core/markov/hidden_counts.hpp"

#include <algorithm>
#include <cmath>

#include "core/markov/tiles.hpp"
#include "core/markov/wide_passes.hpp"

namespace forkwise {
namespace {

HiddenChain no_counts_for(const HiddenChain& chain) {
  const std::size_t states = chain.start.size();
  return {std::vector<double>(states), {states, states}, {states, chain.emissions.columns()}};
}

/// The forward and backward passes in doubles, which know when doubles are not enough.
///
/// Both passes are scaled by the same factors, so that at every step forward x backward adds up to `whole`. A
/// forward value that underflows is out by 2^-1074 before a factor of at most 1 / `least_total`. Unless its
/// backward value overflows, which spreads to the counts, that is under 2^-200 of the whole.
class ScaledPasses {
 public:
  ScaledPasses(const HiddenChain& chain, std::size_t most_steps)
      : chain_(&chain),
        tiling_{chain.start.size()},
        start_(tiling_.table(1, 0, [&](auto /*row*/, auto state) { return chain.start[state]; })),
        moves_(tiling_.table(tiling_.states, 0,
                             [&](auto from, auto to) { return chain.transitions[from][to]; })),
        arrivals_(tiling_.table(tiling_.states, 0, [&](auto to, auto from) { return moves_[from][to]; })),
        symbols_(
            tiling_.table(chain.emissions.columns() + 1, 0,
                          [&](auto symbol, auto state) { return chance_of_symbol(chain, symbol, state); })),
        factors_(std::min(most_steps, block_steps)),
        forward_(factors_.size() + 1, tiling_.width),
        onward_(factors_.size(), tiling_.width),
        backward_(tiling_.width),
        start_counts_(tiling_.width),
        move_counts_(tiling_.states, tiling_.width),
        symbol_counts_(symbols_.rows(), tiling_.width) {}

  /// False if doubles are not enough, or the symbols cannot occur.
  bool add(Symbols symbols) {
    return symbols.empty() ||
           tiling_.with_pairs([&]<std::size_t Pairs> { return add_tiles<Pairs>(symbols); });
  }

  /// None if doubles were not enough.
  [[nodiscard]] std::optional<HiddenCounts> counts() const {
    if (!std::isfinite(sum_of(start_counts_) + sum_of(symbol_counts_.all()) + sum_of(move_counts_.all())))
      return std::nullopt;
    HiddenChain counts = no_counts_for(*chain_);
    for (std::size_t state = 0; state < tiling_.states; ++state) {
      counts.start[state] = start_counts_[state];
      for (std::size_t to = 0; to < tiling_.states; ++to) {
        counts.transitions[state][to] = move_counts_[state][to] * moves_[state][to];
      }
      for (std::size_t symbol = 0; symbol + 1 < symbols_.rows(); ++symbol) {
        counts.emissions[state][symbol] = symbol_counts_[symbol][state];
      }
    }
    return HiddenCounts{std::move(counts), likelihood_.log()};
  }

 private:
  /// Forward values are held for a block, which stays in the cache, and worked out again from those before
  /// it.
  static constexpr std::size_t block_steps = 512;
  static constexpr double whole = 0x1p500;
  static constexpr double rescaled_below = 0x1p-128;
  static constexpr double least_total = 0x1p-320;

  template <std::size_t Pairs>
  bool add_tiles(Symbols symbols) {
    const std::size_t width = tiling_.width;
    const std::size_t blocks = (symbols.size() + block_steps - 1) / block_steps;
    const auto steps_of = [&](std::size_t block) {
      return symbols.subspan(block * block_steps,
                             std::min(block_steps, symbols.size() - (block * block_steps)));
    };
    openings_.clear();
    Wide scale;
    for (std::size_t block = 0; block < blocks; ++block) {
      if (block > 0) {
        std::ranges::copy(forward_[block_steps], forward_[0].begin());
        openings_.insert(openings_.end(), forward_[0].begin(), forward_[0].end());
      }
      scale = go_forward<Pairs>(steps_of(block), block == 0);
      if (scale.is_zero()) return false;
      likelihood_ = likelihood_ / scale;
    }
    const double total = sum_of(forward_[steps_of(blocks - 1).size()]);
    likelihood_ *= Wide(total);

    std::ranges::fill(backward_, whole / total);
    for (std::size_t block = blocks; block-- > 0;) {
      if (block + 1 < blocks) {
        if (block > 0) std::copy_n(&openings_[(block - 1) * width], width, forward_[0].begin());
        go_forward<Pairs>(steps_of(block), block == 0);
      }
      go_back<Pairs>(steps_of(block));
      count_moves<Pairs>(block == 0 ? 1 : 0, steps_of(block).size());
    }
    for (std::size_t state = 0; state < width; ++state)
      start_counts_[state] += start_[0][state] * onward_[0][state];
    return true;
  }

  /// Gives the product of the factors, or 0 if the total falls too far in one step.
  template <std::size_t Pairs>
  [[gnu::noinline]] Wide go_forward(Symbols symbols, bool is_first) {
    const std::size_t width = tiling_.width_for<Pairs>();
    const std::size_t unseen = symbols_.rows() - 1;
    const double* table = symbols_.all().data();
    double* now = forward_.all().data();
    double* factor = factors_.data();
    // The start is the one row of the moves from a state before all others.
    if (is_first) *now = 1;
    const double* moves = (is_first ? start_ : moves_).all().data();
    std::size_t sources = is_first ? 1 : tiling_.states;
    Wide scale(1);
    for (const Index symbol : symbols) {
      const double* seen = table + (std::min<std::size_t>(symbol, unseen) * width);
      Pair totals{};
      combine_rows<Pairs, SumOfProducts>(now, 1, sources, moves, width, [&](std::size_t to, Pair sum) {
        sum *= pair_at(seen + to);
        put_pair(now + width + to, sum);
        totals += sum;
      });
      now += width;
      moves = moves_.all().data();
      sources = tiling_.states;
      *factor = 1;
      if (const double total = totals[0] + totals[1]; total < rescaled_below) [[unlikely]] {
        if (total < least_total) return {};
        *factor = 1 / total;
        for (std::size_t state = 0; state < width; ++state) now[state] *= 1 / total;
        scale *= Wide(*factor);
      }
      ++factor;
    }
    return scale;
  }

  template <std::size_t Pairs>
  [[gnu::noinline]] void go_back(Symbols symbols) {
    const std::size_t width = tiling_.width_for<Pairs>();
    const std::size_t states = tiling_.states;
    const std::size_t unseen = symbols_.rows() - 1;
    const double* table = symbols_.all().data();
    const double* arrivals = arrivals_.all().data();
    const double* factors = factors_.data();
    const double* now = forward_[symbols.size()].data();
    double* onward = onward_[symbols.size() - 1].data();
    double* counts = symbol_counts_.all().data();
    double* backward = backward_.data();
    const auto arrive_at = [&](std::size_t step) {
      const std::size_t row = std::min<std::size_t>(symbols[step], unseen) * width;
      return [=, factor = factors[step]](std::size_t state, Pair value) {
        add_pair(counts + row + state, value * pair_at(now + state));
        put_pair(onward + state, value * (pair_at(table + row + state) * factor));
      };
    };
    const auto arrive_last = arrive_at(symbols.size() - 1);
    for (std::size_t state = 0; state < width; state += 2) arrive_last(state, pair_at(backward + state));
    for (std::size_t step = symbols.size() - 1; step-- > 0;) {
      now -= width;
      onward -= width;
      combine_rows<Pairs, SumOfProducts>(onward + width, 1, states, arrivals, width, arrive_at(step));
    }
    combine_rows<Pairs, SumOfProducts>(
        onward, 1, states, arrivals, width,
        [&](std::size_t state, Pair value) { put_pair(backward + state, value); });
  }

  /// Of the moves into the block's steps from `first` to before `end`.
  template <std::size_t Pairs>
  [[gnu::noinline]] void count_moves(std::size_t first, std::size_t end) {
    const std::size_t width = tiling_.width_for<Pairs>();
    for (std::size_t from = 0; from < tiling_.states && first < end; ++from) {
      double* counts = move_counts_[from].data();
      combine_rows<Pairs, SumOfProducts>(&forward_[first][from], width, end - first, onward_[first].data(),
                                         width,
                                         [&](std::size_t to, Pair sum) { add_pair(counts + to, sum); });
    }
  }

  const HiddenChain* chain_;
  StateTiling tiling_;
  Matrix<double> start_;
  Matrix<double> moves_;     // from, to
  Matrix<double> arrivals_;  // to, from
  Matrix<double> symbols_;   // symbol, state

  std::vector<double> factors_;   // by the block's step
  Matrix<double> forward_;        // before the block, and after each of its steps
  Matrix<double> onward_;         // by step: backward x the symbol's chance x the factor
  std::vector<double> backward_;  // at the last step of the block that is gone back through next
  std::vector<double> openings_;  // forward, before each block but the first

  Wide likelihood_{1};
  std::vector<double> start_counts_;
  Matrix<double> move_counts_;  // yet to be multiplied by the moves' chances
  Matrix<double> symbol_counts_;
};

/// Stops at the first sequence for which `add` gives false.
template <class Add>
bool add_each_sequence(const Sequences& sequences, const Add& add) {
  std::size_t begin = 0;
  for (const std::size_t end : sequences.ends) {
    if (!add(Symbols(sequences.symbols).subspan(begin, end - begin))) return false;
    begin = end;
  }
  return true;
}

HiddenCounts count_widely(const HiddenChain& chain, const Sequences& sequences) {
  HiddenChain counts = no_counts_for(chain);
  WidePasses passes(chain);
  Wide likelihood(1);
  add_each_sequence(sequences, [&](Symbols symbols) {
    const auto count = [&](std::size_t step, std::span<const double> shares) {
      for (std::size_t state = 0; state < shares.size(); ++state) {
        if (step == 0) counts.start[state] += shares[state];
        if (symbols[step] < counts.emissions.columns())
          counts.emissions[state][symbols[step]] += shares[state];
      }
    };
    likelihood *= passes.smooth(symbols, count, &counts.transitions);
    return !likelihood.is_zero();
  });
  return {std::move(counts), likelihood.log()};
}

}  // namespace

HiddenCounts count_hidden(const HiddenChain& chain, const Sequences& sequences) {
  ScaledPasses passes(chain, sequences.symbols.size());
  if (add_each_sequence(sequences, [&](Symbols symbols) { return passes.add(symbols); })) {
    if (auto counts = passes.counts()) return *std::move(counts);
  }
  return count_widely(chain, sequences);
}

}  // namespace forkwise

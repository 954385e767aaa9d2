#include "core/markov/wide_passes.hpp"

#include <algorithm>
#include <tuple>

#include "core/markov/tiles.hpp"

namespace forkwise {

WidePasses::WidePasses(const HiddenChain& chain)
    : chain_(&chain),
      arrivals_(chain.start.size(), chain.start.size()),
      symbols_(chain.emissions.columns() + 1, chain.start.size()),
      wide_(chain.start.size()),
      narrow_(chain.start.size()) {
  for (std::size_t state = 0; state < wide_.size(); ++state) {
    for (std::size_t to = 0; to < wide_.size(); ++to) arrivals_[to][state] = chain.transitions[state][to];
    for (std::size_t symbol = 0; symbol < symbols_.rows(); ++symbol) {
      symbols_[symbol][state] = Wide(chance_of_symbol(chain, symbol, state));
    }
  }
}

void WidePasses::carry(const Matrix<double>& table, std::span<Wide> values) {
  for (std::size_t state = 0; state < values.size(); ++state) {
    wide_[state] = values[state];
    narrow_[state] = values[state].narrow();
  }
  for (std::size_t state = 0; state < values.size(); ++state) {
    const auto row = table[state];
    const double sum = dot(row, narrow_);
    // What doubles lose to underflow is past the last digit of a sum this large.
    if (sum > 0x1p-900) {
      values[state] = Wide(sum);
      continue;
    }
    values[state] = {};
    for (std::size_t other = 0; other < row.size(); ++other) {
      if (row[other] > 0) values[state] += Wide(row[other]) * wide_[other];
    }
  }
}

Wide WidePasses::observe(std::span<Wide> values, Index symbol) const {
  const auto chances = symbols_[std::min<std::size_t>(symbol, symbols_.rows() - 1)];
  for (std::size_t state = 0; state < values.size(); ++state) values[state] *= chances[state];
  const Wide total = sum_of(values);
  if (total.is_zero()) return total;
  for (Wide& value : values) value = value / total;
  return total;
}

Wide WidePasses::advance(std::span<Wide> shares, Index symbol, bool is_first) {
  if (is_first) {
    std::ranges::transform(chain_->start, shares.begin(), [](double share) { return Wide(share); });
  } else {
    carry(arrivals_, shares);
  }
  return observe(shares, symbol);
}

// The forward shares are held for one block of steps, and worked out again from those before it.
Wide WidePasses::smooth(Symbols symbols, const Listener& listener, Matrix<double>* moves) {
  constexpr std::size_t block_steps = 2048;
  const std::size_t states = wide_.size();
  const std::size_t blocks = (symbols.size() + block_steps - 1) / block_steps;
  Matrix<Wide> openings(blocks + 1, states);
  Matrix<Wide> forward(std::min(symbols.size(), block_steps), states);
  const auto end_of = [&](std::size_t block) { return std::min(symbols.size(), (block + 1) * block_steps); };
  const auto run = [&](std::size_t block) {
    const auto shares = openings[block + 1];
    std::ranges::copy(openings[block], shares.begin());
    Wide chance(1);
    for (std::size_t step = block * block_steps; step < end_of(block); ++step) {
      chance *= advance(shares, symbols[step], step == 0);
      std::ranges::copy(shares, forward[step % block_steps].begin());
    }
    return chance;
  };
  Wide likelihood(1);
  for (std::size_t block = 0; block < blocks; ++block) {
    likelihood *= run(block);
    if (likelihood.is_zero()) return likelihood;
  }

  // In proportion to the chance of the symbols after this step, by its state and by the next step's.
  std::vector<Wide> backward(states, Wide(1));
  std::vector<Wide> onward(states);
  std::vector<double> shares(states);
  for (std::size_t block = blocks; block-- > 0;) {
    if (block + 1 < blocks) run(block);
    for (std::size_t step = end_of(block); step-- > block * block_steps;) {
      const auto so_far = forward[step % block_steps];
      Wide total;
      for (std::size_t state = 0; state < states; ++state) total += so_far[state] * backward[state];
      for (std::size_t state = 0; state < states; ++state) {
        const Wide weight = so_far[state] / total;
        shares[state] = (weight * backward[state]).narrow();
        if (moves == nullptr || shares[state] == 0) continue;
        const auto row = chain_->transitions[state];
        for (std::size_t to = 0; to < states; ++to) {
          if (row[to] > 0) (*moves)[state][to] += (weight * Wide(row[to]) * onward[to]).narrow();
        }
      }
      listener(step, shares);
      std::ignore = observe(backward, symbols[step]);
      onward = backward;
      carry(chain_->transitions, backward);
    }
  }
  return likelihood;
}

}  // namespace forkwise

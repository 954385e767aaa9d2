// The one kernel of a hidden chain's passes: a vector times a table, by sums of products or maxima of sums.
#pragma once

#include <algorithm>
#include <array>
#include <type_traits>

#include "core/markov/hidden.hpp"
#include "core/math/pairs.hpp"

namespace forkwise {

/// A row with a number for each state is padded to equal tiles, each of which fits in the registers.
struct StateTiling {
  static constexpr std::size_t most_pairs = 8;

  std::size_t states;
  std::size_t tiles = (states + (2 * most_pairs) - 1) / (2 * most_pairs);
  std::size_t pairs = (states + (2 * tiles) - 1) / (2 * tiles);  // in a tile
  std::size_t width = 2 * pairs * tiles;

  /// A padded table of entry(row, state).
  template <class Entry>
  [[nodiscard]] Matrix<double> table(std::size_t rows, double padding, const Entry& entry) const {
    Matrix<double> padded(rows, width);
    for (std::size_t row = 0; row < rows; ++row) {
      for (std::size_t state = 0; state < width; ++state) {
        padded[row][state] = state < states ? entry(row, state) : padding;
      }
    }
    return padded;
  }

  /// Calls work.operator()<pairs>().
  template <std::size_t Pairs = 1, class Work>
  [[nodiscard]] auto with_pairs(const Work& work) const {
    if constexpr (Pairs < most_pairs) {
      if (pairs > Pairs) return with_pairs<Pairs + 1>(work);
    }
    return work.template operator()<Pairs>();
  }

  /// `width`, but known to the compiler where it can be: several tiles are each over half of the largest.
  template <std::size_t Pairs>
  [[nodiscard]] std::size_t width_for() const {
    return 2 * Pairs <= most_pairs ? 2 * Pairs : width;
  }
};

/// The chance of a symbol in a state. After the last symbol comes "nothing seen", which is certain.
[[nodiscard]] inline double chance_of_symbol(const HiddenChain& chain, std::size_t symbol,
                                             std::size_t state) {
  return symbol < chain.emissions.columns() ? chain.emissions[state][symbol] : 1;
}

inline void put_pair(double* to, Pair pair) { std::memcpy(to, &pair, sizeof pair); }

struct SumOfProducts {
  static Pair times(Pair a, Pair b) { return a * b; }
  static Pair plus(Pair a, Pair b) { return a + b; }
};

struct LargestSum {
  static Pair times(Pair a, Pair b) { return a + b; }
  static Pair plus(Pair a, Pair b) { return b < a ? a : b; }
};

/// Combines `count` rows of `table`, at least one, each with its weight. The weights are `stride` apart.
/// Gives each pair of the result to take(column, pair).
template <std::size_t Pairs, class Ring, class Take>
[[gnu::always_inline]] inline void combine_rows(const double* weights, std::size_t stride, std::size_t count,
                                                const double* table, std::size_t width, const Take& take) {
  for (std::size_t column = 0; column < width; column += 2 * Pairs) {
    std::array<Pair, Pairs> tile;
    const double* row = table + column;
    const double* weight = weights;
#pragma clang loop unroll(full)
    for (std::size_t i = 0; i < Pairs; ++i)
      tile[i] = Ring::times(Pair{*weight, *weight}, pair_at(row + (2 * i)));
    for (std::size_t done = 1; done < count; ++done) {
      row += width;
      weight += stride;
#pragma clang loop unroll(full)
      for (std::size_t i = 0; i < Pairs; ++i) {
        tile[i] = Ring::plus(Ring::times(Pair{*weight, *weight}, pair_at(row + (2 * i))), tile[i]);
      }
    }
#pragma clang loop unroll(full)
    for (std::size_t i = 0; i < Pairs; ++i) take(column + (2 * i), tile[i]);
  }
}

}  // namespace forkwise

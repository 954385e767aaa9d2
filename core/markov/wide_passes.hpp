// The forward and backward passes in Wide numbers, which lose no state however unlikely it becomes.
#pragma once

#include <functional>

#include "core/markov/hidden.hpp"
#include "core/markov/wide.hpp"

namespace forkwise {

class WidePasses {
 public:
  /// The chain must outlive it.
  explicit WidePasses(const HiddenChain& chain);

  /// Makes `shares` the state given one more symbol, and gives that symbol's chance. At the first symbol,
  /// they are not read. If the chance is 0, so are they.
  Wide advance(std::span<Wide> shares, Index symbol, bool is_first);

  /// Hears the state at a step, given every symbol.
  using Listener = std::function<void(std::size_t step, std::span<const double> shares)>;

  /// Tells `listener` of each step from the last to the first, and adds the expected moves to `moves`, if it
  /// is given. Gives the likelihood. If that is 0, it does nothing else.
  Wide smooth(Symbols symbols, const Listener& listener, Matrix<double>* moves = nullptr);

 private:
  /// Makes `values`, which add up to 1, their sums weighted by each row of `table`.
  void carry(const Matrix<double>& table, std::span<Wide> values);
  /// Multiplies by the symbol's chance in each state, and divides by the total, which it gives.
  [[nodiscard]] Wide observe(std::span<Wide> values, Index symbol) const;

  const HiddenChain* chain_;
  Matrix<double> arrivals_;  // to, from
  Matrix<Wide> symbols_;     // symbol, state
  std::vector<Wide> wide_;
  std::vector<double> narrow_;
};

}  // namespace forkwise

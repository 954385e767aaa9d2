// Batches of draws into a Tally.
#pragma once

#include <vector>

#include "core/simulation/draws.hpp"
#include "core/simulation/tally.hpp"

namespace forkwise {

/// Each function reads the first `count` lanes.
class Tallier {
 public:
  Tallier(const Design& design, const Pilot& pilot, Tally& tally);

  void add(const HeldRun& held, const Draws& draws, std::size_t count);
  void add_averages(const HeldRun& held, std::size_t count);
  void plot(const HeldRun& held, std::size_t count);

 private:
  using Row = std::span<const double>;

  void add_moments(const HeldRun& held, std::size_t count);
  void add_ranges(const Draws& draws, std::size_t count);
  void add_prices(const HeldRun& held, std::size_t count);
  void add_components(const HeldRun& held, std::size_t count);
  /// Gives each output's share of the first places to `use`. Those that tie share one equally.
  template <class Use>
  void count_wins(std::span<const Row> rows, double sign, double tie, std::size_t count, const Use& use);

  const Design& design_;
  const Pilot& pilot_;
  Tally& tally_;
  Scorer scorer_;
  std::vector<double> ones_;
  std::vector<double> bar_;
  std::vector<double> shares_;
  Matrix<double> columns_;  // as a row of Tally::by_range has them
  Matrix<double> benefits_;
  std::vector<double> by_draw_;  // some of the columns, transposed
  std::vector<double> wins_;
};

}  // namespace forkwise

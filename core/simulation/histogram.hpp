// Any number of draws in a fixed amount of memory.
#pragma once

#include <limits>
#include <span>
#include <vector>

#include "core/simulation/packet.hpp"

namespace forkwise {

/// Bins are about 1/128 of `scale` wide near the center, and widen in proportion further out, so long tails
/// fit.
class Histogram {
 public:
  Histogram() = default;
  /// With `is_coarse`, bins are eight times as wide.
  Histogram(double center, double scale, bool is_coarse);

  void add(std::span<const double> values);
  /// From what pack() wrote for a histogram with the same bins.
  void add(Unpacker& in);
  void pack(Packer& out) const;

  /// Exact where that value is drawn over and over, as 0 is when no risk strikes.
  [[nodiscard]] double percentile(double share) const;
  /// The share of the draws that are at most `x`.
  [[nodiscard]] double below(double x) const;

  double least = std::numeric_limits<double>::infinity();
  double most = -std::numeric_limits<double>::infinity();

 private:
  [[nodiscard]] std::size_t bin_of(double value) const;
  [[nodiscard]] double count(std::size_t bin) const { return cells_[2 * bin]; }
  [[nodiscard]] double total_count() const;
  /// Where a bin's draws are taken to lie, evenly.
  [[nodiscard]] std::pair<double, double> extent(std::size_t bin) const;

  double center_ = 0;
  double per_scale_ = 1;
  unsigned shift_ = 0;
  std::uint32_t half_ = 0;     // the number of bins on each side
  std::vector<double> cells_;  // for each bin a count, and a sum of distances from the center
};

}  // namespace forkwise

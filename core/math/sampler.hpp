// Drawing from a distribution by its tabulated inverse.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/math/distribution.hpp"

namespace forkwise {

/// Each tail is cut into pieces that narrow with the tail's probability, and each piece has a cubic that is
/// within 1e-5 of the piece's probability. A piece that no cubic fits, and the far tails, are worked out in
/// full.
class Sampler {
 public:
  explicit Sampler(Distribution source);

  [[nodiscard]] const Distribution& distribution() const { return distribution_; }

  /// The quantile at each of a Stream's ranks.
  void draw(std::span<const std::uint64_t> ranks, std::span<double> values) const;

 private:
  using Cubic = std::array<double, 4>;  // the terms in 1, x^2, x and x^3

  /// A cubic for the logarithm of the distance from `bound`, which suits small shapes.
  struct Curved {
    Cubic cubic{};
    double bound = 0;
    double direction = 0;  // 0 where even this does not fit
  };

  void fit_piece(std::size_t place, Tail tail, const std::array<double, 3>& at,
                 const std::array<double, 3>& values);
  [[nodiscard]] double slowly(std::uint64_t rank) const;

  Distribution distribution_;
  std::vector<Cubic> cubics_;  // by piece from the median out, the lower tail's before the upper's; NaN where
                               // none fits, and past the last
  std::vector<Curved> curved_;
};

/// The rank of a standard normal score.
[[nodiscard]] std::uint64_t rank_of_score(double z);

}  // namespace forkwise

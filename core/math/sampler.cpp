#include "core/math/sampler.hpp"

#include <bit>
#include <cmath>

#include "core/math/compare.hpp"
#include "core/math/pairs.hpp"

namespace forkwise {
namespace {

// A position is a tail's probability times 2. A double's exponent and first four bits then name its piece.
constexpr unsigned piece_shift = 48;
constexpr std::uint64_t first_piece = (std::bit_cast<std::uint64_t>(1.0) >> piece_shift) - 1;
constexpr std::size_t pieces = std::size_t{16} * 14;

using Bits = std::uint64_t __attribute__((vector_size(16)));

/// The leading bits as fractions of 1.
Pair fractions_of(Bits bits) {
  return std::bit_cast<Pair>((bits >> 12U) | std::bit_cast<std::uint64_t>(1.0)) - 1;
}

/// Returns the sum of the values.
template <class TwoAt>
double draw_in_pairs(std::span<const std::uint64_t> ranks, std::span<double> values, const TwoAt& two_at) {
  Pair total{};
  const std::size_t even = ranks.size() & ~std::size_t{1};
#pragma clang loop unroll_count(4)
  for (std::size_t i = 0; i < even; i += 2) {
    const Pair pair = two_at(Bits{ranks[i], ranks[i + 1]});
    std::memcpy(&values[i], &pair, sizeof pair);
    total += pair;
  }
  if (even < ranks.size()) total += values[even] = two_at(Bits{ranks[even], ranks[even]})[0];
  return total[0] + total[1];
}

double start_of(std::uint64_t piece) { return std::bit_cast<double>((first_piece - piece) << piece_shift); }

double value_of(const std::array<double, 4>& cubic, double x) {
  return cubic[0] + (x * cubic[2]) + (x * x * (cubic[1] + (x * cubic[3])));
}

/// Hermite's cubic through the ends of `values`, unless it misses the middle one by more than `noise`
/// explains.
std::array<double, 4> fitted(double width, const std::array<double, 3>& values, double slope_before,
                             double slope_after, double noise) {
  const double slope = (values[2] - values[0]) / width;
  const std::array cubic{values[0], ((3 * slope) - (2 * slope_before) - slope_after) / width, slope_before,
                         (slope_before + slope_after - (2 * slope)) / (width * width)};
  const double allowed = (1e-5 * std::abs(values[2] - values[0])) + noise;
  // Opposite errors in the two slopes would cancel in the middle.
  const bool is_gentle =
      std::abs(cubic[3]) * width * width * width <= 0.05 * std::abs(values[2] - values[0]) + noise;
  if (std::isfinite(allowed) && is_gentle && std::abs(value_of(cubic, width / 2) - values[1]) <= allowed)
    return cubic;
  return {withheld};
}

}  // namespace

Sampler::Sampler(Distribution source)
    : distribution_(std::move(source)), cubics_(2 * (pieces + 1), {withheld}), curved_(2 * pieces) {
  for (const Tail tail : {Tail::lower, Tail::upper}) {
    const auto quantile = [&](double position) { return distribution_.quantile(position / 2, tail); };
    double inner = quantile(1.0);
    for (std::size_t piece = 0; piece < pieces; ++piece) {
      const double start = start_of(piece);
      const double end = piece == 0 ? 1.0 : start_of(piece - 1);
      const std::array at{start, (start + end) / 2, end};
      const std::array values{quantile(at[0]), quantile(at[1]), inner};
      fit_piece((2 * piece) + (tail == Tail::upper ? 1 : 0), tail, at, values);
      inner = values[0];
    }
  }
}

void Sampler::fit_piece(std::size_t place, Tail tail, const std::array<double, 3>& at,
                        const std::array<double, 3>& values) {
  const bool is_level = values[0] == values[2];
  if (is_level || distribution_.family == Family::discrete) {
    cubics_[place] = {is_level ? values[0] : withheld};
    return;
  }
  const auto slope = [&](double value) {
    return (tail == Tail::lower ? 0.5 : -0.5) / distribution_.density(value);
  };
  const double width = at[2] - at[0];
  const double noise = 4e-16 * std::abs(values[1]);
  cubics_[place] = fitted(width, values, slope(values[0]), slope(values[2]), noise);
  for (const double bound : {0.0, 1.0}) {
    const auto distance = [&](std::size_t i) { return std::abs(values.at(i) - bound); };
    if (!std::isnan(cubics_[place][0]) || (values[0] < bound) != (values[2] < bound)) continue;
    const Cubic cubic = fitted(width, {std::log(distance(0)), std::log(distance(1)), std::log(distance(2))},
                               slope(values[0]) / (values[0] - bound), slope(values[2]) / (values[2] - bound),
                               noise / distance(1));
    if (std::isnan(cubic[0])) continue;
    curved_[place] = {cubic, bound, values[0] < bound ? -1.0 : 1.0};
    return;
  }
}

double Sampler::slowly(std::uint64_t rank) const {
  const bool upper = rank >> 63U != 0;
  const double position = static_cast<double>((upper ? ~rank : rank) | 1U) * 0x1p-63;
  const std::uint64_t piece = first_piece - (std::bit_cast<std::uint64_t>(position) >> piece_shift);
  if (piece < pieces) {
    const Curved& curved = curved_[(2 * piece) + (upper ? 1 : 0)];
    if (curved.direction != 0)
      return curved.bound + (curved.direction * std::exp(value_of(curved.cubic, position - start_of(piece))));
  }
  return distribution_.quantile(position / 2, upper ? Tail::upper : Tail::lower);
}

/// Two at a time and without a branch. The few that come out as NaN are done again.
void Sampler::draw(std::span<const std::uint64_t> ranks, std::span<double> values) const {
  if (distribution_.family == Family::uniform) {
    const double low = distribution_.parameters[0];
    const double width = distribution_.parameters[1] - low;
    return void(draw_in_pairs(ranks, values, [=](Bits rank) { return low + (width * fractions_of(rank)); }));
  }
  const double* cubics = cubics_.front().data();
  const auto two_at = [cubics](Bits rank) {
    const Bits upper = rank >> 63U;
    const Pair position = fractions_of((rank ^ (0 - upper)) << 1U);
    const Bits key = std::bit_cast<Bits>(position) >> piece_shift;
    const Pair x = position - std::bit_cast<Pair>(key << piece_shift);
    const Bits place = (2 * (first_piece - key)) + upper;
    const double* a = cubics + (4 * std::min(static_cast<std::size_t>(place[0]), 2 * pieces));
    const double* b = cubics + (4 * std::min(static_cast<std::size_t>(place[1]), 2 * pieces));
    // Estrin's scheme, which reads each cubic as two pairs.
    const Pair first = pair_at(a) + (x[0] * pair_at(a + 2));
    const Pair second = pair_at(b) + (x[1] * pair_at(b + 2));
    return Pair{first[0], second[0]} + (x * x * Pair{first[1], second[1]});
  };
  if (!std::isnan(draw_in_pairs(ranks, values, two_at))) return;
  for (std::size_t i = 0; i < ranks.size(); ++i) {
    if (std::isnan(values[i])) values[i] = slowly(ranks[i]);
  }
}

std::uint64_t rank_of_score(double z) {
  const auto position = static_cast<std::uint64_t>(normal_below(-std::abs(z)) * 0x1p64);
  return z < 0 ? position : ~position;
}

}  // namespace forkwise

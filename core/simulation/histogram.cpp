#include "core/simulation/histogram.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/math/pairs.hpp"
#include "core/text/numbers.hpp"

namespace forkwise {
namespace {

constexpr auto bits_of_one = std::bit_cast<std::uint64_t>(1.0);
constexpr unsigned doublings = 32;

/// The leading bits of 1 + |distance| rise with it, and so number the bins.
inline std::uint32_t bin_at(double distance, unsigned shift, std::uint32_t half) {
  const auto outward = static_cast<std::uint32_t>(
      (std::bit_cast<std::uint64_t>(1 + std::abs(distance)) - bits_of_one) >> shift);
  const auto side = static_cast<std::uint32_t>(std::bit_cast<std::int64_t>(distance) >> 63U);
  return half + (std::min(outward, half - 1) ^ side);
}

}  // namespace

Histogram::Histogram(double center, double scale, bool is_coarse)
    : center_(center),
      per_scale_(1 / scale),
      shift_(is_coarse ? 48 : 45),
      half_(doublings << (52 - shift_)),
      cells_(std::size_t{4} * half_) {}

std::size_t Histogram::bin_of(double value) const {
  return bin_at((value - center_) * per_scale_, shift_, half_);
}

void Histogram::add(std::span<const double> values) {
  double* const cells = cells_.data();
  const double center = center_;
  const double per_scale = per_scale_;
  const unsigned shift = shift_;
  const std::uint32_t half = half_;
#pragma clang loop unroll_count(4)
  for (const double value : values)
    add_pair(cells + (std::size_t{2} * bin_at((value - center) * per_scale, shift, half)),
             Pair{1, value - center});

  Pair low{least, least};
  Pair high{most, most};
  const auto take_in = [&](Pair pair) {
    low = pair < low ? pair : low;
    high = high < pair ? pair : high;
  };
#pragma clang loop unroll_count(4)
  for (std::size_t i = 0; i + 1 < values.size(); i += 2) take_in(pair_at(&values[i]));
  if (!values.empty()) take_in(Pair{values.back(), values.back()});
  least = std::min(low[0], low[1]);
  most = std::max(high[0], high[1]);
}

void Histogram::pack(Packer& out) const {
  const std::size_t first = least <= most ? bin_of(least) : 0;
  const std::size_t end = least <= most ? std::min<std::size_t>(bin_of(most) + 2, std::size_t{2} * half_) : 0;
  // 0 and -0 are equal, but lie in neighboring bins.
  const std::size_t start = std::max<std::size_t>(first, 1) - 1;
  out.put(least)
      .put(most)
      .put(static_cast<double>(start))
      .put(std::span(cells_).subspan(2 * start, 2 * (end - start)));
}

void Histogram::add(Unpacker& in) {
  least = std::min(least, in.number());
  most = std::max(most, in.number());
  auto at = 2 * in.number<std::size_t>();
  for (const double cell : in.list()) cells_.at(at++) += cell;
}

double Histogram::total_count() const {
  double total = 0;
  for (std::size_t bin = bin_of(least); least <= most && bin <= bin_of(most); ++bin) total += count(bin);
  return total;
}

std::pair<double, double> Histogram::extent(std::size_t bin) const {
  const auto edge = [&](std::size_t before) {
    const std::uint64_t outward = before >= half_ ? before - half_ : half_ - before;
    return center_ + ((before >= half_ ? 1 : -1) *
                      (std::bit_cast<double>(bits_of_one + (outward << shift_)) - 1) / per_scale_);
  };
  const double neighbors =
      (bin > 0 ? count(bin - 1) : 0) + (bin + 1 < std::size_t{2} * half_ ? count(bin + 1) : 0);
  const double mean =
      std::clamp(round_to_digits(center_ + (cells_[(2 * bin) + 1] / count(bin)), 12), least, most);
  if (count(bin) <= (3 * neighbors) + 1 && count(bin) > 1)
    return {std::max(edge(bin), least), std::min(edge(bin + 1), most)};
  // A spike. Beside an end of the range, it is at that end.
  const double near = 0.1 * (edge(bin + 1) - edge(bin));
  if (mean - least < near) return {least, least};
  return most - mean < near ? std::pair(most, most) : std::pair(mean, mean);
}

double Histogram::percentile(double share) const {
  double wanted = share * total_count();
  for (std::size_t bin = bin_of(least); least < most && bin <= bin_of(most); ++bin) {
    if (count(bin) > 0 && wanted <= count(bin)) {
      const auto [low, high] = extent(bin);
      return std::lerp(low, high, wanted / count(bin));
    }
    wanted -= count(bin);
  }
  return most;
}

double Histogram::below(double x) const {
  if (x < least || x >= most) return x < least ? 0 : 1;
  const std::size_t last = bin_of(x);
  double sum = 0;
  for (std::size_t bin = bin_of(least); bin < last; ++bin) sum += count(bin);
  if (count(last) > 0) {
    const auto [low, high] = extent(last);
    sum += count(last) *
           (high > low ? std::clamp((x - low) / (high - low), 0.0, 1.0) : static_cast<double>(x >= low));
  }
  return sum / total_count();
}

}  // namespace forkwise

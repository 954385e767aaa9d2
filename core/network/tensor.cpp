#include "core/network/tensor.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <ranges>

namespace forkwise {
namespace {

constexpr double minus_infinity = -std::numeric_limits<double>::infinity();

struct Plain {
  static double plus(double a, double b) { return a + b; }
  static double times(double a, double b) { return a * b; }
};

struct Logarithms {
  static double plus(double a, double b) { return add_logarithms(a, b); }
  static double times(double a, double b) { return a + b; }
};

struct Largest : Logarithms {
  static double plus(double a, double b) { return std::max(a, b); }
};

/// 0 for a variable that the table does not have.
std::size_t stride_of(std::span<const Dimension> dimensions, Index variable) {
  for (const Dimension& dimension : dimensions) {
    if (dimension.variable == variable) return dimension.stride;
  }
  return 0;
}

std::size_t reach_of(const Operand& operand) {
  return operand.dimensions.empty() ? 1 : operand.dimensions.front().size * operand.dimensions.front().stride;
}

}  // namespace

Dimensions dimensions_of(std::span<const Index> scope, std::span<const Index> sizes) {
  Dimensions dimensions;
  dimensions.reserve(scope.size());
  std::size_t stride = 1;
  for (const Index variable : std::views::reverse(scope)) {
    if (sizes[variable] > 1) dimensions.push_back({variable, sizes[variable], stride});
    stride *= sizes[variable];
  }
  std::ranges::reverse(dimensions);
  return dimensions;
}

std::size_t entries_of(const Dimensions& dimensions) {
  std::size_t entries = 1;
  for (const Dimension& dimension : dimensions) entries *= dimension.size;
  return entries;
}

std::size_t fix(Dimensions& dimensions, std::span<const Index> states) {
  std::size_t start = 0;
  std::erase_if(dimensions, [&](const Dimension& dimension) {
    const Index state = states[dimension.variable];
    if (state != none) start += state * dimension.stride;
    return state != none;
  });
  return start;
}

double zero_in(Arithmetic arithmetic) { return arithmetic == Arithmetic::plain ? 0 : minus_infinity; }

Operand one_in(Arithmetic arithmetic) {
  static constexpr std::array ones{1.0, 0.0};
  return {&ones.at(arithmetic == Arithmetic::plain ? 0 : 1)};
}

double add_logarithms(double a, double b) {
  if (a < b) std::swap(a, b);
  return b == minus_infinity ? a : a + std::log1p(std::exp(b - a));
}

void Contractor::unroll(std::vector<Offsets>& block, const Loop& loop, std::size_t most) {
  const std::size_t size = block.size();
  if (size > 1 && size * loop.count > most) return outer_.push_back(loop);
  block.resize(size * loop.count);
  for (std::size_t i = size; i < block.size(); ++i) {
    const Offsets& before = block[i - size];
    block[i] = {before.out + loop.step.out, before.a + loop.step.a, before.b + loop.step.b};
  }
}

template <class Ring>
void Contractor::run(double* out, const double* a, const double* b) {
  const std::span<const Offsets> kept = kept_;
  const std::span<const Offsets> summed = summed_;
  // Several sums side by side, since each addition must wait for the one before it.
  const auto add_sums = [&]<std::size_t Width>(const Offsets* places) {
    std::array<double, Width> sums{};
    std::array<const double*, Width> as{};
    std::array<const double*, Width> bs{};
    for (std::size_t i = 0; i < Width; ++i) {
      sums[i] = out[places[i].out];
      as[i] = a + places[i].a;
      bs[i] = b + places[i].b;
    }
    for (const Offsets& term : summed) {
      for (std::size_t i = 0; i < Width; ++i)
        sums[i] = Ring::plus(sums[i], Ring::times(as[i][term.a], bs[i][term.b]));
    }
    for (std::size_t i = 0; i < Width; ++i) out[places[i].out] = sums[i];
  };
  for (bool has_more = true; has_more;) {
    std::size_t next = 0;
    for (; next + 4 <= kept.size(); next += 4) add_sums.template operator()<4>(&kept[next]);
    for (; next < kept.size(); ++next) add_sums.template operator()<1>(&kept[next]);
    has_more = false;
    for (Loop& loop : outer_) {
      has_more = ++loop.at < loop.count;
      if (has_more) {
        out += loop.step.out;
        a += loop.step.a;
        b += loop.step.b;
        break;
      }
      loop.at = 0;
      out -= (loop.count - 1) * loop.step.out;
      a -= (loop.count - 1) * loop.step.a;
      b -= (loop.count - 1) * loop.step.b;
    }
  }
}

std::uint64_t Contractor::add_product(Arithmetic arithmetic, double* out, std::span<const Dimension> kept,
                                      Operand a, Operand b) {
  constexpr std::size_t most_kept = 128;
  constexpr std::size_t most_terms = 64;
  if (reach_of(a) < reach_of(b)) std::swap(a, b);
  kept_.assign(1, {});
  summed_.assign(1, {});
  outer_.clear();
  for (const auto& [variable, size, stride] : std::views::reverse(kept))
    unroll(kept_, {size, {stride, stride_of(a.dimensions, variable), stride_of(b.dimensions, variable)}},
           most_kept);
  for (const auto& [variable, size, stride] : std::views::reverse(a.dimensions)) {
    if (stride_of(kept, variable) == 0)
      unroll(summed_, {size, {0, stride, stride_of(b.dimensions, variable)}}, most_terms);
  }
  for (const auto& [variable, size, stride] : std::views::reverse(b.dimensions)) {
    if (stride_of(kept, variable) == 0 && stride_of(a.dimensions, variable) == 0)
      unroll(summed_, {size, {0, 0, stride}}, most_terms);
  }
  std::ranges::sort(outer_, {},
                    [](const Loop& loop) { return std::max({loop.step.out, loop.step.a, loop.step.b}); });
  if (arithmetic == Arithmetic::plain) run<Plain>(out, a.values, b.values);
  if (arithmetic == Arithmetic::logarithms) run<Logarithms>(out, a.values, b.values);
  if (arithmetic == Arithmetic::largest) run<Largest>(out, a.values, b.values);
  std::uint64_t terms = summed_.size();
  for (const Loop& loop : outer_) terms *= loop.step.out == 0 ? loop.count : 1;
  return terms;
}

}  // namespace forkwise

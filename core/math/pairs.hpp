// Sums over lanes, two at a time. Their order is fixed, so every target gets the same bits.
#pragma once

#include <cstring>
#include <span>

namespace forkwise {

/// Before a loop over lanes. WebAssembly engines test for a full stack on every turn of a loop, so turns are
/// few.
#define FORKWISE_LANES _Pragma("clang loop interleave_count(4)")

using Pair = double __attribute__((vector_size(16)));

[[nodiscard]] inline Pair pair_at(const double* values) {
  Pair pair;
  std::memcpy(&pair, values, sizeof pair);
  return pair;
}

inline void add_pair(double* to, Pair pair) {
  pair += pair_at(to);
  std::memcpy(to, &pair, sizeof pair);
}

/// The sum of term(a[i], b[i]). `term` must work on doubles and on Pairs.
template <class Term>
[[nodiscard]] double sum_over(std::span<const double> a, std::span<const double> b, const Term& term) {
  Pair even{};
  Pair odd{};
  std::size_t i = 0;
#pragma clang loop unroll_count(2)
  for (; i + 4 <= a.size(); i += 4) {
    even += term(pair_at(&a[i]), pair_at(&b[i]));
    odd += term(pair_at(&a[i + 2]), pair_at(&b[i + 2]));
  }
  even += odd;
  double sum = even[0] + even[1];
  for (; i < a.size(); ++i) sum += term(a[i], b[i]);
  return sum;
}

[[nodiscard]] inline double sum_of(std::span<const double> values) {
  return sum_over(values, values, [](auto value, auto /*same*/) { return value; });
}

[[nodiscard]] inline double dot(std::span<const double> a, std::span<const double> b) {
  return sum_over(a, b, [](auto x, auto y) { return x * y; });
}

}  // namespace forkwise

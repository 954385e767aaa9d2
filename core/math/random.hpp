// Random numbers that depend only on a seed, a name and a position, so that any worker can make any of them.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace forkwise {

/// SplitMix64 (Steele, Lea and Flood 2014), read at any position.
class Stream {
 public:
  Stream(std::uint64_t seed, std::string_view name) : key_(mixed(seed + step)) {
    for (const char c : name) key_ = mixed(key_ + step + static_cast<unsigned char>(c));
  }

  /// Another stream, unrelated to this one and to its other branches.
  [[nodiscard]] Stream branch(std::uint64_t number) const { return {key_ ^ mixed(number + step), ""}; }

  /// A rank: a whole number that stands for the probability rank / 2^64.
  [[nodiscard]] std::uint64_t rank(std::uint64_t position) const { return mixed(key_ + (position * step)); }

  void fill(std::uint64_t first, std::span<std::uint64_t> ranks) const {
    // Few processors can multiply a pair of 64-bit numbers at once.
#pragma clang loop vectorize(disable) unroll_count(4)
    for (std::uint64_t& each : ranks) each = rank(first++);
  }

  /// At least 0, and less than 1.
  [[nodiscard]] double uniform(std::uint64_t position) const {
    return static_cast<double>(rank(position) >> 11U) * 0x1p-53;
  }

 private:
  static constexpr std::uint64_t step = 0x9E3779B97F4A7C15U;

  static constexpr std::uint64_t mixed(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31U);
  }

  std::uint64_t key_;
};

}  // namespace forkwise

// Colors, by what they mean. Green is kept for the recommendation.
#pragma once

#include <cstddef>
#include <cstdint>

namespace forkwise {

enum class Ink : std::uint8_t {
  none,
  text,
  muted,
  line,
  bar,
  border,
  hover,
  panel,
  surface,
  accent,
  accent_soft,
  on_accent,
  best,
  best_soft,
  chance,
  chance_soft,
  danger,
  danger_soft,
  series_1,  // to tell options apart
  series_2,
  series_3,
  series_4,
  series_5,
  series_6,
  area_1,  // the same, lighter
  area_2,
  area_3,
  area_4,
  area_5,
  area_6,
};

inline constexpr std::size_t series_inks = 6;

/// Past the last of them, gray.
[[nodiscard]] constexpr Ink series_ink(std::size_t number, Ink first = Ink::series_1) {
  return number < series_inks ? static_cast<Ink>(static_cast<std::size_t>(first) + number) : Ink::bar;
}

enum class Theme : std::uint8_t { light, dark };

/// As 0xRRGGBB.
[[nodiscard]] std::uint32_t color_of(Ink ink, Theme theme);

}  // namespace forkwise

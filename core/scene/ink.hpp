// Colors, by what they mean. Green is kept for the recommendation.
#pragma once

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
};

enum class Theme : std::uint8_t { light, dark };

/// As 0xRRGGBB.
[[nodiscard]] std::uint32_t color_of(Ink ink, Theme theme);

}  // namespace forkwise

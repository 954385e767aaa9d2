// Files that are built into the program.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace forkwise::ui {

/// Lucide's code points, for the names in icons.txt.
enum class Icon : std::uint16_t {
  none = 0,
#include "icons.def"
};

enum class Typeface : std::uint8_t { regular, bold, icons };

[[nodiscard]] std::span<const unsigned char> font_file(Typeface typeface);

struct Example {
  const char* file;
  const char* kind;  // of its first model, as a file spells it
  const char* title;
  const char* description;
};

/// In the gallery's order.
[[nodiscard]] std::vector<Example> examples();

}  // namespace forkwise::ui

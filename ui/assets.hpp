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

/// The workbooks of the gallery, in its order.
[[nodiscard]] std::vector<std::string> example_files();

}  // namespace forkwise::ui

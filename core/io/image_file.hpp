// Pictures, for finding a cut-off between print and its ground.
#pragma once

#include <cstdint>
#include <expected>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/ref.hpp"
#include "core/text/message.hpp"

namespace forkwise {

struct Picture {
  Index width = 0;
  Index height = 0;
  std::vector<std::uint8_t> rgb;  // three bytes a pixel, row by row from the top
};

/// PBM, PGM or PPM. A table's first column may be named P1, but is not followed by a width and a height.
[[nodiscard]] inline bool is_portable_map(std::string_view bytes) {
  if (bytes.size() < 8 || bytes[0] != 'P' || bytes[1] < '1' || bytes[1] > '6') return false;
  const std::size_t width = bytes.find_first_not_of(" \r\n", 2);
  const std::size_t gap = bytes.find_first_not_of("0123456789", width);
  if (width == 2 || gap == std::string_view::npos) return false;
  return gap == width ? bytes[gap] == '#' : bytes[gap] == ' ';
}

/// WebP, TIFF, HEIC and AVIF, which read_image refuses by naming the formats that it does read.
[[nodiscard]] inline bool is_unread_image(std::string_view bytes) {
  using std::string_view_literals::operator""sv;
  return bytes.starts_with("II*\0"sv) || bytes.starts_with("MM\0*"sv) ||
         (bytes.size() > 12 && ((bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP") ||
                                (bytes.starts_with('\0') && bytes.substr(4, 4) == "ftyp")));
}

[[nodiscard]] inline bool is_image(std::string_view bytes) {
  // A table may start with BMI, but holds no zero bytes.
  const bool is_bmp = bytes.starts_with("BM") && bytes.substr(0, 18).contains('\0');
  return bytes.starts_with("\x89PNG") || bytes.starts_with("\xFF\xD8\xFF") || bytes.starts_with("GIF87a") ||
         bytes.starts_with("GIF89a") || is_bmp || is_portable_map(bytes) || is_unread_image(bytes);
}

/// PNG, JPEG, BMP, the first frame of a GIF, or binary PGM or PPM. What is transparent is laid over white.
[[nodiscard]] std::expected<Picture, Message> read_image(std::string_view bytes);

/// One byte a pixel, row by row from the top.
[[nodiscard]] std::string write_gray_png(Index width, Index height, std::span<const std::uint8_t> pixels);

}  // namespace forkwise

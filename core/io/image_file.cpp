#include "core/io/image_file.hpp"

#include <cstdlib>
#include <memory>

#include "core/limits.hpp"
#include "core/text/numbers.hpp"

namespace forkwise {
namespace {

/// A PNG's data may unpack to far more than its pixels need, which is at most eight bytes and a filter each.
void* grow_image_buffer(void* buffer, std::size_t size) {
  return size > 9 * limits::image_pixels ? nullptr : std::realloc(buffer, size);
}

}  // namespace
}  // namespace forkwise

#define STBI_MALLOC std::malloc
#define STBI_REALLOC forkwise::grow_image_buffer
#define STBI_FREE std::free
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_GIF
#define STBI_ONLY_PNM
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_SIMD  // so that every platform gives the same pixels
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>

#define STBI_WRITE_NO_STDIO
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

namespace forkwise {

std::expected<Picture, Message> read_image(std::string_view bytes) {
  if (bytes.size() > limits::file_bytes)
    return std::unexpected(
        Message{Msg::file_too_large, {{"limit", format_count(limits::file_bytes >> 20U)}}});
  const auto* data = reinterpret_cast<const stbi_uc*>(std::to_address(bytes.begin()));
  const auto size = static_cast<int>(bytes.size());
  const bool is_rare_map =
      is_portable_map(bytes) && (bytes[1] < '5' || stbi_is_16_bit_from_memory(data, size) != 0);
  if (!is_image(bytes) || is_unread_image(bytes) || is_rare_map)
    return std::unexpected(Message{Msg::image_other_format});

  int width = 0;
  int height = 0;
  if (stbi_info_from_memory(data, size, &width, &height, nullptr) == 0)
    return std::unexpected(Message{Msg::image_damaged});
  // A BMP that is stored from the top down has a negative height.
  if (std::abs(std::int64_t{width} * height) > std::int64_t{limits::image_pixels})
    return std::unexpected(Message{Msg::image_too_large, {{"limit", format_count(limits::image_pixels)}}});
  int channels = 0;
  const std::unique_ptr<stbi_uc, void (*)(void*)> rgba(
      stbi_load_from_memory(data, size, &width, &height, &channels, STBI_rgb_alpha), stbi_image_free);
  if (!rgba || width <= 0 || height <= 0) return std::unexpected(Message{Msg::image_damaged});

  Picture picture{static_cast<Index>(width), static_cast<Index>(height)};
  const std::size_t pixels = std::size_t{picture.width} * picture.height;
  picture.rgb.resize(3 * pixels);
  for (std::size_t pixel = 0; pixel < pixels; ++pixel) {
    const stbi_uc* const from = rgba.get() + (4 * pixel);
    for (std::size_t channel = 0; channel < 3; ++channel)
      picture.rgb[(3 * pixel) + channel] =
          static_cast<std::uint8_t>(255 - ((((255 - from[channel]) * from[3]) + 127) / 255));
  }
  return picture;
}

std::string write_gray_png(Index width, Index height, std::span<const std::uint8_t> pixels) {
  std::string file;
  const auto append = [](void* to, void* data, int size) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(data), size);
  };
  stbi_write_png_to_func(append, &file, static_cast<int>(width), static_cast<int>(height), 1, pixels.data(),
                         0);
  return file;
}

}  // namespace forkwise

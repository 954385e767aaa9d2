#include "core/io/gzip.hpp"

#include <zlib.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <vector>

#include "core/limits.hpp"
#include "core/text/numbers.hpp"

namespace forkwise {

std::size_t most_unpacked(std::size_t packed) {
  return static_cast<std::size_t>(std::min<std::uint64_t>(
      limits::records_bytes, limits::unpacked_bytes + (std::uint64_t{packed} * limits::unpacked_ratio)));
}

Message unpacks_too_far(std::size_t packed) {
  return {Msg::packed_too_large, {{"limit", format_count(most_unpacked(packed) >> 20U)}}};
}

std::expected<std::string, Message> gunzip(std::string_view bytes, Progress progress) {
  constexpr int gzip_only = 16;
  z_stream stream{};
  std::uint32_t claimed = 0;  // the size with which the file ends
  if (bytes.size() < sizeof claimed || inflateInit2(&stream, MAX_WBITS + gzip_only) != Z_OK)
    return std::unexpected(Message{Msg::packed_damaged});
  const std::unique_ptr<z_stream, int (*)(z_streamp)> closer(&stream, inflateEnd);
  stream.next_in = reinterpret_cast<const Bytef*>(std::to_address(bytes.begin()));
  stream.avail_in = static_cast<uInt>(bytes.size());

  std::string text;
  std::memcpy(&claimed, &bytes[bytes.size() - sizeof claimed], sizeof claimed);
  // A file that was cut short ends in any number, so only a likely one is believed.
  constexpr std::size_t likely_ratio = 50;
  if (claimed / likely_ratio <= bytes.size() && claimed <= limits::records_bytes) text.reserve(claimed);
  std::vector<char> piece(std::size_t{1} << 18U);
  while (true) {
    stream.next_out = reinterpret_cast<Bytef*>(piece.data());
    stream.avail_out = static_cast<uInt>(piece.size());
    const int status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END) return std::unexpected(Message{Msg::packed_damaged});
    const std::size_t used = bytes.size() - stream.avail_in;
    const std::size_t made = piece.size() - stream.avail_out;
    if (text.size() + made > most_unpacked(used)) return std::unexpected(unpacks_too_far(used));
    text.append(piece.data(), made);
    if (status == Z_STREAM_END) {
      // Several files may have been joined into one.
      if (!is_gzip(bytes.substr(used))) return text;
      inflateReset(&stream);
    }
    if (!progress.reach(static_cast<double>(used) / static_cast<double>(bytes.size())))
      return std::unexpected(Message{Msg::records_stopped});
  }
}

}  // namespace forkwise

#include <iconv.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "core/data/row_reader.hpp"
#include "core/io/records_formats.hpp"
#include "core/text/unicode.hpp"
#include "core/text/words.hpp"

namespace forkwise {
namespace {

/// By names that both glibc and musl know.
constexpr auto known_encodings = std::to_array<Encoding>({
    {"utf-8", Msg::encoding_utf8},
    {"windows-1252", Msg::encoding_western},
    {"windows-1250", Msg::encoding_central},
    {"iso-8859-2", Msg::encoding_latin2},
    {"windows-1251", Msg::encoding_cyrillic},
    {"koi8-u", Msg::encoding_koi8},
    {"windows-1253", Msg::encoding_greek},
    {"windows-1254", Msg::encoding_turkish},
    {"windows-1255", Msg::encoding_hebrew},
    {"windows-1256", Msg::encoding_arabic},
    {"windows-1257", Msg::encoding_baltic},
    {"gb18030", Msg::encoding_simplified},
    {"big5", Msg::encoding_traditional},
    {"cp932", Msg::encoding_japanese},
    {"euc-kr", Msg::encoding_korean},
    {"utf-16le", Msg::encoding_utf16},
});

/// Most of a table is ASCII, which is passed over a block at a time.
bool is_utf8_text(std::string_view text) {
  constexpr std::size_t block = 256;
  if (text.contains('\0')) return false;
  for (std::size_t at = 0; at < text.size();) {
    unsigned char bits = 0;
    if (text.size() - at >= block) {
      for (std::size_t i = 0; i < block; ++i) bits |= text[at + i];
      if (bits < 0x80) {
        at += block;
        continue;
      }
    }
    std::size_t stop = std::min(at + block, text.size());
    while (stop < text.size() && (text[stop] & 0xC0) == 0x80) ++stop;
    if (!utf8::is_valid(text.substr(at, stop - at))) return false;
    at = stop;
  }
  return true;
}

std::unexpected<Message> unknown_encoding(std::string_view name) {
  std::vector<std::string> names;
  for (const Encoding& encoding : known_encodings) names.emplace_back(encoding.name);
  return std::unexpected(
      Message{Msg::encoding_unknown, {{"name", on_one_line(name)}, {"known", join(names, ", ")}}});
}

std::expected<void, Message> convert_text(std::string_view bytes, const std::string& encoding,
                                          std::string& text) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return unknown_encoding(encoding);
  char* from = const_cast<char*>(std::to_address(bytes.begin()));
  std::size_t left = bytes.size();
  std::array<char, 16'384> piece{};
  text.reserve(encoding.starts_with("utf-16") ? left / 2 : left + (left / 8));
  // The last round, with nothing left, gives up a letter that was waiting for its accent.
  for (bool goes_on = true; goes_on;) {
    char* to = piece.data();
    std::size_t room = piece.size();
    const bool is_last = left == 0;
    const bool failed =
        iconv(converter, is_last ? nullptr : &from, &left, &to, &room) == static_cast<std::size_t>(-1);
    goes_on = !is_last && (!failed || errno == E2BIG);
    text.append(piece.data(), to);
  }
  iconv_close(converter);
  if (left == 0 && !text.contains('\0')) return {};
  return std::unexpected(
      Message{Msg::encoding_wrong, {{"line", line_at(text, text.find('\0'))}, {"name", encoding}}});
}

}  // namespace

std::span<const Encoding> encodings() { return known_encodings; }

std::expected<std::string_view, Message> decode_records(std::string_view bytes, std::string_view encoding,
                                                        std::string& decoded) {
  std::string name = encoding.empty() ? "utf-8" : folded(encoding);
  if (!std::ranges::contains(known_encodings, name, &Encoding::name)) return unknown_encoding(encoding);
  if (bytes.starts_with("\xFF\xFE")) name = "utf-16le";
  if (bytes.starts_with("\xFE\xFF")) name = "utf-16be";
  if (name != "utf-8" && !utf8::starts_with_bom(bytes)) {
    if (auto converted = convert_text(bytes, name, decoded); !converted)
      return std::unexpected(converted.error());
    bytes = decoded;
  } else if (!is_utf8_text(bytes)) {
    return std::unexpected(Message{Msg::needs_encoding});
  }
  return bytes.substr(utf8::starts_with_bom(bytes) ? 3 : 0);
}

}  // namespace forkwise

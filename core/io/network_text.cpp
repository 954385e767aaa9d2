#include "core/io/network_text.hpp"

#include <utf8.h>

#include <algorithm>
#include <array>

#include "core/text/numbers.hpp"
#include "core/text/unicode.hpp"

namespace forkwise::netfile {
namespace {

/// The characters of the bytes from `first` on. Other bytes are as in ISO-8859-1.
struct CodePage {
  std::size_t first;
  std::u16string_view characters;
};

// iconv would bring its East Asian tables into the download.
constexpr CodePage western{0x80, u"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ"};
constexpr CodePage central{0x80,
                           u"€\uFFFD‚\uFFFD„…†‡\uFFFD‰Š‹ŚŤŽŹ\uFFFD‘’“”•–—\uFFFD™š›śťžź"
                           u"\u00A0ˇ˘Ł¤Ą¦§¨©Ş«¬\u00AD®Ż°±˛ł´µ¶·¸ąş»Ľ˝ľż"
                           u"ŔÁÂĂÄĹĆÇČÉĘËĚÍÎĎĐŃŇÓÔŐÖ×ŘŮÚŰÜÝŢß"
                           u"ŕáâăäĺćçčéęëěíîďđńňóôőö÷řůúűüýţ˙"};
constexpr CodePage cyrillic{0x80,
                            u"ЂЃ‚ѓ„…†‡€‰Љ‹ЊЌЋЏђ‘’“”•–—\uFFFD™љ›њќћџ"
                            u"\u00A0ЎўЈ¤Ґ¦§Ё©Є«¬\u00AD®Ї°±Ііґµ¶·ё№є»јЅѕї"
                            u"АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"
                            u"абвгдежзийклмнопрстуфхцчшщъыьэюя"};
constexpr CodePage latin2{0xA0,
                          u"\u00A0Ą˘Ł¤ĽŚ§¨ŠŞŤŹ\u00ADŽŻ°ą˛ł´ľśˇ¸šşťź˝žż"
                          u"ŔÁÂĂÄĹĆÇČÉĘËĚÍÎĎĐŃŇÓÔŐÖ×ŘŮÚŰÜÝŢß"
                          u"ŕáâăäĺćçčéęëěíîďđńňóôőö÷řůúűüýţ˙"};
constexpr CodePage latin9{0xA0, u"\u00A0¡¢£€¥Š§š©ª«¬\u00AD®¯°±²³Žµ¶·ž¹º»ŒœŸ¿"};

/// Without their hyphens. Files that claim ISO-8859-1 hold Windows-1252's quotes, as web pages do.
constexpr auto encodings = std::to_array<std::pair<std::string_view, const CodePage*>>({
    {"utf8", nullptr},
    {"utf16", nullptr},  // not truly, if the declaration could be read as ASCII
    {"usascii", nullptr},
    {"ascii", nullptr},
    {"iso88591", &western},
    {"latin1", &western},
    {"windows1252", &western},
    {"cp1252", &western},
    {"windows1250", &central},
    {"cp1250", &central},
    {"windows1251", &cyrillic},
    {"cp1251", &cyrillic},
    {"iso88592", &latin2},
    {"iso885915", &latin9},
});

bool is_ascii(std::string_view bytes) {
  unsigned char bits = 0;
  for (const char c : bytes) bits |= static_cast<unsigned char>(c);
  return bits < 0x80;
}

std::string from_page(std::string_view bytes, const CodePage& page) {
  std::string text;
  text.reserve(bytes.size());
  for (const unsigned char byte : bytes) {
    const std::size_t place = byte - page.first;
    utf8::append(place < page.characters.size() ? std::uint32_t{page.characters[place]} : byte, text);
  }
  return text;
}

/// A lone surrogate, which a comment may hold, becomes U+FFFD.
std::string from_utf16(std::string_view bytes, bool is_big_endian) {
  const auto unit = [&](std::size_t at) -> char32_t {
    if (at + 1 >= bytes.size()) return 0;
    const auto first = static_cast<unsigned char>(bytes[at]);
    const auto second = static_cast<unsigned char>(bytes[at + 1]);
    return is_big_endian ? (first * 256) + second : (second * 256) + first;
  };
  std::string text;
  for (std::size_t at = unit(0) == 0xFEFF ? 2 : 0; at + 1 < bytes.size(); at += 2) {
    char32_t c = unit(at);
    if ((c & 0xFC00U) == 0xD800 && (unit(at + 2) & 0xFC00U) == 0xDC00) {
      at += 2;
      c = 0x10000 + ((c & 0x3FFU) << 10U) + (unit(at) & 0x3FFU);
    }
    utf8::append(c >= 0xD800 && c < 0xE000 ? U'\uFFFD' : c, text);
  }
  return text;
}

std::string declared_encoding(std::string_view xml) {
  constexpr std::size_t longest_declaration = 200;
  xml = trimmed(xml).substr(0, longest_declaration);
  if (!is_word(xml.substr(0, 5), "<?xml")) return "";
  xml = xml.substr(0, xml.find('>'));
  const std::size_t key = std::min(xml.find("encoding"), xml.find("ENCODING"));
  const std::size_t open = xml.find_first_of("\"'", key);
  if (open == std::string_view::npos) return "";
  return as_utf8(xml.substr(open + 1, xml.find(xml[open], open + 1) - open - 1));
}

}  // namespace

void refuse(std::size_t at, Msg cause, std::initializer_list<Argument> arguments) {
  Message message{cause, arguments};
  for (Argument& argument : message.arguments) argument.value = shown(argument.value);
  throw Fault{at, std::move(message)};
}

void check_limit(std::size_t count, std::size_t limit, Msg cause, std::size_t at) {
  if (count > limit) refuse(at, cause, {{"limit", format_count(limit)}});
}

void check_count(std::size_t count, std::size_t expected, std::size_t at) {
  if (count != expected)
    refuse(at, Msg::netfile_value_count,
           {{"count", format_count(count)}, {"expected", format_count(expected)}});
}

std::string shown(std::string_view bytes) {
  constexpr std::size_t longest = 200;
  const std::string text = as_utf8(bytes);
  if (text.size() <= longest) return on_one_line(text);
  std::size_t end = longest;
  while ((static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80) --end;
  return on_one_line(std::string_view(text).substr(0, end)) + "…";
}

std::string as_utf8(std::string_view bytes) {
  if (std::ranges::all_of(bytes, [](unsigned char c) { return c > 0 && c < 0x80; }))
    return std::string(bytes);
  std::string text = utf8::is_valid(bytes) ? std::string(bytes) : from_page(bytes, western);
  std::erase(text, '\0');
  return text;
}

std::optional<std::string> transcoded(std::string_view bytes, bool is_xml) {
  if (bytes.size() < 2) return std::nullopt;
  if (bytes.starts_with("\xFF\xFE") || (bytes[0] != 0 && bytes[1] == 0 && is_xml))
    return from_utf16(bytes, false);
  if (bytes.starts_with("\xFE\xFF") || (bytes[0] == 0 && bytes[1] != 0 && is_xml))
    return from_utf16(bytes, true);
  // After UTF-8's byte order mark no declaration is found, and so the mark wins.
  const std::string declared = is_xml ? declared_encoding(bytes) : "";
  if (declared.empty()) return std::nullopt;
  std::string name = declared;
  std::erase_if(name, [](char c) { return c == '-' || c == '_'; });
  for (const auto& [known, page] : encodings) {
    if (!is_word(name, known)) continue;
    return page == nullptr || is_ascii(bytes) ? std::nullopt : std::optional(from_page(bytes, *page));
  }
  refuse(0, Msg::netfile_encoding, {{"encoding", declared}});
}

bool is_word(std::string_view text, std::string_view lower) {
  return std::ranges::equal(text, lower, {},
                            [](char c) { return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c; });
}

std::size_t line_at(std::string_view text, std::size_t at) {
  text = text.substr(0, at);
  return 1 + std::ranges::count(text, text.contains('\n') ? '\n' : '\r');
}

}  // namespace forkwise::netfile

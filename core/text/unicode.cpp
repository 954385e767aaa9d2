#include "core/text/unicode.hpp"

#include <utf8.h>

#include <algorithm>

namespace forkwise {
namespace {

constexpr bool within(char32_t c, char32_t first, char32_t last) { return c >= first && c <= last; }

}  // namespace

std::u32string decode(std::string_view text) { return utf8::utf8to32(utf8::replace_invalid(text)); }

std::string encode(std::u32string_view text) { return utf8::utf32to8(text); }

bool is_space(char32_t c) {
  return c == ' ' || within(c, '\t', '\r') || c == 0xA0 || within(c, 0x2000, 0x200B) || c == 0x202F ||
         c == 0x3000;
}

bool is_currency_sign(char32_t c) {
  return c == '$' || within(c, 0xA2, 0xA5) || within(c, 0x20A0, 0x20CF) || c == 0xFFE5;
}

bool is_letter(char32_t c) {
  if (c < 0xC0) return within(c, 'a', 'z') || within(c, 'A', 'Z') || c == '_' || c == U'µ';
  const bool subscript = within(c, 0x2080, 0x209C);
  const bool symbol = c == U'×' || c == U'÷' || (within(c, 0x2000, 0x2BFF) && !subscript) ||
                      within(c, 0x3000, 0x3004) || within(c, 0x3008, 0x3020) || within(c, 0xFF00, 0xFF20) ||
                      within(c, 0xFFE0, 0xFFFF);
  return !symbol;
}

bool is_wide(char32_t c) {
  return within(c, 0x1100, 0x115F) || within(c, 0x2E80, 0xA4CF) || within(c, 0xAC00, 0xD7A3) ||
         within(c, 0xF900, 0xFAFF) || within(c, 0xFF00, 0xFF60) || within(c, 0x1F300, 0x1FAFF) ||
         within(c, 0x20000, 0x3FFFD);
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view spaces = " \t\r\n";
  const std::size_t first = text.find_first_not_of(spaces);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(spaces) - first + 1);
}

std::string folded(std::string_view text) {
  std::u32string characters = decode(text);
  for (char32_t& c : characters) {
    if (within(c, 'A', 'Z') || (within(c, U'À', U'Þ') && c != U'×') || within(c, U'Α', U'Ω') ||
        within(c, U'А', U'Я')) {
      c += 0x20;
    } else if (within(c, U'Ѐ', U'Џ')) {
      c += 0x50;
    }
  }
  return encode(characters);
}

std::string on_one_line(std::string_view text) {
  std::string line(text);
  for (std::size_t i = 0; i < line.size(); ++i) {
    const auto byte = static_cast<unsigned char>(line[i]);
    if (byte < 0x20 || byte == 0x7F) line[i] = ' ';
    // U+0080 to U+009F, which terminals also obey.
    if (byte == 0xC2 && i + 1 < line.size() && static_cast<unsigned char>(line[i + 1]) < 0xA0) {
      line[i] = line[i + 1] = ' ';
    }
  }
  return line;
}

std::string slug(std::string_view text, char joiner, std::size_t longest) {
  const auto gap = static_cast<char32_t>(joiner);
  std::u32string words;
  for (const char32_t c : decode(text)) {
    const bool in_word = (is_letter(c) && c != '_') || is_digit(c);
    if (words.size() < longest && (in_word || (!words.empty() && words.back() != gap)))
      words += in_word ? c : gap;
  }
  if (words.ends_with(gap)) words.pop_back();
  return encode(words);
}

std::size_t columns_of(std::string_view text) {
  std::size_t columns = 0;
  for (const char32_t c : decode(text))
    columns += is_wide(c) ? 2 : static_cast<std::size_t>(!within(c, 0x300, 0x36F));
  return columns;
}

Excerpt excerpt_at(std::string_view text, std::size_t character, std::size_t reach) {
  const std::u32string all = decode(text);
  character = std::min(character, all.size());
  const std::size_t start = character > 2 * reach ? character - reach : 0;
  return {on_one_line((start > 0 ? "…" : "") + encode(all.substr(start, character - start))),
          on_one_line(encode(all.substr(character, 2 * reach)) +
                      (all.size() - character > 2 * reach ? "…" : ""))};
}

}  // namespace forkwise

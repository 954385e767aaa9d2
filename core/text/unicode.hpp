// The little that Forkwise needs to know about characters. All text is UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace forkwise {

/// Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::u32string decode(std::string_view text);
[[nodiscard]] std::string encode(std::u32string_view text);

[[nodiscard]] bool is_space(char32_t c);
[[nodiscard]] bool is_currency_sign(char32_t c);
[[nodiscard]] constexpr bool is_digit(char32_t c) { return c >= '0' && c <= '9'; }

/// A letter of any script, or an underscore.
[[nodiscard]] bool is_letter(char32_t c);

/// East Asian characters, which take two columns of a terminal and may end a line anywhere.
[[nodiscard]] bool is_wide(char32_t c);

[[nodiscard]] std::string_view trimmed(std::string_view text);

/// Lower case for Latin, Greek and Cyrillic letters, to compare what people type.
[[nodiscard]] std::string folded(std::string_view text);

/// Line breaks and other control characters become spaces.
[[nodiscard]] std::string on_one_line(std::string_view text);

/// The words of the text, joined by `joiner` and cut to `longest` characters.
[[nodiscard]] std::string slug(std::string_view text, char joiner, std::size_t longest);

/// How many columns of a terminal the text takes.
[[nodiscard]] std::size_t columns_of(std::string_view text);

/// The text around one character, split just before it.
struct Excerpt {
  std::string before;
  std::string from;
};

[[nodiscard]] Excerpt excerpt_at(std::string_view text, std::size_t character, std::size_t reach);

}  // namespace forkwise

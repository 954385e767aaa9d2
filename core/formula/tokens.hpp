#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace forkwise {

struct Token {
  enum class Kind : std::uint8_t { number, name, text, symbol, end };

  Kind kind = Kind::end;
  std::string text;  // symbols in their plain spelling: "×" is "*"; a text without its quotes
  std::uint32_t character = 0;
  std::uint32_t length = 0;  // in characters, as typed

  [[nodiscard]] bool is(std::string_view symbol) const { return kind == Kind::symbol && text == symbol; }
};

/// Always ends with an end token. A character that has no meaning is a symbol of its own.
[[nodiscard]] std::vector<Token> tokenize(std::u32string_view text);

}  // namespace forkwise

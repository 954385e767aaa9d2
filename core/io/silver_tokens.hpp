// SilverDecisions' code and cells as tokens. Its language is that of math.js.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace forkwise::silver {

struct Token {
  enum class Kind : std::uint8_t { number, name, symbol, end };

  Kind kind = Kind::end;
  std::string text;        // "and", "mod" and the like are symbols
  bool is_spaced = false;  // from the token before it

  [[nodiscard]] bool is(std::string_view symbol) const { return kind == Kind::symbol && text == symbol; }
};

/// The statements that line breaks and semicolons part, without comments. Each ends with an end token.
[[nodiscard]] std::vector<std::vector<Token>> statements_in(std::string_view code);

/// A cell is tried as a fraction before it is read as a formula: "-1 1/2", "1:3", "0.(3)" or a plain number.
struct Fraction {
  double value = 0;
  std::string formula;  // as Forkwise writes it
};

[[nodiscard]] std::optional<Fraction> read_fraction(std::string_view text);

}  // namespace forkwise::silver

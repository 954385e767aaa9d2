#include "core/io/silver_tokens.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/text/numbers.hpp"
#include "core/text/unicode.hpp"

namespace forkwise::silver {
namespace {

constexpr auto operator_words = std::to_array<std::string_view>({"and", "or", "xor", "not", "mod"});
constexpr auto long_symbols = std::to_array<std::u32string_view>({U"==", U"!=", U"<=", U">="});

bool starts_name(char32_t c) { return is_letter(c) || c == '$'; }

/// Takes the first token off the text.
Token take_token(std::u32string_view& text) {
  const auto at = [&](std::size_t i) { return i < text.size() ? text[i] : U'\0'; };
  const auto is_elementwise = [&](std::size_t i) {
    return at(i) == '.' && std::u32string_view(U"*/^").contains(at(i + 1));
  };
  Token token{.kind = Token::Kind::symbol};
  std::size_t end = 0;
  if (is_digit(at(0)) || (at(0) == '.' && is_digit(at(1)))) {
    token.kind = Token::Kind::number;
    while (is_digit(at(end)) || (at(end) == '.' && !is_elementwise(end))) ++end;
    const std::size_t digits = end + (at(end + 1) == '-' || at(end + 1) == '+' ? 2 : 1);
    if ((at(end) == 'e' || at(end) == 'E') && is_digit(at(digits))) end = digits;
    while (is_digit(at(end))) ++end;
  } else if (starts_name(at(0))) {
    token.kind = Token::Kind::name;
    while (starts_name(at(end)) || is_digit(at(end))) ++end;
  } else if (at(0) == '"') {
    end = std::min(text.find_first_of(U"\"\n", 1), text.size());
    if (at(end) == '"') ++end;
  } else {
    if (is_elementwise(0)) text.remove_prefix(1);  // on plain numbers, .* is *
    end = std::ranges::contains(long_symbols, text.substr(0, 2)) ? 2 : 1;
  }
  token.text = encode(text.substr(0, end));
  if (std::ranges::contains(operator_words, token.text)) token.kind = Token::Kind::symbol;
  text.remove_prefix(end);
  return token;
}

bool awaits_operand(const Token& token) {
  return token.kind == Token::Kind::symbol && !std::string_view(")]}!%'\"").contains(token.text.front());
}

bool is_whole(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) { return is_digit(c); });
}

/// 0.1(6) and 0.1'6' are both 0.1666...
std::optional<Fraction> read_recurring(std::string_view text) {
  const std::size_t open = text.find_first_of("('");
  const std::size_t point = text.find('.');
  if (open == std::string_view::npos || point > open || !text.ends_with(text[open] == '(' ? ')' : '\''))
    return std::nullopt;
  const std::string_view period = text.substr(open + 1, text.size() - open - 2);
  if (!is_whole(period)) return std::nullopt;
  constexpr std::size_t enough_digits = 40;
  std::string digits = "0" + std::string(text.substr(0, open));
  for (std::size_t added = 0; added < enough_digits; added += period.size()) digits += period;
  return read_exact(digits).transform([](double value) { return Fraction{value, format_exact(value)}; });
}

std::optional<Fraction> read_ratio(std::string_view text) {
  const std::size_t bar = text.find_first_of("/:");
  if (bar == std::string_view::npos || !is_whole(text.substr(0, bar)) || !is_whole(text.substr(bar + 1)))
    return std::nullopt;
  const auto above = read_exact(text.substr(0, bar));
  const auto below = read_exact(text.substr(bar + 1));
  if (!above || !below || *below == 0) return std::nullopt;
  return Fraction{*above / *below, format_exact(*above) + "/" + format_exact(*below)};
}

}  // namespace

std::vector<std::vector<Token>> statements_in(std::string_view code) {
  const std::u32string characters = decode(code);
  std::vector<std::vector<Token>> statements;
  std::vector<Token> tokens;
  int depth = 0;
  bool is_spaced = false;
  const auto finish = [&] {
    if (tokens.empty()) return;
    tokens.emplace_back();
    statements.push_back(std::move(tokens));
    tokens.clear();
  };
  for (std::u32string_view rest = characters; !rest.empty();) {
    const char32_t c = rest.front();
    if (c == '#') {
      rest.remove_prefix(std::min(rest.find('\n'), rest.size()));
    } else if (is_space(c) || (c == ';' && depth <= 0)) {
      if (c == ';' || (c == '\n' && depth <= 0 && !tokens.empty() && !awaits_operand(tokens.back())))
        finish();
      is_spaced = true;
      rest.remove_prefix(1);
    } else {
      depth = std::max(0, depth + static_cast<int>(c == '(' || c == '[' || c == '{') -
                              static_cast<int>(c == ')' || c == ']' || c == '}'));
      tokens.push_back(take_token(rest));
      tokens.back().is_spaced = is_spaced;
      is_spaced = false;
    }
  }
  finish();
  return statements;
}

std::optional<Fraction> read_fraction(std::string_view text) {
  text = trimmed(text);
  if (const auto value = read_exact(text)) return Fraction{*value, format_exact(*value)};
  const bool is_negative = text.starts_with('-');
  if (is_negative || text.starts_with('+')) text.remove_prefix(1);
  const std::size_t space = text.find(' ');
  const bool is_mixed = space != std::string_view::npos;
  auto fraction = read_ratio(is_mixed ? text.substr(space + 1) : text);
  if (is_mixed) {
    const auto whole = read_exact(text.substr(0, space));
    if (!fraction || !whole || !is_whole(text.substr(0, space))) return std::nullopt;
    fraction = {*whole + fraction->value,
                format_exact(*whole) + (is_negative ? " - " : " + ") + fraction->formula};
  }
  if (!fraction) fraction = read_recurring(text);
  if (fraction && is_negative) fraction = {-fraction->value, "-" + fraction->formula};
  return fraction;
}

}  // namespace forkwise::silver

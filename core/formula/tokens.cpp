#include "core/formula/tokens.hpp"

#include <array>
#include <utility>

#include "core/formula/formula.hpp"
#include "core/text/unicode.hpp"

namespace forkwise {
namespace {

constexpr auto spellings = std::to_array<std::pair<std::u32string_view, std::string_view>>({
    {U"<=", "<="},
    {U">=", ">="},
    {U"<>", "<>"},
    {U"!=", "<>"},
    {U"==", "="},
    {U"**", "^"},
    {U"≤", "<="},
    {U"≥", ">="},
    {U"≠", "<>"},
    {U"−", "-"},
    {U"–", "-"},
    {U"×", "*"},
    {U"·", "*"},
    {U"÷", "/"},
    {U"（", "("},
    {U"）", ")"},
    {U"，", ","},
    {U"％", "%"},
});

std::size_t number_length(std::u32string_view text) {
  std::size_t end = 0;
  const auto at = [&](std::size_t i) { return i < text.size() ? text[i] : U'\0'; };
  while (is_digit(at(end)) || at(end) == '.') ++end;
  if (at(end) == 'e' || at(end) == 'E') {
    const std::size_t digits = end + (at(end + 1) == '-' || at(end + 1) == '+' ? 2 : 1);
    if (is_digit(at(digits))) end = digits;
    while (is_digit(at(end))) ++end;
  }
  return end;
}

/// Two quotes stand for one. Word processors and phones curl them, and then any quote closes the text.
std::optional<Token> quoted_token(std::u32string_view text) {
  const std::u32string_view closing = text[0] == '"' ? U"\"" : U"\"“”";
  std::u32string inner;
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (text.substr(at).starts_with(U"\"\"")) {
      ++at;
    } else if (closing.contains(text[at])) {
      return Token{
          .kind = Token::Kind::text, .text = encode(inner), .length = static_cast<std::uint32_t>(at + 1)};
    }
    inner += text[at];
  }
  return std::nullopt;
}

Token first_token(std::u32string_view text) {
  const auto taken = [&](Token::Kind kind, std::size_t length) {
    return Token{
        .kind = kind, .text = encode(text.substr(0, length)), .length = static_cast<std::uint32_t>(length)};
  };
  if (is_digit(text[0]) || text[0] == '.') return taken(Token::Kind::number, number_length(text));
  if (is_letter(text[0])) {
    std::size_t end = 1;
    while (end < text.size() && (is_letter(text[end]) || is_digit(text[end]))) ++end;
    return taken(Token::Kind::name, end);
  }
  if (std::u32string_view(U"\"“”„").contains(text[0])) {
    // An unclosed quote takes all that follows, so that no text is searched twice.
    std::optional<Token> token = quoted_token(text);
    return token ? std::move(*token) : taken(Token::Kind::symbol, text.size());
  }
  for (const auto& [typed, plain] : spellings) {
    if (!text.starts_with(typed)) continue;
    Token token = taken(Token::Kind::symbol, typed.size());
    token.text = plain;
    return token;
  }
  return taken(Token::Kind::symbol, 1);
}

}  // namespace

std::vector<Token> tokenize(std::u32string_view text) {
  std::vector<Token> tokens;
  for (std::uint32_t at = 0; at < text.size();) {
    if (is_space(text[at])) {
      ++at;
      continue;
    }
    Token& token = tokens.emplace_back(first_token(text.substr(at)));
    token.character = at;
    at += token.length;
  }
  tokens.push_back({.character = static_cast<std::uint32_t>(text.size())});
  return tokens;
}

bool is_valid_name(std::string_view name) {
  const Token first = tokenize(decode(name)).front();
  return first.kind == Token::Kind::name && first.text == name;
}

std::vector<std::string> names_in(std::string_view text) {
  const std::vector<Token> tokens = tokenize(decode(text));
  std::vector<std::string> names;
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    if (tokens[i].kind == Token::Kind::name && !tokens[i + 1].is("(")) names.push_back(tokens[i].text);
  }
  return names;
}

std::string with_name_replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::u32string characters = decode(text);
  const std::vector<Token> tokens = tokenize(characters);
  for (std::size_t i = tokens.size() - 1; i-- > 0;) {
    if (tokens[i].kind == Token::Kind::name && tokens[i].text == from && !tokens[i + 1].is("(")) {
      characters.replace(tokens[i].character, tokens[i].length, decode(to));
    }
  }
  return encode(characters);
}

}  // namespace forkwise

#include "core/io/network_lexer.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace forkwise::netfile {
namespace {

using Role = Syntax::Role;

/// Takes what follows a backslash, and adds what it stands for.
void undo_escape(std::string_view& rest, std::string& text) {
  constexpr std::string_view letters = "nrt\"\\";
  constexpr std::string_view meanings = "\n\r\t\"\\";
  unsigned char byte = 0;
  if (rest.starts_with('\r') || rest.starts_with('\n')) {  // Netica continues a line, and indents the next
    rest.remove_prefix(rest.starts_with("\r\n") ? 2 : 1);
    rest.remove_prefix(std::min(rest.find_first_not_of(" \t"), rest.size()));
  } else if (!rest.empty() && letters.contains(rest.front())) {
    text += meanings[letters.find(rest.front())];
    rest.remove_prefix(1);
  } else if (rest.size() > 2 && rest.front() == 'x' &&
             std::from_chars(&rest[1], &rest[1] + 2, byte, 16).ptr == &rest[1] + 2) {
    text += static_cast<char>(byte);
    rest.remove_prefix(3);
  } else {
    text += '\\';
  }
}

}  // namespace

std::string Token::text() const {
  if (!is_quoted) return as_utf8(raw);
  std::string text;
  for (std::string_view rest = raw; !rest.empty();) {
    const char c = rest.front();
    rest.remove_prefix(1);
    if (c == '\\') {
      undo_escape(rest, text);
    } else {
      text += c;
    }
  }
  std::erase(text, '\r');
  return as_utf8(text);
}

bool Lexer::starts_comment(std::size_t at) const {
  const Role role = (*syntax_)[text_[at]];
  if (role != Role::slash) return role == Role::comment;
  return at + 1 < text_.size() && (text_[at + 1] == '/' || text_[at + 1] == '*');
}

bool Lexer::ends_word(std::size_t at) const {
  if (at == text_.size()) return true;
  const Role role = (*syntax_)[text_[at]];
  return role != Role::letter && (role != Role::slash || starts_comment(at));
}

void Lexer::skip_comment() {
  if (rest().starts_with("/*")) {
    const std::size_t close = text_.find("*/", at_ + 2);
    if (close == std::string_view::npos) refuse(origin_ + at_, Msg::netfile_unclosed, {{"mark", "/*"}});
    at_ = close + 2;
    return;
  }
  while (at_ < text_.size() && text_[at_] != '\n' && text_[at_] != '\r') ++at_;
}

char Lexer::peek() {
  while (at_ < text_.size()) {
    if ((*syntax_)[text_[at_]] == Role::blank) {
      ++at_;
    } else if (starts_comment(at_)) {
      skip_comment();
    } else {
      return text_[at_];
    }
  }
  return 0;
}

bool Lexer::at_name() { return !at_end() && (*syntax_)[text_[at_]] != Role::mark; }

std::size_t Lexer::place() {
  peek();
  return origin_ + at_;
}

bool Lexer::take(char mark) {
  if (peek() != mark) return false;
  ++at_;
  return true;
}

void Lexer::expect(char mark) {
  if (!take(mark)) refuse_next(Msg::netfile_expected_mark, {&mark, 1});
}

Token Lexer::name() {
  if (!at_name()) refuse_next(Msg::netfile_expected_name);
  return any();
}

Token Lexer::any() {
  if (at_end()) refuse(place(), Msg::json_cut_short);
  const std::size_t start = at_++;
  if (text_[start] == '"') {
    while (at_ < text_.size() && text_[at_] != '"') at_ += text_[at_] == '\\' ? 2 : 1;
    if (at_ >= text_.size()) refuse(origin_ + start, Msg::netfile_unclosed, {{"mark", "\""}});
    ++at_;
    return {text_.substr(start + 1, at_ - start - 2), origin_ + start, true};
  }
  if ((*syntax_)[text_[start]] != Role::mark) {
    while (!ends_word(at_)) ++at_;
  }
  return {text_.substr(start, at_ - start), origin_ + start};
}

std::optional<double> Lexer::number() {
  if (!at_name()) return std::nullopt;
  const char* const first = &text_[at_] + (text_[at_] == '+' ? 1 : 0);
  double value = 0;
  // Out of range, it gives 0 or infinity, which the table's checks then judge.
  const auto [stop, error] = fast_float::from_chars(first, std::to_address(text_.end()), value);
  const auto end = static_cast<std::size_t>(stop - text_.data());
  if (error == std::errc::invalid_argument || !ends_word(end)) return std::nullopt;
  at_ = end;
  return value;
}

std::size_t Lexer::count() {
  const std::size_t start = place();
  const double value = number().value_or(-1);
  if (value >= 0 && value == std::floor(value)) return static_cast<std::size_t>(std::min(value, 0x1p31));
  seek(start);
  refuse_next(Msg::netfile_expected_count);
}

std::size_t Lexer::numbers(std::span<double> into, std::size_t filled) {
  for (; const std::optional<double> value = number(); ++filled) {
    if (filled < into.size()) into[filled] = *value;
  }
  return filled;
}

void Lexer::skip_block() {
  const std::size_t open = origin_ + at_;
  for (std::size_t depth = 1; depth > 0; any()) {
    if (at_end()) refuse(open, Msg::netfile_unclosed, {{"mark", "{"}});
    if (peek() == '{') ++depth;
    if (peek() == '}') --depth;
  }
}

void Lexer::skip_value() {
  while (peek() != '}' && !take(';')) {
    if (take('{')) {
      skip_block();
    } else {
      any();
    }
  }
}

void Lexer::refuse_next(Msg cause, std::string_view expected) {
  const Token found = any();
  refuse(found.at, cause, {{"found", std::string(found.raw)}, {"expected", std::string(expected)}});
}

}  // namespace forkwise::netfile

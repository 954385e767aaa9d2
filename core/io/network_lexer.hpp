// The words, quoted strings, marks and numbers of a network file.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/io/network_text.hpp"

namespace forkwise::netfile {

/// What each byte is to one format.
class Syntax {
 public:
  enum class Role : std::uint8_t { letter, slash, blank, mark, comment };

  /// `comment` starts one that runs to the end of the line; '/' stands for both of C++'s kinds.
  constexpr Syntax(std::string_view marks, std::string_view blanks, char comment) {
    for (std::size_t c = 0; c <= ' '; ++c) roles_[c] = Role::blank;
    for (const unsigned char c : marks) roles_[c] = Role::mark;
    for (const unsigned char c : blanks) roles_[c] = Role::blank;
    if (comment != 0)
      roles_[static_cast<unsigned char>(comment)] = comment == '/' ? Role::slash : Role::comment;
  }

  [[nodiscard]] Role operator[](char c) const { return roles_[static_cast<unsigned char>(c)]; }

 private:
  std::array<Role, 256> roles_{};
};

struct Token {
  std::string_view raw;  // without its quotes
  std::size_t at = 0;
  bool is_quoted = false;

  /// As UTF-8, with its escapes undone.
  [[nodiscard]] std::string text() const;
};

/// Every call first passes over blanks and comments, unless it says otherwise.
class Lexer {
 public:
  /// `origin` is where `text` starts in the file.
  Lexer(std::string_view text, const Syntax& syntax, std::size_t origin = 0)
      : text_(text), syntax_(&syntax), origin_(origin) {}

  /// The next character, or 0 at the end.
  char peek();
  bool at_end() { return peek() == 0; }
  bool at_name();
  std::size_t place();
  void seek(std::size_t place) { at_ = place - origin_; }
  /// All that follows, blanks and comments included.
  [[nodiscard]] std::string_view rest() const { return text_.substr(at_); }

  bool take(char mark);
  void expect(char mark);
  /// A word or a quoted string.
  Token name();
  /// A name or a mark.
  Token any();
  /// None, and nothing is taken, unless the whole of the next word is a number.
  std::optional<double> number();
  /// Held at 2^31, which is beyond every limit.
  std::size_t count();

  /// Reads numbers for as long as they come, into the places from `filled` on. Gives the new count, which
  /// includes those that did not fit.
  std::size_t numbers(std::span<double> into, std::size_t filled = 0);

  /// Up to and including the brace that closes one that has just been taken.
  void skip_block();
  /// Up to and including a semicolon, or up to the end of the block.
  void skip_value();

  /// Because of the next token, which the message shows as `found`.
  [[noreturn]] void refuse_next(Msg cause, std::string_view expected = {});

 private:
  [[nodiscard]] bool starts_comment(std::size_t at) const;
  [[nodiscard]] bool ends_word(std::size_t at) const;
  void skip_comment();

  std::string_view text_;
  const Syntax* syntax_;
  std::size_t origin_;
  std::size_t at_ = 0;
};

}  // namespace forkwise::netfile

// A formula's text and its syntax tree.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/text/message.hpp"

namespace forkwise {

enum class Op : std::uint8_t {
  number,
  name,
  link,  // its name is the link's words, as `joined_words` gives them
  call,  // only on a tape
  copy,
  negate,
  add,
  subtract,
  multiply,
  divide,
  power,
  less,
  at_most,
  equal,
  unequal,
  choose,
  minimum,
  maximum,
  abs,
  exp,
  ln,
  sqrt,
  round,
  floor,
  factorial,
  sin,
  cos,
  atan,
  expm1,
  log1p,
  lookup,  // a term's name is the table's
  interpolate,
};

/// A node of the syntax tree. Its operands are the indexes of earlier terms.
struct Term {
  Op op = Op::number;
  std::uint32_t character = 0;  // where it starts in the text, from 0
  std::array<std::uint32_t, 3> operands{};
  double number = 0;
  std::string name;
};

struct FormulaError {
  Message cause;
  std::uint32_t character = 0;
};

struct Formula {
  std::string text;
  std::vector<Term> terms;  // the last is the whole formula; none if there is an error
  std::optional<FormulaError> error;
};

[[nodiscard]] Formula parse_formula(std::string text);

[[nodiscard]] std::span<const std::string_view> function_names();

/// The names of variables in the text, which need not parse.
[[nodiscard]] std::vector<std::string> names_in(std::string_view text);

/// Whether a formula could refer to a variable of this name.
[[nodiscard]] bool is_valid_name(std::string_view name);

/// The text with one variable's name replaced. Works on text that does not parse, too.
[[nodiscard]] std::string with_name_replaced(std::string_view text, std::string_view from,
                                             std::string_view to);

/// A link's words as one text, and back. The first is the model's name.
[[nodiscard]] std::string joined_words(std::span<const std::string> words);
[[nodiscard]] std::vector<std::string> link_words(std::string_view joined);

/// `result("Model", "word")`.
[[nodiscard]] std::string link_text(std::span<const std::string> words);

/// Calls `change` with the words of each link, and gives the text with what it made of them. The text need
/// not parse.
std::string with_links_changed(std::string_view text,
                               const std::function<void(std::vector<std::string>&)>& change);

}  // namespace forkwise

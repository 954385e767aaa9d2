// The blocks and fields of a Netica file, before any meaning is given to them.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "core/io/network_draft.hpp"
#include "core/io/network_lexer.hpp"

namespace forkwise::netfile::dne {

/// The fields that Forkwise uses. `center` is in the node's "visual" block.
enum class Key : std::uint8_t {
  kind,
  discrete,
  chance,
  states,
  statetitles,
  numstates,
  levels,
  parents,
  delays,
  probs,
  functable,
  equation,
  evidence,
  likelihood,
  value,
  title,
  comment,
  center
};

/// The text between a field's equals sign and its semicolon.
struct Value {
  std::string_view raw;
  std::size_t at = 0;

  [[nodiscard]] bool is_given() const { return !raw.empty(); }
  /// Its names, numbers and strings in order, whatever their brackets. One that is left out between commas
  /// is there, and empty. More than `limit` are refused with `excess`.
  [[nodiscard]] std::vector<Token> entries(std::size_t limit, Msg excess) const;
  /// Its strings, or its one word.
  [[nodiscard]] std::string text() const;
};

/// With the fields that it inherits.
struct Block {
  std::string name;
  std::size_t at = 0;
  std::array<Value, std::to_underlying(Key::center) + 1> values;

  [[nodiscard]] const Value& operator[](Key key) const { return values[std::to_underlying(key)]; }
};

struct Outline {
  Block net;
  std::vector<Block> nodes;
};

/// Of the draft, it sets only the subject.
[[nodiscard]] Outline read_outline(std::string_view text, Draft& draft);

/// INFINITY is one.
[[nodiscard]] std::optional<double> number_in(const Token& entry);

}  // namespace forkwise::netfile::dne

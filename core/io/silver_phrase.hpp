// Parts of Forkwise formulas, put together with only the brackets that they need.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/text/message.hpp"

namespace forkwise::silver {

/// Thrown for a formula that has no translation. Its cell is left with a problem.
struct Untranslatable {
  Message cause;
};

/// Thrown where the whole file must be refused. The reader adds the place.
struct Excess {
  Message cause;
};

/// How tightly a phrase's outermost operator holds.
enum class Level : std::uint8_t { comparison, sum, product, sign, power, atom };

struct Phrase {
  std::string text;
  Level level = Level::atom;
  bool is_truth = false;  // only ever 0 or 1

  [[nodiscard]] static Phrase of(double number);

  /// The text where an operand of at least this level must stand.
  [[nodiscard]] std::string at(Level least) const { return level < least ? "(" + text + ")" : text; }

  /// 1 if it is not 0, else 0.
  [[nodiscard]] Phrase as_truth() const;

  /// Appends `symbol`, with any spaces around it, and the right operand. Throws Excess if that is too long.
  void extend(Level operation, std::string_view symbol, const Phrase& right);
};

/// The pattern with $1 to $9 replaced. Throws Excess if that is too long.
[[nodiscard]] std::string filled(std::string_view pattern, std::span<const Phrase> arguments);

/// A call of one of math.js's functions that draw nothing. Throws Untranslatable.
[[nodiscard]] Phrase call_builtin(const std::string& name, std::span<const Phrase> arguments);

/// Whether the function takes any number of values, which may as well be one list.
[[nodiscard]] bool takes_list(std::string_view name);

}  // namespace forkwise::silver

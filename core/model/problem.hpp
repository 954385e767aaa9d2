#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "core/model/ref.hpp"
#include "core/text/message.hpp"

namespace forkwise {

/// Something that keeps a model from being solved. A half-built model with problems is normal.
struct Problem {
  enum class Kind : std::uint8_t {
    fault,
    missing,    // not typed yet
    inherited,  // sound in itself, but it uses a variable that is not
  };

  Ref at;
  Message cause;
  Kind kind = Kind::fault;
  std::string formula;          // the text at fault, if the cause lies at one character
  std::uint32_t character = 0;  // from 0
  Index occasion = 0;           // where one cell is worked out many times: a `part` that also says which time
};

/// A longer circle is cut short where it is shown.
inline constexpr std::size_t longest_circle = 12;

/// "a → b → a", from a and b.
[[nodiscard]] Argument circle_of(std::vector<std::string> names);

void sort_by_place(std::vector<Problem>& problems);

/// The problem with one place, or else with its whole row, in a list that is in the order of places.
[[nodiscard]] const Problem* find_problem(std::span<const Problem> problems, const Ref& at);

}  // namespace forkwise

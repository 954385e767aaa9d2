// A subtree as an indented outline, for the clipboard:
//
//   Drill | chance | payoff: -70
//       Dry | probability: 0.5
//       Wet | probability: # | payoff: 120
#pragma once

#include <string>
#include <string_view>

#include "core/tree/edit.hpp"

namespace forkwise {

[[nodiscard]] std::string write_outline(const Tree& tree, Id top);

/// Any indented or bulleted list will do. Its outermost lines become the branches of a nameless root. A node
/// whose type is not given is a chance node if one of its branches has a probability, and else a decision.
[[nodiscard]] TreeOrRefusal read_outline(std::string_view text, DecimalMark mark);

}  // namespace forkwise

// Bayes' rule written out as formulas, so that its results still follow the variables.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/model/cell.hpp"

namespace forkwise {

/// Each share as an operand of a larger formula, with "#" spelled out.
[[nodiscard]] std::vector<std::string> probability_operands(std::span<const Cell> shares);

/// Each count over their total.
[[nodiscard]] std::vector<std::string> count_operands(std::span<const Cell> counts);

struct RevisionFormulas {
  Cell outcome;                 // P(outcome)
  std::vector<Cell> posterior;  // P(state | outcome); the prior, where the outcome cannot happen
};

/// From operands for each state: its prior, and the likelihood of one outcome in it.
[[nodiscard]] RevisionFormulas revise(std::span<const std::string> prior,
                                      std::span<const std::string> likelihood);

}  // namespace forkwise

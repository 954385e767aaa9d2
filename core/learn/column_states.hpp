// A column's values as the states of a node.
#pragma once

#include <expected>

#include "core/data/records.hpp"
#include "core/learn/cases.hpp"
#include "core/network/network.hpp"
#include "core/text/words.hpp"

namespace forkwise::network_learner {

struct ColumnStates {
  std::vector<std::string> names;  // none if the column is empty
  std::vector<Code> codes;         // by row
  bool is_cut = false;             // into ranges
  bool is_pooled = false;          // its rarest labels share one state
};

/// Only values that occur become states.
[[nodiscard]] ColumnStates states_of(const Column& column, Index bins, const Words& words);

/// For a node that has its states already. They may be numbers, or ranges as `states_of` names them.
[[nodiscard]] std::expected<std::vector<Code>, Message> codes_for(const Column& column,
                                                                  const NetworkNode& node,
                                                                  const Words& words);

}  // namespace forkwise::network_learner

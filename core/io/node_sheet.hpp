#pragma once

#include "core/data/delimited.hpp"
#include "core/network/network.hpp"

namespace forkwise {

/// A node's whole table as it is pasted: with its states across or down, with or without their names and its
/// parents' states, and as probabilities or percentages. Named rows and columns may come in any order. None
/// if the fields are not a whole table.
[[nodiscard]] std::optional<CellTable> read_node_sheet(const Network& network, Index node, Rows fields,
                                                       DecimalMark mark);

}  // namespace forkwise

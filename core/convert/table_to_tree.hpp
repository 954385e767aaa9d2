#pragma once

#include "core/table/table.hpp"
#include "core/text/words.hpp"
#include "core/tree/edit.hpp"

namespace forkwise {

/// The tree that poses the same choice: buy one of the experiments or none, see its outcome, then act.
/// Its posteriors are formulas in the table's own, so it follows the same variables.
[[nodiscard]] TreeOrRefusal to_tree(const Table& table, const Words& words);

}  // namespace forkwise

#pragma once

#include "core/model/cell.hpp"
#include "core/text/words.hpp"

namespace forkwise {

/// "0.4", "the rest = 0.6" or "p_alone = 0.3". A long formula shows only its value, and a faulty one its
/// text.
[[nodiscard]] std::string cell_label(const Cell& cell, double value, std::string value_text,
                                     const Words& words, std::size_t longest_formula = 14);

}  // namespace forkwise

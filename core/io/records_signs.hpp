// Telling a file of records from the other files that can be opened.
#pragma once

#include <string_view>
#include "core/data/delimited.hpp"

namespace forkwise {

/// Whether nothing but the readers of records could open a file that starts with these bytes.
[[nodiscard]] bool holds_only_records(std::string_view start, std::string_view name, std::size_t size);

/// Whether a sheet that is no risk register is more like records than like a payoff table.
[[nodiscard]] bool looks_like_records(const Sheetful& sheet);

}  // namespace forkwise

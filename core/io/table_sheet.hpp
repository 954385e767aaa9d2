// A payoff table as a spreadsheet has it: states across, actions down, and perhaps a row of probabilities.
#pragma once

#include "core/data/delimited.hpp"
#include "core/table/table.hpp"

namespace forkwise {

/// Also reads one that is turned the other way, with a column of probabilities. `mark` is used where the
/// sheet's own numbers do not show theirs.
[[nodiscard]] std::expected<Table, Message> read_table_sheet(const Sheetful& sheet, DecimalMark mark);

/// Whether a heading is that of the row or column of probabilities.
[[nodiscard]] bool names_probability(std::string_view heading);

/// Whether a pasted block has headings above it and beside it.
[[nodiscard]] bool has_headings(const Sheetful& sheet);

/// The payoffs and probabilities as typed. Experiments have no place in it.
[[nodiscard]] Rows write_table_sheet(const Table& table);

}  // namespace forkwise

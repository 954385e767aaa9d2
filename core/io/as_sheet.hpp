#pragma once

#include <optional>

#include "core/io/register_sheet.hpp"
#include "core/io/table_sheet.hpp"
#include "core/workbook/solver.hpp"

namespace forkwise {

/// A model as the rows of a spreadsheet, if its kind can be one.
[[nodiscard]] inline std::optional<Rows> as_sheet(const Result& result) {
  if (const auto* risks = std::get_if<SolvedRegister>(&result.solved))
    return write_register_sheet(*risks->plan->risks, risks->solution);
  if (const auto* table = result.model.as<Table>()) return write_table_sheet(*table);
  return std::nullopt;
}

}  // namespace forkwise

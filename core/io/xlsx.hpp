// Excel workbooks: Office Open XML, ECMA-376.
#pragma once

#include <expected>
#include <string>
#include <string_view>
#include <vector>

#include "core/data/records.hpp"
#include "core/math/progress.hpp"
#include "core/report/report.hpp"

namespace forkwise {

/// How an old .xls file starts, and an .xlsx file that has a password.
inline constexpr std::string_view xls_signature = "\xD0\xCF\x11\xE0";

/// Also true of what is mistaken for one, such as .xls and .ods, which the readers refuse by name.
[[nodiscard]] inline bool is_xlsx(std::string_view bytes) {
  return bytes.starts_with("PK\x03\x04") || bytes.starts_with(xls_signature);
}

struct SheetText {
  std::string name;
  std::string csv;  // after a `sep=,` line; each row ends at its last value
};

/// The sheet of this name, or else the first visible one that holds a table. Formulas give their stored
/// values, and dates are written year first.
[[nodiscard]] std::expected<SheetText, Message> read_xlsx(std::string_view bytes, std::string_view sheet = {},
                                                          Progress progress = {});

[[nodiscard]] std::expected<std::string, Message> xlsx_as_csv(std::string_view bytes,
                                                              std::string_view sheet = {});

struct NamedSheet {
  std::string name;  // made fit for a sheet, and unlike the others
  Listing table;
};

/// Text is never a formula. A table too long or too wide for one sheet goes on in further ones.
[[nodiscard]] std::string to_xlsx(const std::vector<NamedSheet>& sheets);
/// The sentences on the first sheet, and then a sheet for each table.
[[nodiscard]] std::string to_xlsx(const Report& report);
[[nodiscard]] std::string to_xlsx(const Records& records);

/// For text that join_fields, to_csv or write_records wrote.
[[nodiscard]] std::expected<std::string, Message> csv_as_xlsx(std::string_view text);

}  // namespace forkwise

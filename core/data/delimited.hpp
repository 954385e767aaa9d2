// CSV and its kin, as spreadsheets save and copy them.
#pragma once

#include <expected>
#include <string>
#include <string_view>
#include <vector>

#include "core/text/message.hpp"
#include "core/text/numbers.hpp"

namespace forkwise {

using Row = std::vector<std::string>;
using Rows = std::vector<Row>;

/// Every field, as it stands. A quote that is never closed is an error.
[[nodiscard]] std::expected<Rows, Message> split_fields(std::string_view text, char separator);

/// The decimal mark, if the numbers among the fields leave no doubt of it.
[[nodiscard]] DecimalMark evident_mark(const Rows& rows);

/// Whether a row's label says that it only adds up the others.
[[nodiscard]] bool names_total(std::string_view label);

/// The table in a file or on the clipboard, whatever its separator.
struct Sheetful {
  std::string title;  // from lines above the header
  Rows rows;          // the header first; all of one length, trimmed, with no empty row or column
  DecimalMark mark = DecimalMark::unknown;  // if the numbers in it leave no doubt
};

[[nodiscard]] std::expected<Sheetful, Message> read_sheetful(std::string_view text);

/// Text that a spreadsheet would run as a formula is given a leading apostrophe; numbers are left alone.
[[nodiscard]] std::string join_fields(const Rows& rows, char separator);

/// With the byte order mark by which Excel tells that a file is UTF-8.
[[nodiscard]] inline std::string as_csv_file(const Rows& rows) {
  return "\xEF\xBB\xBF" + join_fields(rows, ',');
}

}  // namespace forkwise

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

/// Text without its byte order mark or `sep=`, and what parts its fields.
struct Delimited {
  std::string_view text;
  char separator = ',';
  bool is_declared = false;
};

[[nodiscard]] Delimited as_delimited(std::string_view text);

/// How many of its fields are not blank.
[[nodiscard]] std::size_t filled(const Row& row);
/// The first of them, which it must have.
[[nodiscard]] std::string first_filled(const Row& row);

/// The place of the first row that is no title. There must be rows, and none may be empty.
[[nodiscard]] std::size_t header_among(const Rows& rows);

/// The decimal mark, if the numbers among the fields leave no doubt of it.
[[nodiscard]] DecimalMark evident_mark(const Rows& rows);
[[nodiscard]] DecimalMark evident_mark(std::string_view field);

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
void append_field(std::string& text, std::string_view field, char separator);

/// With the byte order mark by which Excel tells that a file is UTF-8.
[[nodiscard]] inline std::string as_csv_file(const Rows& rows) {
  return "\xEF\xBB\xBF" + join_fields(rows, ',');
}

/// No row may be longer than the first.
[[nodiscard]] Rows transposed(const Rows& rows);

}  // namespace forkwise

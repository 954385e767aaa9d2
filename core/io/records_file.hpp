// Records from CSV and its kin, ARFF or .xlsx, gzipped or not.
#pragma once

#include <expected>
#include <optional>
#include <span>
#include "core/data/records.hpp"
#include "core/math/progress.hpp"
#include "core/text/message.hpp"
#include "core/text/numbers.hpp"

namespace forkwise {

struct Encoding {
  std::string_view name;
  Msg label;
};

/// The choices for text that is not UTF-8, after UTF-8 itself.
[[nodiscard]] std::span<const Encoding> encodings();

struct ReadingOptions {
  std::string encoding;  // one of `encodings()`; UTF-8 if empty
  std::string sheet;     // of an .xlsx file; the first that holds a table if empty
  /// By a column's name, in place of the guess. Names that no column has are passed over.
  std::vector<std::pair<std::string, ColumnType>> types;
  /// Whether the last column is a category unless `types` says otherwise, as a classifier's default target
  /// is.
  bool ends_in_category = false;
  DecimalMark mark = DecimalMark::unknown;  // for a file that leaves it in doubt
  std::optional<bool> has_header;           // in place of the guess

  bool operator==(const ReadingOptions&) const = default;
};

/// The content tells the format; `name` only settles a doubt. Text in another encoding gives
/// Msg::needs_encoding.
[[nodiscard]] std::expected<Records, Message> read_records(std::string_view bytes, std::string_view name,
                                                           const ReadingOptions& options = {},
                                                           Progress progress = {});

/// The sheets of an .xlsx file. Any other file has none.
[[nodiscard]] std::vector<std::string> sheet_names(std::string_view bytes);

/// CSV that read_records turns back into these values, with no byte order mark. Text is kept from being run
/// as a spreadsheet's formula, as join_fields keeps it.
[[nodiscard]] std::string write_records(const Records& records);

}  // namespace forkwise

// Where the table lies in delimited text, judged from its first rows and its last.
#pragma once

#include <expected>
#include <optional>
#include <span>

#include "core/data/delimited.hpp"

namespace forkwise {

struct RecordsLayout {
  std::string_view text;  // up to the end of the last row
  char separator = ',';
  std::size_t start = 0;  // of the first row of values
  std::string title;
  Row names;    // one for each column; blank where the file gives none
  Rows sample;  // the first rows of values, none shorter than the names
  std::vector<Message> notes;
};

/// A row that holds any of the `known_names` is the header.
[[nodiscard]] std::expected<RecordsLayout, Message> find_layout(std::string_view text,
                                                                std::optional<bool> has_header,
                                                                std::span<const std::string> known_names);

/// Of some rows' fields in one column.
struct FieldKinds {
  std::size_t numbers = 0;
  std::size_t words = 0;
  bool has_leading_zeros = false;  // as codes have, and amounts do not

  [[nodiscard]] bool is_numeric() const { return numbers > words; }
};

[[nodiscard]] FieldKinds kinds_in(std::span<const Row> rows, std::size_t column);

}  // namespace forkwise

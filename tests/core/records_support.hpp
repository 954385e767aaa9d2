// Short ways to read records and see what came of them.
#pragma once

#include "core/io/records_file.hpp"
#include "tests/core/support.hpp"

namespace forkwise {

[[nodiscard]] inline Records records_in(std::string_view bytes, const ReadingOptions& options = {}) {
  return must(read_records(bytes, "", options));
}

/// Why the bytes were refused, which they must have been.
[[nodiscard]] inline Message records_fault(std::string_view bytes, const ReadingOptions& options = {}) {
  const auto records = read_records(bytes, "", options);
  REQUIRE(!records.has_value());
  return records.error();
}

/// Each column as name:value|value. A # marks numbers, and a - what is left out.
[[nodiscard]] inline std::string spelled_out(const Records& records) {
  std::string text;
  for (const Column& column : records.columns) {
    text += text.empty() ? "" : " ";
    if (column.type != ColumnType::category) text += column.is_number() ? '#' : '-';
    text += column.name;
    for (std::size_t row = 0; row < records.rows; ++row) text += (row == 0 ? ':' : '|') + column.text_at(row);
  }
  return text;
}

[[nodiscard]] inline std::string table_in(std::string_view bytes, const ReadingOptions& options = {}) {
  return spelled_out(records_in(bytes, options));
}

[[nodiscard]] inline bool has_note(const Records& records, Msg id) {
  return std::ranges::contains(records.notes, id, &Message::id);
}

/// A header, and a line for each row.
[[nodiscard]] inline std::string made_lines(std::string text, int rows,
                                            const std::function<std::string(int)>& line) {
  for (int row = 0; row < rows; ++row) text += '\n' + line(row);
  return text;
}

[[nodiscard]] inline std::string bytes_of_hex(std::string_view hex) {
  std::string bytes;
  for (std::size_t at = 0; at < hex.size(); at += 2)
    bytes += static_cast<char>(std::stoi(std::string(hex.substr(at, 2)), nullptr, 16));
  return bytes;
}

/// The bytes with a few of them changed, or cut short.
[[nodiscard]] inline std::string mangled(std::string bytes, Random& random, std::string_view alphabet) {
  for (Index change = 0; change <= random.below(4); ++change)
    bytes[random.below(bytes.size())] = random.pick(alphabet);
  return random.one_in(4) ? bytes.substr(0, random.below(bytes.size())) : bytes;
}

}  // namespace forkwise

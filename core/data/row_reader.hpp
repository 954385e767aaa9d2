// Delimited text, a row at a time, without copying it.
#pragma once

#include <forward_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/text/message.hpp"

namespace forkwise {

/// Whether a spreadsheet would run this text. Files guard it with a leading apostrophe.
[[nodiscard]] bool looks_like_formula(std::string_view field);

/// The number of the line in which a place lies, as text.
[[nodiscard]] std::string line_at(std::string_view text, std::size_t place);

[[nodiscard]] Message unclosed_quote(std::string_view text, std::size_t place);

class RowReader {
 public:
  /// A space as the separator stands for any run of spaces.
  RowReader(std::string_view text, char separator, std::size_t start = 0)
      : text_(text), separator_(separator), at_(start) {}

  /// Moves to the next row. False at the end, or at a fault.
  [[nodiscard]] bool next();

  /// Without their quotes. They last until the next row is read.
  [[nodiscard]] std::span<const std::string_view> fields() const { return fields_; }
  /// Where this row starts in the text.
  [[nodiscard]] std::size_t place() const { return row_start_; }
  /// Whether a quote in this row spanned lines and closed in mid-field, as one that was left open does.
  [[nodiscard]] bool ran_on() const { return ran_on_; }
  [[nodiscard]] const std::optional<Message>& fault() const { return fault_; }

 private:
  [[nodiscard]] std::size_t stop_after(std::size_t at) const;
  std::string_view careful_field();

  std::string_view text_;
  char separator_;
  std::size_t at_;
  std::size_t row_start_ = 0;
  bool ran_on_ = false;
  std::vector<std::string_view> fields_;
  std::forward_list<std::string> rewritten_;  // the fields that are not a stretch of the text
  std::optional<Message> fault_;
};

}  // namespace forkwise

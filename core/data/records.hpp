// A table of records, column by column, as the learners read it.
#pragma once

#include <cmath>
#include <string>
#include <string_view>
#include <vector>
#include "core/model/ref.hpp"
#include "core/text/message.hpp"

namespace forkwise {

enum class ColumnType : std::uint8_t {
  number,
  category,
  left_out,  // kept as a category, but nothing learns from it
};

struct Column {
  std::string name;  // never blank, and unlike the others
  ColumnType type = ColumnType::category;
  bool is_identifier = false;  // and so left out, unless the user says otherwise

  std::vector<double> numbers;      // by row, if it is a number; finite, or NaN where missing
  std::vector<Index> codes;         // by row, if it is not: a place among the labels, or `none` where missing
  std::vector<std::string> labels;  // as declared, or else sorted, numbers by value; some may never occur

  std::size_t unread = 0;  // values that are not numbers, and so are missing from a column of numbers
  std::string first_unread;

  [[nodiscard]] bool is_number() const { return type == ColumnType::number; }
  [[nodiscard]] bool is_missing(std::size_t row) const {
    return is_number() ? std::isnan(numbers[row]) : codes[row] == none;
  }
  /// The label, or the number in its stored form. Empty where missing.
  [[nodiscard]] std::string text_at(std::size_t row) const;
};

struct Records {
  std::string title;  // from above the header, if anything stands there
  std::size_t rows = 0;
  std::vector<Column> columns;
  std::vector<Message> notes;  // what the reader left out or changed, for the user to see
  std::string sheet;           // the one that was read, if the file has sheets

  /// The place of the column with this name, or else of the only one that differs in letter case, or `none`.
  [[nodiscard]] Index find(std::string_view name) const;
};

}  // namespace forkwise

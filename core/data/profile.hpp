// What a preview shows of a column.
#pragma once

#include "core/data/records.hpp"

namespace forkwise {

struct ColumnProfile {
  static constexpr std::size_t most_bars = 24;

  std::string name;
  ColumnType type = ColumnType::category;
  bool is_identifier = false;
  bool could_be_number = false;  // at least half of its values are numbers, or dates
  std::size_t missing = 0;
  std::size_t distinct = 0;  // for a number, counted only up to 1,000
  double low = 0;            // of a number
  double high = 0;
  std::vector<double> counts;       // in even steps from low to high, or of the commonest labels
  std::vector<std::string> labels;  // those labels
};

[[nodiscard]] ColumnProfile profile_of(const Column& column);

}  // namespace forkwise

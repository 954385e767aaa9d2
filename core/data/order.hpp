// Sorting a column of text as a person would.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "core/text/numbers.hpp"

namespace forkwise {

/// The user's habits, for what their text leaves ambiguous.
struct Locale {
  DecimalMark mark = DecimalMark::point;
  bool day_first = false;  // 1/2/2030 is in February
};

/// The fields' indexes in order: as numbers or as dates if most are, and else as text in which runs of digits
/// count by value. Blanks come last either way, and equal fields keep their order.
[[nodiscard]] std::vector<std::size_t> sorted_order(std::span<const std::string> fields, bool descending,
                                                    Locale locale);

}  // namespace forkwise

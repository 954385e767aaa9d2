#include "core/data/records.hpp"

#include <algorithm>
#include "core/text/numbers.hpp"
#include "core/text/unicode.hpp"

namespace forkwise {

std::string Column::text_at(std::size_t row) const {
  if (is_missing(row)) return {};
  return is_number() ? format_exact(numbers[row]) : labels[codes[row]];
}

Index Records::find(std::string_view name) const {
  const auto exact = std::ranges::find(columns, name, &Column::name);
  if (exact != columns.end()) return static_cast<Index>(exact - columns.begin());
  const std::string wanted = folded(trimmed(name));
  Index found = none;
  for (Index column = 0; column < columns.size(); ++column) {
    if (folded(columns[column].name) != wanted) continue;
    if (found != none) return none;
    found = column;
  }
  return found;
}

}  // namespace forkwise

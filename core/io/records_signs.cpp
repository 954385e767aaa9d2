#include "core/io/records_signs.hpp"

#include <utf8.h>

#include <algorithm>
#include <set>

#include "core/io/image_file.hpp"
#include "core/io/network_file.hpp"
#include "core/io/open.hpp"
#include "core/io/table_sheet.hpp"
#include "core/io/xlsx.hpp"
#include "core/text/unicode.hpp"

namespace forkwise {

bool holds_only_records(std::string_view start, std::string_view name, std::size_t size) {
  constexpr std::size_t largest_sheet = std::size_t{4} << 20U;
  constexpr std::size_t comments = 100'000;
  if (is_image(start) || start.starts_with("\x1f\x8b") || folded(name).ends_with(".arff")) return true;
  if (is_xlsx(start)) return size > largest_sheet / 8;
  if (!is_sheet(start, name) || network_format_of(start, name)) return false;
  const std::string head = "\n" + folded(start.substr(0, comments));
  return size > largest_sheet || head.contains("\n@relation") || !utf8::is_valid(start);
}

bool looks_like_records(const Sheetful& sheet) {
  constexpr std::size_t fewest = 8;
  constexpr std::size_t most_actions = 200;
  const std::size_t rows = sheet.rows.size() - 1;
  const auto gives_probabilities = [](const Row& row) { return names_probability(row.front()); };
  if (rows < fewest || gives_probabilities(sheet.rows[1]) || gives_probabilities(sheet.rows.back()))
    return false;
  const auto distinct_in = [&](std::size_t column, bool only_words) {
    std::set<std::string_view> values;
    std::size_t count = 0;
    for (const Row& row : std::span(sheet.rows).subspan(1)) {
      if (only_words && (row[column].empty() || read_number(row[column], DecimalMark::point))) continue;
      values.insert(row[column]);
      ++count;
    }
    return std::pair(values.size(), count);
  };
  for (std::size_t column = 1; column < sheet.rows.front().size() && rows <= most_actions; ++column) {
    const auto [labels, words] = distinct_in(column, true);
    if (2 * words > rows && 2 * labels <= words) return true;
  }
  return rows > most_actions || sheet.rows.front().size() == 1 || distinct_in(0, false).first < rows;
}

}  // namespace forkwise

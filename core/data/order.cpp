#include "core/data/order.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

#include "core/data/dates.hpp"
#include "core/text/unicode.hpp"

namespace forkwise {
namespace {

std::string with_digits_padded(const std::string& field) {
  constexpr std::size_t width = 12;
  std::string key;
  for (std::size_t i = 0; i < field.size(); ++i) {
    if (is_digit(field[i]) && (i == 0 || !is_digit(field[i - 1]))) {
      key.append(
          width - std::min(width, std::min(field.find_first_not_of("0123456789", i), field.size()) - i), '0');
    }
    key += field[i];
  }
  return folded(key);
}

}  // namespace

std::vector<std::size_t> sorted_order(std::span<const std::string> fields, bool descending, Locale locale) {
  const bool day_first = is_day_first(fields, locale.day_first);
  std::vector<std::optional<double>> values;
  std::vector<std::string> texts;
  std::vector<std::size_t> order;
  std::ptrdiff_t lead_of_values = 0;
  for (const std::string& field : fields) {
    const auto number = read_number(field, locale.mark);
    values.push_back(number ? *number : date_key(split_date(field), day_first));
    texts.push_back(with_digits_padded(field));
    order.push_back(order.size());
    if (!field.empty()) lead_of_values += values.back() ? 1 : -1;
  }
  if (lead_of_values < 0) std::ranges::fill(values, std::nullopt);
  std::ranges::sort(order, [&](std::size_t a, std::size_t b) {
    const auto kind = [&](std::size_t i) { return std::pair(fields[i].empty(), !values[i]); };
    if (kind(a) != kind(b)) return kind(a) < kind(b);
    const auto key = [&](std::size_t i) { return std::tie(values[i], texts[i]); };
    if (key(a) == key(b)) return a < b;
    return (key(a) < key(b)) != descending;
  });
  return order;
}

}  // namespace forkwise

#include "core/data/order.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <optional>
#include <tuple>

#include "core/text/unicode.hpp"

namespace forkwise {
namespace {

struct DateParts {
  std::vector<int> numbers;
  int named_month = 0;
  bool dotted = false;
};

DateParts split_date(const std::string& field) {
  constexpr std::array<std::string_view, 12> months{"jan", "feb", "mar", "apr", "may", "jun",
                                                    "jul", "aug", "sep", "oct", "nov", "dec"};
  const std::string text = folded(field);
  DateParts parts{.dotted = text.contains('.')};
  for (std::size_t i = 0; i < text.size() && parts.numbers.size() <= 3; ++i) {
    if (is_digit(text[i])) {
      if (i == 0 || !is_digit(text[i - 1])) parts.numbers.push_back(0);
      parts.numbers.back() = std::min((parts.numbers.back() * 10) + (text[i] - '0'), 99'999);
    } else if (const auto month = std::ranges::find(months, text.substr(i, 3)); month != months.end()) {
      if (i == 0 || !is_letter(text[i - 1])) parts.named_month = static_cast<int>(month - months.begin()) + 1;
    }
  }
  return parts;
}

/// As yyyymmdd.
std::optional<double> date_key(DateParts parts, bool day_first) {
  std::vector<int>& n = parts.numbers;
  if (parts.named_month != 0 && n.size() == 1) n.insert(n.begin(), 1);
  if (parts.named_month != 0 && n.size() >= 2) n.insert(n.begin() + 1, parts.named_month);
  if (n.size() < 3) return std::nullopt;
  if (n[0] <= 31 && parts.named_month == 0 && !day_first && !parts.dotted) std::swap(n[0], n[1]);
  if (n[0] <= 31) std::swap(n[0], n[2]);
  if (n[1] < 1 || n[1] > 12 || n[2] < 1 || n[2] > 31) return std::nullopt;
  return ((n[0] < 100 ? n[0] + 2000 : n[0]) * 10'000.0) + (n[1] * 100) + n[2];
}

/// One date that can be read only one way settles the whole column.
bool is_day_first(std::span<const std::string> fields, bool by_habit) {
  for (const std::string& field : fields) {
    const DateParts parts = split_date(field);
    if (parts.named_month != 0 || parts.numbers.size() < 3 || parts.numbers[0] > 31) continue;
    if (parts.numbers[0] > 12 || parts.numbers[1] > 12) return parts.numbers[0] > 12;
  }
  return by_habit;
}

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

bool is_date(const std::string& field) {
  constexpr std::size_t longest = 40;
  if (field.size() > longest) return false;
  const DateParts parts = split_date(field);
  const auto is_year = [](int number) { return number >= 1800 && number < 2200; };
  // Codes, versions and addresses also come as three numbers.
  const bool has_year = std::ranges::any_of(parts.numbers, is_year) || std::ranges::count(field, '/') == 2;
  const bool is_dated =
      parts.named_month != 0 ? has_year || parts.numbers.size() == 2 : has_year && is_digit(field.front());
  return is_dated && (date_key(parts, true) || date_key(parts, false));
}

std::vector<double> days_of(std::span<const std::string> fields, bool day_first) {
  day_first = is_day_first(fields, day_first);
  std::vector<double> days;
  for (const std::string& field : fields) {
    const auto key =
        static_cast<int>(is_date(field) ? date_key(split_date(field), day_first).value_or(0) : 0);
    const auto date = std::chrono::year(key / 10'000) / (key / 100 % 100) / (key % 100);
    days.push_back(date.ok() ? static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count())
                             : NAN);
  }
  return days;
}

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

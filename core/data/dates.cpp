#include "core/data/dates.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "core/text/unicode.hpp"

namespace forkwise {

DateParts split_date(const std::string& field) {
  const std::string text = folded(field);
  DateParts parts{.dotted = text.contains('.')};
  for (std::size_t i = 0; i < text.size() && parts.numbers.size() <= 3; ++i) {
    if (is_digit(text[i])) {
      if (i == 0 || !is_digit(text[i - 1])) parts.numbers.push_back(0);
      parts.numbers.back() = std::min((parts.numbers.back() * 10) + (text[i] - '0'), 99'999);
    } else if (i == 0 || !is_letter(text[i - 1])) {
      const auto starts_here = [&](std::string_view name) { return text.compare(i, 3, name, 0, 3) == 0; };
      if (const auto month = std::ranges::find_if(month_names, starts_here); month != month_names.end())
        parts.named_month = static_cast<int>(month - month_names.begin()) + 1;
    }
  }
  return parts;
}

std::optional<double> date_key(DateParts parts, bool day_first) {
  std::vector<int>& n = parts.numbers;
  if (parts.named_month != 0 && n.size() == 1) n.insert(n.begin(), 1);
  if (parts.named_month != 0 && n.size() >= 2) n.insert(n.begin() + 1, parts.named_month);
  if (n.size() < 3) return std::nullopt;
  if (n[0] <= 31 && parts.named_month == 0 && !day_first && !parts.dotted) std::swap(n[0], n[1]);
  if (n[0] <= 31) std::swap(n[0], n[2]);
  if (n[1] < 1 || n[1] > 12 || n[2] < 1 || n[2] > 31) return std::nullopt;
  return (full_year(n[0]) * 10'000.0) + (n[1] * 100) + n[2];
}

bool is_day_first(std::span<const std::string> fields, bool by_habit) {
  for (const std::string& field : fields) {
    const DateParts parts = split_date(field);
    if (parts.named_month != 0 || parts.numbers.size() < 3 || parts.numbers[0] > 31) continue;
    if (parts.numbers[0] > 12 || parts.numbers[1] > 12) return parts.numbers[0] > 12;
  }
  return by_habit;
}

double day_of_key(double key) {
  const auto whole = static_cast<int>(key);
  const auto date = std::chrono::year(whole / 10'000) / (whole / 100 % 100) / (whole % 100);
  return date.ok() ? static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count()) : NAN;
}

CalendarDay calendar_day(double day) {
  const std::chrono::year_month_day date(std::chrono::sys_days(std::chrono::days(static_cast<int>(day))));
  return {static_cast<int>(date.year()), static_cast<int>(static_cast<unsigned>(date.month())),
          static_cast<int>(static_cast<unsigned>(date.day()))};
}

bool is_date(const std::string& field) {
  constexpr std::size_t longest = 40;
  if (field.size() > longest) return false;
  const DateParts parts = split_date(field);
  // Codes, versions and addresses also come as three numbers.
  const bool has_year = std::ranges::any_of(parts.numbers, is_year) || std::ranges::count(field, '/') == 2;
  const bool is_dated =
      parts.named_month != 0 ? has_year || parts.numbers.size() == 2 : has_year && is_digit(field.front());
  return is_dated && (date_key(parts, true) || date_key(parts, false));
}

std::vector<double> days_of(std::span<const std::string> fields, bool day_first) {
  day_first = is_day_first(fields, day_first);
  std::vector<double> days;
  for (const std::string& field : fields)
    days.push_back(is_date(field) ? day_of_key(date_key(split_date(field), day_first).value_or(0)) : NAN);
  return days;
}

}  // namespace forkwise

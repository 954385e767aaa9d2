// Dates as people write them.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace forkwise {

inline constexpr std::array<std::string_view, 12> month_names{
    "january", "february", "march",     "april",   "may",      "june",
    "july",    "august",   "september", "october", "november", "december"};

[[nodiscard]] constexpr bool is_year(int number) { return number >= 1800 && number < 2200; }
/// Two digits stand for 1969 to 2068, as in POSIX.
[[nodiscard]] constexpr int full_year(int year) {
  return year >= 100 ? year : year + (year < 69 ? 2000 : 1900);
}

struct DateParts {
  std::vector<int> numbers;
  int named_month = 0;
  bool dotted = false;
};

[[nodiscard]] DateParts split_date(const std::string& field);

/// As yyyymmdd.
[[nodiscard]] std::optional<double> date_key(DateParts parts, bool day_first);
/// Days since the start of 1970, or NaN if the calendar has no such day.
[[nodiscard]] double day_of_key(double key);

struct CalendarDay {
  int year = 0;
  int month = 0;
  int day = 0;
};

[[nodiscard]] CalendarDay calendar_day(double day);

/// One date that can be read only one way settles the whole column.
[[nodiscard]] bool is_day_first(std::span<const std::string> fields, bool by_habit);

/// A day with its month and year, in figures or with the month's name. A time may follow.
[[nodiscard]] bool is_date(const std::string& field);

/// Days since the start of 1970, or NaN for what is no date. `day_first` settles what the fields leave open.
[[nodiscard]] std::vector<double> days_of(std::span<const std::string> fields, bool day_first);

}  // namespace forkwise

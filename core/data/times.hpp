// A column of times: numbers, numbered words or dates. docs/forecasts.md lists the spellings.
#pragma once

#include <cstdint>
#include <expected>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/text/message.hpp"

namespace forkwise {

inline constexpr double seconds_a_day = 86'400;

enum class DateOrder : std::uint8_t { unknown, day_first, month_first };

/// A length of time. A weekday is a day, but for Saturday and Sunday, which count with Friday.
enum class Grain : std::uint8_t { number, second, minute, hour, day, weekday, week, month, quarter, year };

/// Enough to write other times in the same way.
struct TimeSpelling {
  Grain grain = Grain::number;  // the longest that they are all written in
  bool has_year = true;
  bool has_date = true;
  std::string before;  // a number
  std::string after;
};

struct Times {
  /// Numbers, or else seconds since the start of 1970. NaN where missing.
  std::vector<double> values;
  TimeSpelling spelling;
  std::optional<Message> note;
};

/// Numbers such as 202412 and 20241231 are dates, if all of them are.
[[nodiscard]] Times times_of_numbers(std::vector<double> numbers);

/// Labels that `are_in_order`, as the names of columns are, may pass New Year without saying so.
[[nodiscard]] std::expected<Times, Message> read_times(std::span<const std::string> labels, DateOrder order,
                                                       bool are_in_order);

/// What times of one column have in common: the words around a number, with # in its place, or `date_form`.
/// Empty for what is no time.
[[nodiscard]] std::string time_form(const std::string& label);
inline constexpr std::string_view date_form = "date";

/// The Monday on which a week of ISO 8601 starts, in days since the start of 1970.
[[nodiscard]] double monday_of_week(int year, int week);

}  // namespace forkwise

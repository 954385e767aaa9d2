#include "core/data/times.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/data/column_reader.hpp"
#include "core/data/dates.hpp"
#include "core/text/unicode.hpp"

namespace forkwise {
namespace {

constexpr std::string_view figures = "0123456789";

double first_of_month(int year, int month) { return day_of_key((year * 10'000.0) + (month * 100) + 1); }

/// The day on which a numbered part of a year starts, or NaN.
double start_of_part(int year, int part, Grain grain) {
  if (!is_year(year) || part < 1) return NAN;
  if (grain == Grain::week) return part <= 53 ? monday_of_week(year, part) : NAN;
  const int month = grain == Grain::quarter ? (3 * part) - 2 : part;
  return month <= 12 ? first_of_month(year, month) : NAN;
}

struct ClockReading {
  double seconds = 0;
  double zone = 0;  // ahead of UTC
};

/// Reads what follows the date in 2024-12-31T08:30:15.5+01:00, or 8:30 pm.
class ClockScanner {
 public:
  explicit ClockScanner(std::string_view text) : rest(text) {}

  std::optional<ClockReading> read() {
    double hours = two_figures();
    const double minutes = skip(":") ? two_figures() : NAN;
    double seconds = skip(":") ? two_figures() : 0;
    if (skip(".")) {
      for (double worth = 0.1; !rest.empty() && is_digit(rest.front()); worth /= 10, rest.remove_prefix(1))
        seconds += worth * (rest.front() - '0');
    }
    const bool is_late = skip("pm") || skip("p.m.");
    if (is_late || skip("am") || skip("a.m.")) hours = std::fmod(hours, 12) + (is_late ? 12 : 0);
    ClockReading clock{(3600 * hours) + (60 * minutes) + seconds};
    static_cast<void>(skip("z") || skip("utc") || skip("gmt"));
    if (const bool is_east = skip("+"); is_east || skip("-")) {
      clock.zone = 3600 * two_figures();
      if (skip(":") || (!rest.empty() && is_digit(rest.front()))) clock.zone += 60 * two_figures();
      if (!is_east) clock.zone = -clock.zone;
    }
    const bool is_sound = hours <= 24 && minutes < 60 && seconds < 61 && !std::isnan(clock.zone);
    return is_sound ? std::optional(clock) : std::nullopt;
  }

  std::string_view rest;

 private:
  bool skip(std::string_view word) {
    if (!trimmed(rest).starts_with(word)) return false;
    rest = trimmed(rest).substr(word.size());
    return true;
  }

  double two_figures() {
    const std::size_t count = std::min({rest.find_first_not_of(figures), rest.size(), std::size_t{2}});
    const double value = read_exact(rest.substr(0, count)).value_or(NAN);
    rest.remove_prefix(count);
    return value;
  }
};

/// A label, taken apart as far as it can be without the others.
struct WrittenDate {
  std::string text;  // in lower case, without the clock
  DateParts parts;
  Grain grain = Grain::day;
  ClockReading clock;

  [[nodiscard]] bool is_clock_only() const {
    return parts.named_month == 0 && parts.numbers.empty() && grain == Grain::day;
  }
  /// Jan 24 is a day or a month.
  [[nodiscard]] bool has_short_number() const {
    return parts.named_month != 0 && parts.numbers.size() == 1 && parts.numbers[0] < 100;
  }
};

/// The part of a year that a word names, `day` for any other word of a date, and else nothing.
std::optional<Grain> grain_of_word(std::string_view word) {
  static constexpr std::array<std::string_view, 7> weekdays{"monday", "tuesday",  "wednesday", "thursday",
                                                            "friday", "saturday", "sunday"};
  static constexpr std::array<std::string_view, 8> fillers{"st", "nd", "rd", "th", "of", "at", "t", "fy"};
  const auto is_among = [&](std::initializer_list<std::string_view> words) {
    return std::ranges::contains(words, word);
  };
  if (is_among({"q", "qtr", "quarter"})) return Grain::quarter;
  if (is_among({"w", "wk", "week", "cw", "kw"})) return Grain::week;
  if (is_among({"m", "month"})) return Grain::month;
  const auto is_short_for = [&](std::string_view name) { return word.size() >= 3 && name.starts_with(word); };
  if (std::ranges::any_of(month_names, is_short_for) || std::ranges::any_of(weekdays, is_short_for) ||
      std::ranges::contains(fillers, word))
    return Grain::day;
  return std::nullopt;
}

std::optional<WrittenDate> written_date(const std::string& label) {
  constexpr std::size_t longest = 60;
  constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz";
  if (label.size() > longest) return std::nullopt;
  WrittenDate date{.text = folded(label)};
  std::string& text = date.text;
  std::ranges::replace(text, '_', ' ');
  const std::size_t colon = text.find(':');
  const std::size_t hour = colon == 0 ? 0 : text.find_last_not_of(figures, colon - 1) + 1;
  const bool has_clock = colon != std::string::npos && colon > hour && colon - hour <= 2;
  if (has_clock) {
    ClockScanner scanner(std::string_view(text).substr(hour));
    const auto clock = scanner.read();
    if (!clock) return std::nullopt;
    date.clock = *clock;
    text = text.substr(0, hour) + ' ' + std::string(scanner.rest);
  }
  for (std::size_t at = text.find_first_of(letters); at != std::string::npos;) {
    const std::size_t end = text.find_first_not_of(letters, at);
    const auto grain = grain_of_word(std::string_view(text).substr(at, end - at));
    if (!grain) return std::nullopt;
    date.grain = std::max(date.grain, *grain);
    at = text.find_first_of(letters, end);
  }
  date.parts = split_date(text);
  const std::vector<int>& numbers = date.parts.numbers;
  const bool is_named = date.parts.named_month != 0;
  if (date.is_clock_only()) return has_clock ? std::optional(date) : std::nullopt;
  if (date.grain == Grain::day && numbers.size() == (is_named ? 1U : 2U) &&
      std::ranges::any_of(numbers, is_year))
    date.grain = Grain::month;
  // Week 1.5 is a number.
  if (date.grain != Grain::day && date.parts.dotted && std::ranges::none_of(numbers, is_year))
    return std::nullopt;
  const bool is_whole =
      is_named ? numbers.size() <= 2 : numbers.size() == (date.grain == Grain::day ? 3U : 2U);
  return is_whole ? std::optional(date) : std::nullopt;
}

/// What a column leaves open of its dates.
struct DateHabits {
  bool is_day_first = true;
  bool shortens_years = false;
  int year = 2001;  // of dates that have none
};

bool lacks_year(const WrittenDate& date, const DateHabits& habits) {
  return date.parts.numbers.empty() || (date.has_short_number() && !habits.shortens_years);
}

double day_of(const WrittenDate& date, const DateHabits& habits) {
  if (date.is_clock_only()) return 0;
  const std::vector<int>& numbers = date.parts.numbers;
  if (const int month = date.parts.named_month; month != 0 && numbers.size() < 2) {
    if (!lacks_year(date, habits)) return first_of_month(full_year(numbers[0]), month);
    return day_of_key((habits.year * 10'000.0) + (month * 100) + (numbers.empty() ? 1 : numbers[0]));
  }
  if (date.grain == Grain::day) return day_of_key(date_key(date.parts, habits.is_day_first).value_or(0));
  // Q1 24 and 24 Q1 both have their year apart from the letter.
  const bool is_year_first =
      is_year(numbers[0]) || (!is_year(numbers[1]) && is_digit(date.text.front()) && numbers[0] > 4);
  return start_of_part(full_year(numbers[is_year_first ? 0 : 1]), numbers[is_year_first ? 1 : 0], date.grain);
}

std::vector<double> days_under(std::span<const WrittenDate> dates, const DateHabits& habits) {
  std::vector<double> days;
  for (const WrittenDate& date : dates) days.push_back(day_of(date, habits));
  return days;
}

bool has_unread(std::span<const double> values) {
  return std::ranges::any_of(values, [](double value) { return std::isnan(value); });
}

/// Whether the days are all the same day of their months, or all the last.
bool are_monthly(std::span<const double> days) {
  const auto fall_alike = [&](double later) {
    const int wanted = calendar_day(days.front() + later).day;
    return std::ranges::all_of(days, [&](double day) { return calendar_day(day + later).day == wanted; });
  };
  return fall_alike(0) || fall_alike(1);
}

/// How many steps between the first day and the last have no day, at the longest step that fits them all.
double empty_steps(std::vector<double> days) {
  if (has_unread(days)) return INFINITY;
  if (are_monthly(days)) {
    for (double& day : days) day = (12.0 * calendar_day(day).year) + calendar_day(day).month;
  }
  std::ranges::sort(days);
  days.erase(std::ranges::unique(days).begin(), days.end());
  int step = 0;
  for (const double day : days) step = std::gcd(step, static_cast<int>(day - days.front()));
  return ((days.back() - days.front()) / std::max(step, 1)) + 1 - static_cast<double>(days.size());
}

std::expected<DateHabits, Message> habits_of(std::span<const WrittenDate> dates,
                                             std::span<const std::string> labels, DateOrder order,
                                             std::optional<Message>& note) {
  DateHabits habits{.is_day_first = order != DateOrder::month_first};
  if (std::ranges::all_of(dates, &WrittenDate::has_short_number)) {
    const auto is_leap_day = [](const WrittenDate& date) {
      return date.parts.named_month == 2 && date.parts.numbers[0] == 29;
    };
    if (std::ranges::any_of(dates, is_leap_day)) habits.year = 2000;
    const double as_days = empty_steps(days_under(dates, habits));
    const double as_years = empty_steps(days_under(dates, {.shortens_years = true}));
    // Jan-24 is how a spreadsheet shows a month.
    const std::string& text = dates.front().text;
    habits.shortens_years =
        as_years == as_days ? !is_digit(text.front()) && text.contains('-') : as_years < as_days;
    return habits;
  }
  if (order != DateOrder::unknown) return habits;
  std::vector<std::string> texts;
  for (const WrittenDate& date : dates) texts.push_back(date.text);
  habits.is_day_first = is_day_first(texts, true);
  if (habits.is_day_first == is_day_first(texts, false)) return habits;
  const std::vector<double> day_first = days_under(dates, habits);
  const std::vector<double> month_first = days_under(dates, {.is_day_first = false});
  if (day_first == month_first || has_unread(day_first)) return habits;
  const std::string& example = labels[std::ranges::mismatch(day_first, month_first).in1 - day_first.begin()];
  habits.is_day_first = empty_steps(day_first) == 0;
  if (habits.is_day_first == (empty_steps(month_first) == 0))
    return std::unexpected(Message{Msg::times_order_unclear, {{"text", example}}});
  note = Message{habits.is_day_first ? Msg::times_day_first : Msg::times_month_first, {{"text", example}}};
  return habits;
}

/// Whether days without a year lie closer together across New Year than within the year.
bool may_pass_new_year(std::vector<double> days) {
  std::ranges::sort(days);
  const double across = days.front() + 365 - days.back();
  return std::ranges::adjacent_find(days, [&](double a, double b) { return b - a > across + 3; }) !=
         days.end();
}

Message unread_time(const std::string& label) {
  return {Msg::time_unread, {{"text", excerpt_at(label, 0, 60).from}}};
}
Message unlike_times(const std::string& label, const std::string& other) {
  return {Msg::times_unlike, {{"text", label}, {"other", other}}};
}

std::expected<Times, Message> read_dates(std::span<const std::string> labels, DateOrder order,
                                         bool are_in_order) {
  std::vector<WrittenDate> dates;
  for (const std::string& label : labels) {
    auto date = written_date(label);
    if (!date) return std::unexpected(unread_time(label));
    if (order == DateOrder::month_first) date->parts.dotted = false;
    dates.push_back(std::move(*date));
  }
  Times times;
  auto habits = habits_of(dates, labels, order, times.note);
  if (!habits) return std::unexpected(habits.error());
  TimeSpelling& spelling = times.spelling;
  spelling = {.grain = std::ranges::min(dates, {}, &WrittenDate::grain).grain,
              .has_year = !lacks_year(dates.front(), *habits),
              .has_date = !dates.front().is_clock_only()};
  std::vector<double>& days = times.values;
  for (std::size_t place = 0; const WrittenDate& date : dates) {
    if (lacks_year(date, *habits) == spelling.has_year || date.is_clock_only() == spelling.has_date)
      return std::unexpected(unlike_times(labels[place], labels.front()));
    if (are_in_order && place > 0 && day_of(date, *habits) < days.back()) ++habits->year;
    if (std::isnan(days.emplace_back(day_of(date, *habits))))
      return std::unexpected(unread_time(labels[place]));
    ++place;
  }
  if (!spelling.has_year && !are_in_order && may_pass_new_year(days))
    return std::unexpected(Message{Msg::times_need_years, {{"text", labels.front()}}});
  // Midnight stays midnight when summer time changes the zone.
  const bool is_one_clock = std::ranges::all_of(
      dates, [&](const WrittenDate& date) { return date.clock.seconds == dates.front().clock.seconds; });
  const bool is_one_zone = std::ranges::all_of(
      dates, [&](const WrittenDate& date) { return date.clock.zone == dates.front().clock.zone; });
  if (!is_one_clock) spelling.grain = Grain::second;
  if (spelling.grain == Grain::day && are_monthly(days)) spelling.grain = Grain::month;
  for (std::size_t place = 0; const WrittenDate& date : dates) {
    double& time = days[place++] *= seconds_a_day;
    if (!is_one_clock) time += date.clock.seconds - (is_one_zone ? 0 : date.clock.zone);
  }
  return times;
}

struct NumberedWord {
  std::string_view before;
  double number = 0;
  std::string_view after;

  /// Week 3, week_3 and WEEK3 are alike, as are 1st and 2nd.
  [[nodiscard]] std::string form() const {
    static constexpr std::array<std::string_view, 4> ordinals{"st", "nd", "rd", "th"};
    const std::string end = folded(after);
    const bool is_ordinal =
        std::ranges::contains(ordinals, end.substr(0, 2)) && (end.size() == 2 || end[2] == ' ');
    std::string last = slug(end.substr(is_ordinal ? 2 : 0), ' ', end.size());
    if (last.ends_with('s')) last.pop_back();
    return slug(folded(before), ' ', before.size()) + '#' + last;
  }
};

std::optional<NumberedWord> numbered_word(std::string_view label) {
  if (const auto number = read_exact(label)) return NumberedWord{.number = *number};
  std::size_t start = label.find_first_of(figures);
  if (start == std::string_view::npos) return std::nullopt;
  const std::size_t end = label.find_last_of(figures) + 1;
  if (label.substr(0, start).ends_with(" -")) --start;
  const auto number = number_in(label.substr(start, end - start));
  if (!number || label.substr(start, end - start).contains(' ')) return std::nullopt;
  return NumberedWord{label.substr(0, start), *number, label.substr(end)};
}

/// The words before a date, as in status_2024-01, if they are not part of it.
std::size_t lead_of_date(const std::string& label) {
  if (written_date(label)) return 0;
  const std::size_t gap = label.find_first_of(" _.");
  for (const std::size_t lead : {gap == std::string::npos ? gap : gap + 1, label.find_first_of(figures)}) {
    if (lead != std::string::npos && lead <= label.find_first_of(figures) && written_date(label.substr(lead)))
      return lead;
  }
  return std::string::npos;
}

}  // namespace

double monday_of_week(int year, int week) {
  // The first week holds 4 January, and 1970 began on a Thursday.
  const double fourth = first_of_month(year, 1) + 3;
  return (7 * (std::floor((fourth + 3) / 7) + week - 1)) - 3;
}

std::string time_form(const std::string& label) {
  if (read_exact(label)) return "#";
  if (const std::size_t lead = lead_of_date(label); lead != std::string::npos)
    return folded(label.substr(0, lead)).append(date_form);
  const auto numbered = numbered_word(label);
  return numbered ? numbered->form() : "";
}

Times times_of_numbers(std::vector<double> numbers) {
  struct Packing {
    double scale;  // 2024.12 is 202412
    int parts;
    Grain grain;
  };
  static constexpr std::array packings{Packing{1, 10'000, Grain::day},  Packing{1, 100, Grain::month},
                                       Packing{1, 100, Grain::week},    Packing{1, 10, Grain::quarter},
                                       Packing{10, 10, Grain::quarter}, Packing{100, 100, Grain::month}};
  for (const auto& [scale, parts, grain] : packings) {
    const auto day_in = [&](double number) -> double {
      const double key = std::round(number * scale);
      if (std::abs(key - (number * scale)) > 1e-6 || key < 1900.0 * parts || key >= 2100.0 * parts)
        return NAN;
      const auto whole = static_cast<int>(key);
      return grain == Grain::day ? day_of_key(key) : start_of_part(whole / parts, whole % parts, grain);
    };
    if (!std::ranges::all_of(
            numbers, [&](double number) { return std::isnan(number) || !std::isnan(day_in(number)); }))
      continue;
    for (double& number : numbers) number = std::isnan(number) ? number : day_in(number) * seconds_a_day;
    return {std::move(numbers), {.grain = grain}};
  }
  return {std::move(numbers)};
}

std::expected<Times, Message> read_times(std::span<const std::string> labels, DateOrder order,
                                         bool are_in_order) {
  if (labels.empty()) return Times{};
  // The middle one, since a stray word sorts to an end.
  const std::string& typical = labels[labels.size() / 2];
  const std::string form = time_form(typical);
  if (form.empty()) return std::unexpected(unread_time(typical));
  if (form.ends_with(date_form) && !form.contains('#')) {
    const std::string lead = folded(typical.substr(0, lead_of_date(typical)));
    std::vector<std::string> dates;
    for (const std::string& label : labels)
      dates.push_back(folded(label).starts_with(lead) ? label.substr(lead.size()) : label);
    return read_dates(dates, order, are_in_order);
  }
  const NumberedWord model = numbered_word(typical).value_or(NumberedWord());
  std::vector<double> numbers;
  for (const std::string& label : labels) {
    const auto numbered = numbered_word(label);
    if (!numbered)
      return std::unexpected(time_form(label).empty() ? unread_time(label) : unlike_times(label, typical));
    if ((numbered->before != model.before || numbered->after != model.after) && numbered->form() != form)
      return std::unexpected(unlike_times(label, typical));
    numbers.push_back(numbered->number);
  }
  Times times = times_of_numbers(std::move(numbers));
  times.spelling.before = model.before;
  // The ending of 2nd would not suit other numbers.
  if (!form.ends_with('#')) times.spelling.after = model.after;
  return times;
}

}  // namespace forkwise

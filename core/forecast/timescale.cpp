#include "core/forecast/timescale.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/data/dates.hpp"
#include "core/text/numbers.hpp"

namespace forkwise {
namespace {

/// 1970 began on a Thursday.
constexpr double days_after_monday = 3;

/// Of the grains whose length is fixed.
double seconds_in(Grain grain) {
  switch (grain) {
    case Grain::minute: return 60;
    case Grain::hour: return 3600;
    case Grain::week: return 7 * seconds_a_day;
    default: return seconds_a_day;
  }
}

double months_in(Grain grain) { return grain == Grain::month ? 1 : grain == Grain::quarter ? 3 : 12; }

/// The largest power of ten, from 1 down to a millionth, of which every time is a whole number.
double last_place(std::span<const Sighting> sightings, double origin) {
  double scale = 1;
  for (const Sighting& each : sightings) {
    const auto is_whole = [&] {
      const double scaled = (each.time - origin) * scale;
      return std::abs(scaled - std::floor(scaled + 0.5)) <= 1e-6 + (1e-15 * std::abs(each.time) * scale);
    };
    while (scale < 1e6 && !is_whole()) scale *= 10;
  }
  return 1 / scale;
}

struct TimescaleTrial {
  Timescale timescale;
  std::size_t pairs = 0;  // of one unit's sightings in succession
  std::size_t moves = 0;  // those that are one step apart
  bool is_too_coarse = false;
};

TimescaleTrial try_timescale(Timescale timescale, std::span<const Sighting> sightings,
                             std::span<const std::size_t> ends) {
  constexpr double most_periods = 4e18;
  TimescaleTrial trial;
  std::int64_t stride = 0;
  double shortest = INFINITY;
  for (std::size_t at = 0; const std::size_t end : ends) {
    double before = NAN;
    for (const std::size_t start = at; at < end; ++at) {
      const double period = std::min(timescale.period_of(sightings[at].time) - timescale.first, most_periods);
      if (stride != 1) stride = std::gcd(stride, static_cast<std::int64_t>(period));
      const double apart = period - std::exchange(before, period);
      if (at == start || sightings[at].time == sightings[at - 1].time) continue;
      if (apart == 0) return {.timescale = std::move(timescale), .is_too_coarse = true};
      ++trial.pairs;
      if (apart < shortest) std::tie(shortest, trial.moves) = std::pair(apart, 0U);
      if (apart == shortest) ++trial.moves;
    }
  }
  timescale.stride = static_cast<double>(std::max<std::int64_t>(stride, 1));
  if (shortest != timescale.stride) trial.moves = 0;
  trial.timescale = std::move(timescale);
  return trial;
}

std::string clock_label(double seconds, bool has_seconds) {
  const auto whole = static_cast<int>(seconds);
  std::string text = fmt::format("{:02}:{:02}", whole / 3600, whole / 60 % 60);
  if (has_seconds) text += fmt::format(":{:02}", whole % 60);
  if (const double rest = seconds - whole; rest > 5e-4 && rest < 0.9995)
    text += fmt::format("{:.3f}", rest).substr(1);
  return text;
}

std::string date_label(const Timescale& timescale, double day) {
  const CalendarDay date = calendar_day(day);
  if (!timescale.spelling.has_year) {
    std::string month(month_names.at(date.month - 1).substr(0, 3));
    month.front() = static_cast<char>(month.front() - 'a' + 'A');
    return timescale.grain >= Grain::month ? month : fmt::format("{} {}", month, date.day);
  }
  if (timescale.grain == Grain::year) return std::to_string(date.year);
  if (timescale.grain == Grain::quarter) return fmt::format("{}-Q{}", date.year, (date.month + 2) / 3);
  if (timescale.grain == Grain::month) return fmt::format("{}-{:02}", date.year, date.month);
  if (timescale.grain == Grain::week && timescale.spelling.grain == Grain::week) {
    const int year = calendar_day(day + 3).year;
    return fmt::format("{}-W{:02}", year, static_cast<int>((day - monday_of_week(year, 1)) / 7) + 1);
  }
  return fmt::format("{}-{:02}-{:02}", date.year, date.month, date.day);
}

}  // namespace

double Timescale::period_of(double time) const {
  // A twelfth may have been written as 0.083.
  constexpr double slack = 0.01;
  if (grain <= Grain::second) return std::floor(((time - origin) / size) + slack);
  if (grain <= Grain::day) return std::floor(time / seconds_in(grain));
  const double day = std::floor(time / seconds_a_day);
  const double week = std::floor((day + days_after_monday) / 7);
  if (grain == Grain::week) return week;
  if (grain == Grain::weekday) return (5 * week) + std::min(4.0, day + days_after_monday - (7 * week));
  const CalendarDay date = calendar_day(day);
  return std::floor(((12.0 * date.year) + date.month - 1) / months_in(grain));
}

double Timescale::time_at(double step) const {
  const double period = first + (step * stride);
  if (grain <= Grain::second) return origin + (period * size);
  if (grain <= Grain::day) return period * seconds_in(grain);
  if (grain == Grain::week) return ((7 * period) - days_after_monday) * seconds_a_day;
  if (grain == Grain::weekday)
    return (period + (2 * std::floor(period / 5)) - days_after_monday) * seconds_a_day;
  constexpr double last_month = 12 * 32'000;
  const double month = std::min(period * months_in(grain), last_month);
  return day_of_key((std::floor(month / 12) * 10'000) + ((std::fmod(month, 12) + 1) * 100) + 1) *
         seconds_a_day;
}

std::string Timescale::label(double step) const {
  const double time = time_at(step);
  if (grain == Grain::number)
    return spelling.before + fmt::format("{:.15g}", 0 + (std::round(time * 1e6) / 1e6)) + spelling.after;
  const double day = std::floor(time / seconds_a_day);
  if (grain >= Grain::day) return date_label(*this, day);
  const bool has_seconds = step_length().grain == Grain::second || std::fmod(time, 60) != 0;
  const std::string clock = clock_label(time - (day * seconds_a_day), has_seconds);
  return spelling.has_date ? date_label(*this, day) + ' ' + clock : clock;
}

StepLength Timescale::step_length() const {
  if (grain == Grain::weekday) return {stride, grain};
  if (grain >= Grain::month) {
    const double months = stride * months_in(grain);
    const Grain longest = std::fmod(months, 12) == 0  ? Grain::year
                          : std::fmod(months, 3) == 0 ? Grain::quarter
                                                      : Grain::month;
    return {months / months_in(longest), longest};
  }
  const double length = round_to_digits(stride * (grain <= Grain::second ? size : seconds_in(grain)), 15);
  for (const Grain each : {Grain::week, Grain::day, Grain::hour, Grain::minute}) {
    if (grain != Grain::number && std::fmod(length, seconds_in(each)) == 0)
      return {length / seconds_in(each), each};
  }
  return {length, grain};
}

Timescale fit_timescale(std::span<const Sighting> sightings, std::span<const std::size_t> ends,
                        const TimeSpelling& spelling, std::optional<StepLength> wanted) {
  const double earliest = std::ranges::min(sightings, {}, &Sighting::time).time;
  const auto timescale_in = [&](Grain grain, double size) {
    Timescale timescale{.spelling = spelling, .grain = grain, .origin = earliest, .size = size};
    timescale.first = timescale.period_of(earliest);
    return timescale;
  };
  if (wanted) return timescale_in(wanted->grain, wanted->count);
  const double place = spelling.grain <= Grain::second ? last_place(sightings, earliest) : 1;
  TimescaleTrial best = try_timescale(timescale_in(spelling.grain, place), sightings, ends);
  for (const Grain grain :
       {Grain::minute, Grain::hour, Grain::day, Grain::week, Grain::month, Grain::quarter, Grain::year}) {
    // Dates that are written as whole periods are no looser than they look.
    if (spelling.grain == Grain::number || spelling.grain > Grain::day || 2 * best.moves >= best.pairs) break;
    if (grain <= spelling.grain) continue;
    TimescaleTrial trial = try_timescale(timescale_in(grain, 1), sightings, ends);
    if (!trial.is_too_coarse && trial.moves > best.moves) best = std::move(trial);
  }
  return best.timescale;
}

}  // namespace forkwise

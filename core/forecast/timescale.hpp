// Even steps through the times of some records.
#pragma once

#include <array>

#include "core/data/times.hpp"
#include "core/model/ref.hpp"

namespace forkwise {

/// By Grain.
inline constexpr std::array<std::string_view, 10> grain_names{
    "number", "second", "minute", "hour", "day", "weekday", "week", "month", "quarter", "year"};

/// A unit's state at one time.
struct Sighting {
  double time = 0;     // in a Panel, the number of its step
  Index state = none;  // if it is missing, or another sighting stands for this step
  Index row = 0;

  [[nodiscard]] Index step() const { return static_cast<Index>(time); }
};

struct StepLength {
  double count = 1;
  Grain grain = Grain::number;
};

/// Time is cut into periods, and a step is some of those.
struct Timescale {
  TimeSpelling spelling;
  Grain grain = Grain::number;
  double origin = 0;  // where the first period starts, if they are numbers or seconds
  double size = 1;    // of a period, likewise
  double first = 0;   // the period of step 0
  double stride = 1;  // periods to a step

  [[nodiscard]] double period_of(double time) const;
  [[nodiscard]] double step_of(double time) const { return (period_of(time) - first) / stride; }
  /// When a step starts.
  [[nodiscard]] double time_at(double step) const;
  [[nodiscard]] std::string label(double step) const;
  [[nodiscard]] StepLength step_length() const;
};

/// The sightings are in order of time within each unit, and `ends` parts the units. Without a `wanted` step,
/// takes the shortest at which units are mostly seen in succession, and never twice.
[[nodiscard]] Timescale fit_timescale(std::span<const Sighting> sightings, std::span<const std::size_t> ends,
                                      const TimeSpelling& spelling, std::optional<StepLength> wanted);

}  // namespace forkwise

// Lines, steps, bars and dots on one pair of axes.
#pragma once

#include <limits>
#include <string>
#include <vector>

#include "core/scene/plot.hpp"

namespace forkwise {

struct Series {
  enum class Look : std::uint8_t {
    line,   // broken where a value is withheld, or off the chart
    steps,  // each value holds from its x on
    bars,   // from each x to the next, so there is one more x than there are values
    band,   // from `lows` up to the values
    cloud,
    dot,  // one, named beside it
  };

  std::string name;  // without one, it has no key and no reading
  std::vector<double> xs;
  std::vector<double> ys;
  Ink ink = Ink::series_1;
  Look look = Look::line;
  float width = 2;
  bool is_dashed = false;
  std::vector<double> lows;
};

struct XyChart {
  struct Mark {
    double at = 0;
    std::string label;
    Ink ink = Ink::accent;
  };

  Axis across;
  Axis up;
  std::vector<Series> series;
  std::vector<Mark> marks;  // the most important first
  float height = 190;

  /// Sets an axis to round ends that take in every series, and `also` if that is not withheld.
  void fit(Axis XyChart::* axis, double also = std::numeric_limits<double>::quiet_NaN());
};

[[nodiscard]] Scene xy_chart(const XyChart& chart, const Words& words, float width, const Measure& measure);

}  // namespace forkwise

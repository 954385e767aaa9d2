// The tornado, and the map of the best option.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <span>

#include "core/analysis/two_way.hpp"
#include "core/scene/plot.hpp"

namespace forkwise {

struct TornadoBar {
  std::string name;
  std::string range;
  // The least and greatest values with the input below where it is now, and above.
  std::pair<double, double> when_lower;
  std::pair<double, double> when_higher;
  std::vector<double> changes;  // the values at which a choice changes
  std::vector<std::string> reading;
};

[[nodiscard]] Scene tornado_chart(std::span<const TornadoBar> bars, Axis values, double now,
                                  const Words& words, float width, const Measure& measure);

/// `names` are those of the options that the map holds, and `values` says what its values are.
[[nodiscard]] Scene option_map(const std::shared_ptr<const OptionMap>& map,
                               const std::map<Index, std::string>& names,
                               const std::array<Axis, 3>& across_up_values, const Words& words, float width,
                               const Measure& measure);

}  // namespace forkwise

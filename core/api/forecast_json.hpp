#pragma once

#include "core/forecast/forecast.hpp"
#include "core/forecast/sequences.hpp"
#include "core/text/words.hpp"

namespace forkwise {

[[nodiscard]] std::string to_json(const StateForecast& forecast, const Panel& panel, const Records& records);
[[nodiscard]] std::string to_json(const HiddenFit& fit, std::span<const std::string> states,
                                  std::span<const std::string> symbols, const Panel& panel,
                                  const Records& records);

}  // namespace forkwise

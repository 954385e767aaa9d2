// Forecasts of how many units are in each state: tried on the last times, and then carried past them.
#pragma once

#include <utility>

#include "core/forecast/projection.hpp"
#include "core/math/compare.hpp"

namespace forkwise {

enum class ChainMethod : std::uint8_t { fixed, adaptive };
inline constexpr std::array<std::string_view, 3> chain_method_names{"fixed", "adaptive", "auto"};

struct ForecastOptions {
  double train = 0.8;                 // the share of the times that the trial learns from
  Index ahead = 10;                   // steps past the last time
  std::optional<ChainMethod> method;  // for the model; otherwise whichever did better
};

struct MethodForecast {
  ChainFit fit;
  Projection projection;
  double error = withheld;     // the mean absolute error of the counts
  double coverage = withheld;  // the share of the counts that fell within their intervals
};

/// What becomes of the units that are seen at one step, the origin, from the moves up to it. The tables are
/// by time, and then by state.
struct Outlook {
  Index origin = 0;
  Matrix<double> past;       // those units at the latest steps, ending with the origin
  std::vector<Index> ahead;  // steps from the origin. A trial has only those at which any of them is seen
  /// The units that are seen at each of those, by their state at the origin. It is the forecast of no change.
  Matrix<double> unchanged;
  Matrix<double> actual;  // by their state then. Only a trial has it
  double unchanged_error = withheld;
  std::array<MethodForecast, 2> methods;

  [[nodiscard]] std::span<const double> counts() const { return past[past.rows() - 1]; }
  [[nodiscard]] const MethodForecast& operator[](ChainMethod method) const {
    return methods.at(std::to_underlying(method));
  }
};

struct StateForecast {
  std::size_t moves = 0;
  std::size_t gaps = 0;
  Outlook trial;
  Outlook future;
  ChainMethod method = ChainMethod::fixed;
  std::vector<Message> remarks;

  [[nodiscard]] bool is_tried() const { return !trial.ahead.empty(); }
  [[nodiscard]] ChainMethod better() const;
  [[nodiscard]] bool beats_no_change() const;
};

[[nodiscard]] std::expected<StateForecast, Message> forecast_states(const Panel& panel,
                                                                    const ForecastOptions& options,
                                                                    Progress progress = {});

}  // namespace forkwise

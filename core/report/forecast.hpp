// What records over time foretell, and the hidden Markov model that they suggest.
#pragma once

#include "core/forecast/forecast.hpp"
#include "core/markov/baum_welch.hpp"
#include "core/markov/markov.hpp"
#include "core/report/writer.hpp"

namespace forkwise {

void write_forecast(ReportWriter& out, const StateForecast& forecast, const Panel& panel,
                    const Records& records);
void write_hidden_fit(ReportWriter& out, const HiddenFit& fit, const Markov& markov, const Panel& panel,
                      const Records& records);

/// For a workbook's description.
[[nodiscard]] std::string forecast_summary(const Words& words, const StateForecast& forecast,
                                           const Panel& panel);

// What the two reports share.

/// Which columns were read, and what they held.
void write_panel_reading(ReportWriter& out, const Panel& panel, const Records& records);
void write_chances(ReportWriter& out, Msg corner, std::span<const std::string> rows,
                   std::span<const std::string> columns, const Matrix<double>& chances);

}  // namespace forkwise

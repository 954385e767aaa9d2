// What Simulate shows.
#pragma once

#include "core/report/writer.hpp"
#include "core/simulation/summary.hpp"

namespace forkwise {

/// `shown` is the output whose histogram is drawn; `none` for the best.
void write_simulation(ReportWriter& out, const Workbook& workbook, const Summary& summary,
                      Index shown = none);

/// The distribution's shape, with its mean and percentiles.
void write_distribution(ReportWriter& out, const Distribution& distribution, double value);

}  // namespace forkwise

#pragma once

#include "core/api/reply.hpp"
#include "core/simulation/summary.hpp"

namespace forkwise {

/// What `simulate --json` prints, as docs/command-line.md describes it.
[[nodiscard]] std::string to_json(const Workbook& workbook, const Summary& summary);

[[nodiscard]] std::string report_on(const Workbook& workbook, const Summary& summary, Format format);

}  // namespace forkwise

// A report set on a page of a given width, for the screen and for SVG.
#pragma once

#include "core/report/report.hpp"

namespace forkwise {

struct Page {
  Scene scene;
  std::vector<Box> blocks;  // where each of the report's blocks went
};

/// A table that is too wide wraps its text, and then goes on below with its first column repeated.
[[nodiscard]] Page lay_out(const Report& report, float width, const Measure& measure);

}  // namespace forkwise

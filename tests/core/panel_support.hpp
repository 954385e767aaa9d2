#pragma once

#include "core/forecast/panel.hpp"
#include "core/text/unicode.hpp"
#include "tests/core/records_support.hpp"

namespace forkwise {

/// With the columns guessed.
[[nodiscard]] inline Panel panel_in(std::string_view text, PanelReading reading = {}) {
  const Records records = records_in(text);
  reading.columns = guess_panel_columns(records);
  return must(read_panel(records, reading));
}

}  // namespace forkwise

// Records of units' states over time, in order and in even steps.
#pragma once

#include "core/forecast/panel_columns.hpp"
#include "core/forecast/timescale.hpp"
#include "core/math/progress.hpp"

namespace forkwise {

struct PanelReading {
  PanelColumns columns;
  DateOrder dates = DateOrder::unknown;
  /// If it is given, a unit's last state within a step counts.
  std::optional<StepLength> step;
  bool keeps_na = false;  // as a state, and not a gap
};

struct Panel {
  PanelColumns columns;
  std::vector<std::string> states;
  Timescale timescale;
  /// By unit, and then by step. Each unit has at most one state for a step.
  std::vector<Sighting> sightings;
  std::vector<std::size_t> ends;  // of each unit's sightings
  Index first = 0;                // the first step at which a state is known
  Index last = 0;
  std::vector<Message> notes;

  [[nodiscard]] std::size_t units() const { return ends.size(); }
  [[nodiscard]] std::span<const Sighting> of_unit(std::size_t unit) const {
    const std::size_t start = unit == 0 ? 0 : ends[unit - 1];
    return std::span(sightings).subspan(start, ends[unit] - start);
  }
  /// As the records have it; or else the number of its row, or 1 for the only one.
  [[nodiscard]] std::string unit_name(const Records& records, std::size_t unit) const;
};

/// Refuses a unit that is in two states at one time.
[[nodiscard]] std::expected<Panel, Message> read_panel(const Records& records, const PanelReading& reading,
                                                       Progress progress = {});

}  // namespace forkwise

// Which columns of some records say who was in what state, and when.
#pragma once

#include <optional>
#include <span>

#include "core/data/records.hpp"

namespace forkwise {

struct PanelColumns {
  Index unit = none;  // without one, there is one unit; or one for each row, if the table is wide
  Index time = none;  // without one, each unit's rows are in order
  Index state = none;
  std::vector<Index> times;  // of a wide table, which has a column for each time
  bool is_evident = false;   // whether the records can hardly be meant as anything else
  Index year = none;         // if `time` is only a month, a quarter or a week within it

  [[nodiscard]] bool is_wide() const { return !times.empty(); }
  [[nodiscard]] bool uses(Index column) const;
};

/// What the user has said. A column may be said to be `none`.
struct PanelHints {
  std::optional<bool> is_wide;
  std::optional<Index> unit;
  std::optional<Index> time;
  std::optional<Index> state;
  bool wants_symbols = false;            // of hidden states, which another column may name
  std::span<const std::string> symbols;  // those of a model
};

/// From names and contents. It has neither `state` nor `times` if no column could hold states.
[[nodiscard]] PanelColumns guess_panel_columns(const Records& records, const PanelHints& hints = {});

}  // namespace forkwise

// A risk register, its scales and its tiers, as grids.
#pragma once

#include <bitset>

#include "ui/editors/grid.hpp"

namespace forkwise::ui {

/// How the register is looked at. None of this is saved.
struct RegisterOptions {
  std::bitset<rating_count> ratings;  // shown even while they are blank
  bool groups = false;
  std::string filter;          // text that a row must hold
  Index filter_column = none;  // or else be, in this column

  // The rows that pass the filter. As in a spreadsheet, editing a row does not take it away.
  std::shared_ptr<const std::vector<Index>> rows;
  std::pair<std::string, Index> filtered_for;
  Shared<Register> seen;
};

[[nodiscard]] GridModel cause_grid(Session& session, RegisterOptions& options);
[[nodiscard]] GridModel scale_grid(Session& session, ScaleKind kind);
[[nodiscard]] GridModel tier_grid(Session& session);

}  // namespace forkwise::ui

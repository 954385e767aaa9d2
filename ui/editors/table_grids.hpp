// A payoff table and its experiments, as grids.
#pragma once

#include "ui/editors/grid.hpp"

namespace forkwise::ui {

enum class TableFace : std::uint8_t { payoffs, effects, regret };

[[nodiscard]] GridModel payoff_grid(Session& session, TableFace face);
[[nodiscard]] GridModel likelihood_grid(Session& session, Index experiment);

}  // namespace forkwise::ui

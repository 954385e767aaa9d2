// A payoff table and its experiments, as grids.
#pragma once

#include "ui/editors/grid.hpp"

namespace forkwise::ui {

[[nodiscard]] GridModel payoff_grid(Session& session, bool shows_regret);
[[nodiscard]] GridModel likelihood_grid(Session& session, Index experiment);

}  // namespace forkwise::ui

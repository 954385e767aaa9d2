#pragma once

#include "ui/editors/grid.hpp"

namespace forkwise::ui {

/// The priors and the losses, with each action's risk for the case.
[[nodiscard]] GridModel loss_grid(Session& session);

/// The case's value of each attribute.
[[nodiscard]] GridModel case_grid(Session& session);

}  // namespace forkwise::ui

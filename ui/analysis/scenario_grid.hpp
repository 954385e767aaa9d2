// The saved scenarios, a column each.
#pragma once

#include "ui/editors/grid.hpp"

namespace forkwise::ui {

void draw_scenarios(Session& session, GridState& state, Box& rest);

}  // namespace forkwise::ui

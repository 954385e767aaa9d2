#pragma once

#include "ui/session.hpp"

namespace forkwise::ui {

/// `commands` are the workbench's own. `session` is null while the gallery shows.
void draw_top_bar(Ui& ui, Session* session, const Commands& commands, Box bar);

}  // namespace forkwise::ui

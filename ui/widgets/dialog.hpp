#pragma once

#include "ui/widgets/buttons.hpp"

namespace forkwise::ui {

/// A card in the middle of the screen that holds the pointer and the focus. `content` lays itself out by
/// cutting from its box, and scrolls between the title and the buttons. Escape does what the first button
/// does, unless `escape` is given.
void dialog(Ui& ui, Msg title, float width, float content_height, const Commands& buttons,
            const std::function<void(Box&)>& content, const std::function<void()>& escape = {});

}  // namespace forkwise::ui

// The workbench's own dialogs.
#pragma once

#include "ui/session.hpp"

namespace forkwise::ui {

[[nodiscard]] Dialog message_dialog(Ui& ui, Msg title, std::string text);

/// The safe way out comes first, and `action` last.
[[nodiscard]] Dialog question_dialog(Ui& ui, Msg title, Msg text, Command other, Command action);

/// The title, the description, the unit and the number format.
[[nodiscard]] Dialog settings_dialog(Session& session);

/// Asks what each column of a sheet holds.
[[nodiscard]] Dialog register_dialog(Ui& ui, Sheetful sheet, std::function<void(Register)> imported);

}  // namespace forkwise::ui

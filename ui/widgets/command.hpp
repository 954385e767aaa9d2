// Each thing that the user can ask for is declared once, for its button, menu, key and the palette.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/text/words.hpp"
#include "ui/assets.hpp"
#include "ui/widgets/input.hpp"

namespace forkwise::ui {

struct Command {
  Msg id{};  // also its label
  Icon icon = Icon::none;
  Key key;
  std::function<void()> run;  // after the frame, when text that was being typed has been applied
  bool enabled = true;
  std::optional<bool> checked;
  bool starts_group = false;  // in a menu
  bool key_is_live = true;    // false while its key belongs to something else
  std::string label;          // where the catalog cannot know it

  [[nodiscard]] std::string text(const Words& words) const { return label.empty() ? words(id) : label; }
};

using Commands = std::vector<Command>;

/// Adds commands as a group of their own.
void append(Commands& list, Commands more);

/// One that is known to be in the list.
[[nodiscard]] const Command& command_in(const Commands& list, Msg id);

/// "Ctrl+Shift+Z", or nothing.
[[nodiscard]] std::string key_text(Key key);

}  // namespace forkwise::ui

#include "ui/widgets/command.hpp"

#include <algorithm>
#include <array>

namespace forkwise::ui {

void append(Commands& list, Commands more) {
  if (!more.empty()) more.front().starts_group = true;
  for (Command& command : more) list.push_back(std::move(command));
}

const Command& command_in(const Commands& list, Msg id) { return *std::ranges::find(list, id, &Command::id); }

std::string key_text(Key key) {
  if (key.code == ImGuiKey_None) return "";
  std::string name = ImGui::GetKeyName(key.code);
  if (key.code >= ImGuiKey_LeftArrow && key.code <= ImGuiKey_DownArrow)
    name = std::array{"←", "→", "↑", "↓"}.at(key.code - ImGuiKey_LeftArrow);
  const char* command = ImGui::GetIO().ConfigMacOSXBehaviors ? "Cmd+" : "Ctrl+";
  return std::string(key.ctrl ? command : "") + (key.alt ? "Alt+" : "") + (key.shift ? "Shift+" : "") + name;
}

}  // namespace forkwise::ui

#include "ui/widgets/dialog.hpp"

namespace forkwise::ui {
namespace {

constexpr float title_height = 56;
constexpr float footer_height = 64;
constexpr float dialog_margin = 22;

Box in_the_middle(float width, float height) {
  const Box room = Ui::screen().inset(8, 12);
  width = std::min(width, room.width);
  height = std::min(height, room.height);
  return {std::round(room.center().x - (width / 2)), std::round(room.y + ((room.height - height) * 0.35F)),
          width, height};
}

}  // namespace

void dialog(Ui& ui, Msg title, float width, float content_height, const Commands& buttons,
            const std::function<void(Box&)>& content, const std::function<void()>& escape) {
  Box box = in_the_middle(width, title_height + content_height + footer_height + 10);
  const Layer layer("dialog", Ui::screen());
  const Group group(ui, {.id = id_of(title), .role = Role::dialog, .name = ui.words(title), .box = box});
  const std::size_t first_control = ui.controls().size();
  ui.trap_focus();
  ImGui::GetWindowDrawList()->AddRectFilled({0, 0}, ImGui::GetIO().DisplaySize,
                                            IM_COL32(0, 0, 0, ui.canvas.theme == Theme::dark ? 160 : 90));
  ui.canvas.card(box, 12, true);
  heading(ui, cut_top(box, title_height).inset(dialog_margin, 0), ui.words(title), fonts::headline);
  Box row = cut_bottom(box, footer_height).inset(dialog_margin, 0);
  {
    ScrollArea area(ui, id_of(title), box, dialog_margin, 4);
    content(area.rest);
  }
  const auto look_of = [&](const Command& command) {
    return &command == &buttons.back() ? Look::primary : Look::outlined;
  };
  float used = -8;
  for (const Command& command : buttons) used += button_width(ui, command, look_of(command)) + 8;
  cut_left(row, row.width - used);
  for (const Command& command : buttons) button_from_left(ui, command, row, look_of(command));
  if (ui.input.take(ImGuiKey_Escape)) ui.later(escape ? escape : buttons.front().run);
  if (!ui.menu.is_open() &&
      !std::ranges::contains(ui.controls().subspan(first_control), ui.focus, &Control::id)) {
    ui.focus = id_of(buttons.back().enabled ? buttons.back().id : buttons.front().id);
  }
}

}  // namespace forkwise::ui

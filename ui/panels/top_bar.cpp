#include "ui/panels/top_bar.hpp"

#include "ui/editors/field.hpp"
#include "ui/exports.hpp"
#include "ui/panels/workspace.hpp"
#include "ui/widgets/buttons.hpp"

namespace forkwise::ui {
namespace {

void draw_logo(Ui& ui, const Command& home, Box& bar, bool with_name) {
  constexpr Font font{16, true};
  Box box = cut_left(bar, with_name ? ui.canvas.width_of("Forkwise", font) + 42 : 34).inset(0, 7);
  const Response response = ui.control({.id = id_of(home.id), .name = home.text(ui.words), .box = box});
  if (response.hovered) {
    ui.canvas.fill(box, Ink::hover, 6);
    ui.tooltip(box, home.text(ui.words));
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  }
  if (response.clicked) ui.later(home.run);
  ui.canvas.icon(Icon::git_fork, cut_left(box, 32).center(), Ink::accent, 18);
  if (with_name) ui.canvas.label(box, "Forkwise", font, Ink::accent);
}

}  // namespace

void draw_top_bar(Ui& ui, Session* session, const Commands& commands, Box bar) {
  const Group banner(ui, {.id = id_of(Msg::title), .role = Role::banner, .box = bar});
  ui.canvas.fill({bar.x, bar.bottom() - 1, bar.width, 1}, Ink::border);
  const float screen = bar.width;
  const bool is_narrow = screen < narrow_screen;
  bar = bar.inset(is_narrow ? 4 : 8, 0);
  draw_logo(ui, command_in(commands, Msg::gallery), bar, !is_narrow || session == nullptr);

  std::vector<std::pair<Command, Look>> buttons;
  const auto add = [&](Msg id, Look look) { buttons.emplace_back(command_in(commands, id), look); };
  const bool exports = session != nullptr && session->result();
  if (session != nullptr) {
    add(Msg::undo, Look::icon);
    add(Msg::redo, Look::icon);
    add(Msg::commands, screen < 1100 ? Look::icon : Look::quiet);
  } else if (command_in(commands, Msg::back_to_workbook).enabled && !is_narrow) {
    add(Msg::back_to_workbook, Look::quiet);
  }
  if (!is_narrow || session == nullptr) add(Msg::open, Look::quiet);
  if (!is_narrow && exports) buttons.emplace_back(Command{Msg::export_menu, Icon::download}, Look::quiet);
  if (!is_narrow && session != nullptr) add(Msg::save, Look::primary);
  float width = button_height;
  for (const auto& [command, look] : buttons)
    width += button_width(ui, command, look) + (look == Look::primary ? 12.0F : 2.0F);
  Box row = cut_right(bar, width);

  if (session != nullptr) {
    if (!is_narrow) cut_left(bar, (screen < 1200 ? 208 : 232) - 7 - bar.x);
    const std::string& title = session->book().title;
    const float wanted = std::max(ui.canvas.width_of(title, fonts::strong) + 18, 170.0F);
    field(*session,
          {.at = {Field::title},
           .label = ui.words(Msg::title),
           .text = title,
           .placeholder = ui.words(Msg::untitled),
           .font = fonts::strong},
          cut_left(bar, std::min(bar.width - 4, wanted)).inset(0, 9));
  }
  for (const auto& [command, look] : buttons) {
    if (look == Look::primary) cut_left(row, 4);
    if (command.id != Msg::export_menu) {
      button_from_left(ui, command, row, look);
      continue;
    }
    menu_button(ui, command, cut_left(row, button_width(ui, command, look) + 2), look,
                [&] { return export_commands(*session); });
  }
  menu_button(ui, {Msg::more, Icon::ellipsis}, row, Look::icon, [&] {
    Commands items = commands;
    std::erase_if(items, [&](const Command& item) {
      return !item.enabled ||
             std::ranges::any_of(buttons, [&](const auto& shown) { return shown.first.id == item.id; });
    });
    if (is_narrow && exports) append(items, export_commands(*session));
    return items;
  });
}

}  // namespace forkwise::ui

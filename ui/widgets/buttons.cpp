#include "ui/widgets/buttons.hpp"

#include <cmath>

namespace forkwise::ui {
namespace {

constexpr float icon_room = 22;

Box centered(const Box& strip) { return strip.inset(0, std::max(0.0F, (strip.height - button_height) / 2)); }

Font font_of(const Command& command, Look look) {
  return look == Look::primary || command.checked.value_or(false) ? fonts::strong : fonts::body;
}

}  // namespace

float button_width(const Ui& ui, const Command& command, Look look) {
  if (look == Look::icon) return button_height;
  const Font widest = command.checked ? fonts::strong : font_of(command, look);
  return std::ceil(ui.canvas.width_of(command.text(ui.words), widest)) +
         (command.icon != Icon::none ? icon_room : 0) + (look == Look::dropdown ? icon_room : 0) +
         (look == Look::quiet ? 20 : 26);
}

bool button(Ui& ui, const Command& command, const Box& box, Look look) {
  const std::string text = command.text(ui.words);
  const Response response = ui.control({.id = id_of(command.id),
                                        .name = text,
                                        .box = box,
                                        .description = look == Look::dropdown ? ui.words(command.id) : "",
                                        .on = command.checked,
                                        .disabled = !command.enabled});
  const bool on = command.checked.value_or(false);
  Ink ink = on ? Ink::accent : Ink::text;
  if (look == Look::primary) {
    ui.canvas.fill(box, command.enabled ? Ink::accent : Ink::bar, 6, response.hovered ? 0.88F : 1);
    ink = Ink::on_accent;
  } else {
    if (on || response.hovered) ui.canvas.fill(box, on ? Ink::accent_soft : Ink::hover, 6);
    if (look == Look::outlined || look == Look::dropdown) ui.canvas.outline(box, Ink::border, 6);
    if (!command.enabled) ink = Ink::bar;
  }
  const Ink icon_ink = ink == Ink::text ? Ink::muted : ink;
  if (look == Look::icon) {
    ui.canvas.icon(command.icon, box.center(), icon_ink);
  } else {
    Box rest = box.inset(look == Look::quiet ? 9 : 12, 0);
    if (command.icon != Icon::none)
      ui.canvas.icon(command.icon, cut_left(rest, icon_room).moved({-3, 0}).center(), icon_ink);
    if (look == Look::dropdown)
      ui.canvas.icon(Icon::chevron_down, cut_right(rest, icon_room).moved({5, 0}).center(), icon_ink);
    ui.canvas.label(rest, text, font_of(command, look), ink,
                    command.icon == Icon::none && look != Look::dropdown ? Align::center : Align::left);
  }
  if (response.hovered) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    const std::string keys = key_text(command.key);
    if (look == Look::icon || !keys.empty()) ui.tooltip(box, keys.empty() ? text : text + " (" + keys + ")");
  }
  if (response.clicked && command.run) ui.later(command.run);
  return response.clicked;
}

bool button_from_left(Ui& ui, const Command& command, Box& row, Look look) {
  const Box box = centered(cut_left(row, button_width(ui, command, look)));
  cut_left(row, look == Look::quiet || look == Look::icon ? 2 : 8);
  return button(ui, command, box, look);
}

bool button_from_right(Ui& ui, const Command& command, Box& row, Look look) {
  const Box box = centered(cut_right(row, button_width(ui, command, look)));
  cut_right(row, look == Look::quiet || look == Look::icon ? 2 : 8);
  return button(ui, command, box, look);
}

void menu_button(Ui& ui, const Command& face, const Box& box, Look look,
                 const std::function<Commands()>& items) {
  if (button(ui, face, centered(box), look)) ui.menu.open(items(), centered(box));
}

void dropdown(Ui& ui, Msg name, const Box& box, std::span<const std::string> labels, std::size_t chosen,
              const std::function<void(std::size_t)>& choose) {
  menu_button(ui, {.id = name, .label = labels[chosen]}, box, Look::dropdown, [&] {
    Commands items;
    for (std::size_t i = 0; i < labels.size(); ++i)
      items.push_back({.run = [choose, i] { choose(i); }, .checked = i == chosen, .label = labels[i]});
    return items;
  });
}

void dropdown_from_left(Ui& ui, Msg name, Box& row, std::span<const std::string> labels, std::size_t chosen,
                        const std::function<void(std::size_t)>& choose) {
  const float width = button_width(ui, {.label = labels[chosen]}, Look::dropdown);
  dropdown(ui, name, cut_left(row, std::min(row.width, width)), labels, chosen, choose);
  cut_left(row, 8);
}

void label_from_left(Ui& ui, Msg text, Box& row) {
  const std::string label = ui.words(text);
  ui.canvas.label(cut_left(row, ui.canvas.width_of(label, fonts::label) + 8), label, fonts::label,
                  Ink::muted);
}

void button_rows(Ui& ui, std::span<const Command> commands, Box& rest, Look look) {
  Box row = cut_top(rest, button_height + 6);
  for (const Command& command : commands) {
    if (button_width(ui, command, look) > row.width && row.width < rest.width)
      row = cut_top(rest, button_height + 6);
    button_from_left(ui, command, row, look);
  }
}

std::size_t tabs(Ui& ui, Msg name, std::span<const Msg> labels, std::size_t chosen, Box row, bool stretched) {
  const Group list(ui, {.id = id_of(name), .role = Role::tablist, .name = ui.words(name), .box = row});
  const float share = row.width / static_cast<float>(labels.size());
  std::size_t next = chosen;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const std::string text = ui.words(labels[i]);
    const Box box = cut_left(row, stretched ? share : ui.canvas.width_of(text, fonts::strong) + 4);
    if (!stretched) cut_left(row, 14);
    const Response response = ui.control(
        {.id = id_of(labels[i]), .role = Role::tab, .name = text, .box = box.inset(0, 4), .on = i == chosen});
    if (response.clicked) next = i;
    if (response.focused && ui.input.take(ImGuiKey_RightArrow))
      ui.focus = id_of(labels[next = (i + 1) % labels.size()]);
    if (response.focused && ui.input.take(ImGuiKey_LeftArrow))
      ui.focus = id_of(labels[next = (i + labels.size() - 1) % labels.size()]);
    if (response.hovered) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    const Ink idle = response.hovered ? Ink::text : Ink::muted;
    ui.canvas.label(box, text, i == chosen ? fonts::strong : fonts::body, i == chosen ? Ink::accent : idle,
                    Align::center);
    if (i == chosen) ui.canvas.fill({box.x, stretched ? box.y : box.bottom() - 2, box.width, 2}, Ink::accent);
  }
  return next;
}

void heading(Ui& ui, const Box& box, const std::string& text, Font font, Ink ink) {
  ui.describe({.role = Role::heading, .name = text, .box = box, .level = 2});
  ui.canvas.label(box, text, font, ink);
}

void note(Ui& ui, Box& rest, const std::string& text, Font font, Ink ink) {
  const Box box = cut_top(rest, ui.canvas.paragraph(rest, text, font, ink));
  ui.describe({.role = Role::paragraph, .name = text, .box = box});
}

void progress_bar(const Ui& ui, const Box& track, double fraction) {
  ui.canvas.fill(track, Ink::border, track.height / 2);
  if (fraction > 0)
    ui.canvas.fill({track.x, track.y, track.width * static_cast<float>(fraction), track.height}, Ink::accent,
                   track.height / 2);
}

bool search_box(Ui& ui, Msg label, std::string& text, const Box& box, bool grabs_focus) {
  const ImGuiID id = id_of(label);
  const Response response = ui.control({.id = id,
                                        .role = Role::textbox,
                                        .name = ui.words(label),
                                        .box = box,
                                        .value = text,
                                        .takes_typing = true});
  const bool by_key =
      response.focused && !ui.entry.is_open() && (!ui.input.typed.empty() || ui.input.take(ImGuiKey_Enter));
  if ((response.clicked || grabs_focus || by_key) && !ui.entry.is_open(id)) {
    ui.focus = id;
    ui.entry.begin({.owner = id,
                    .label = ui.words(label),
                    .text = text,
                    .typed = std::exchange(ui.input.typed, {}),
                    .commit = [](const std::string&) {}});
  }
  if (!ui.entry.is_open(id)) {
    Box rest = box;
    ui.canvas.card(box, 6, false);
    ui.canvas.icon(Icon::search, cut_left(rest, 30).center(), Ink::muted, 14);
    ui.canvas.label(rest, text.empty() ? ui.words(label) : text, fonts::body,
                    text.empty() ? Ink::muted : Ink::text);
    return false;
  }
  ui.entry.show(ui, box, fonts::body);
  text = ui.entry.text();
  if (ui.input.take(ImGuiKey_Escape)) {
    ui.entry.cancel();
    text.clear();
  }
  return ui.input.take(ImGuiKey_Enter);
}

}  // namespace forkwise::ui

#include "ui/widgets/menu.hpp"

#include <ranges>

#include "core/text/unicode.hpp"
#include "ui/widgets/ui.hpp"

namespace forkwise::ui {
namespace {

constexpr float divider = 9;
constexpr float search_height = 48;

float row_height() { return Ui::is_touch() ? 40 : 30; }

}  // namespace

void Menu::open(Commands items, const Box& anchor) {
  *this = {};
  items_ = std::move(items);
  anchor_ = anchor;
  is_fresh_ = true;
}

void Menu::open_palette(Commands items) {
  std::erase_if(items, [](const Command& item) { return !item.enabled || item.id == Msg::commands; });
  for (Command& item : items) item.starts_group = false;
  open(std::move(items), {});
  is_palette_ = true;
}

void Menu::close(Ui& ui) {
  if (is_palette_) ui.entry.cancel();
  ui.focus = focus_before_;
  *this = {};
}

/// Those that hold every word of the query, with the ones that start with it first.
std::vector<const Command*> Menu::matching(const Ui& ui) const {
  const std::string query = folded(trimmed(query_));
  std::vector<const Command*> shown;
  std::ptrdiff_t leading = 0;
  for (const Command& item : items_) {
    const std::string text = folded(item.text(ui.words));
    const auto is_in_text = [&](const auto& word) { return text.contains(std::string_view(word)); };
    if (!std::ranges::all_of(std::views::split(query, ' '), is_in_text)) continue;
    shown.insert(text.starts_with(query) ? shown.begin() + leading++ : shown.end(), &item);
  }
  return shown;
}

Box Menu::place(const Ui& ui, const std::vector<const Command*>& shown) const {
  float width = 170;
  float height = 8;
  for (const Command* item : shown) {
    width = std::max(width, ui.canvas.width_of(item->text(ui.words), fonts::body) +
                                ui.canvas.width_of(key_text(item->key), fonts::small) + 80);
    height += row_height() + (item->starts_group && item != shown.front() ? divider : 0);
  }
  if (!is_palette_) return Ui::beside(anchor_, std::ceil(width), height);
  const Box screen = Ui::screen();
  width = std::min(520.0F, screen.width - 16);
  return Ui::beside(
      {(screen.width - width) / 2, std::min(84.0F, screen.height / 12), 0, 0}, width,
      search_height + std::clamp(height, row_height() + 8, std::clamp(screen.height * 0.6F, 100.0F, 368.0F)));
}

void Menu::draw_item(Ui& ui, const Command& item, std::size_t index, const Box& box) {
  const Role in_menu = item.checked ? Role::menuitemcheckbox : Role::menuitem;
  const Response response =
      ui.pointer_control({.id = id_of(index),
                          .role = is_palette_ ? Role::option : in_menu,
                          .name = item.text(ui.words),
                          .box = box,
                          .on = is_palette_ ? std::optional(index == highlighted_) : item.checked,
                          .disabled = !item.enabled});
  if (response.hovered && ImGui::GetIO().MouseDelta != ImVec2()) highlighted_ = index;
  if (response.clicked) chosen_ = &item;
  if ((index == highlighted_ || response.held) && item.enabled) ui.canvas.fill(box, Ink::hover, 5);
  Box rest = box.inset(4, 0);
  const Ink ink = item.enabled ? Ink::text : Ink::bar;
  const bool checked = item.checked.value_or(false);
  const Ink icon_ink = item.enabled ? Ink::muted : ink;
  ui.canvas.icon(checked ? Icon::check : item.icon, cut_left(rest, 26).center(),
                 checked ? Ink::accent : icon_ink);
  rest = rest.inset(4, 0);
  if (!Ui::is_touch()) ui.canvas.label(rest, key_text(item.key), fonts::small, icon_ink, Align::right);
  ui.canvas.label(rest, item.text(ui.words), fonts::body, ink);
}

void Menu::draw(Ui& ui) {
  if (!is_open()) return;
  const Layer layer("menu", Ui::screen());
  const ImGuiID id = id_of(is_palette_ ? Msg::search_commands : Msg::commands);
  const bool is_fresh = std::exchange(is_fresh_, false);
  if (is_fresh) {
    ui.entry.commit();
    focus_before_ = std::exchange(ui.focus, id);
    if (is_palette_) ui.entry.begin({.owner = id, .label = ui.words(Msg::search_commands)});
  }
  if (is_palette_ && std::exchange(query_, ui.entry.text()) != ui.entry.text()) highlighted_ = 0;
  const std::vector<const Command*> shown = matching(ui);
  const Box box = place(ui, shown);
  const bool pressed =
      ImGui::IsMouseClicked(ImGuiMouseButton_Left) || ImGui::IsMouseClicked(ImGuiMouseButton_Right);
  if (!is_fresh && ((pressed && !box.contains(Ui::pointer())) || ui.input.take(ImGuiKey_Escape) ||
                    ui.input.take(ImGuiKey_Tab))) {
    return close(ui);
  }

  const std::size_t step = ui.input.take(ImGuiKey_UpArrow)
                               ? shown.size() - 1
                               : static_cast<std::size_t>(ui.input.take(ImGuiKey_DownArrow));
  for (std::size_t tries = 0; tries < shown.size(); ++tries) {
    highlighted_ = (highlighted_ + (tries == 0 ? step : std::max<std::size_t>(step, 1))) % shown.size();
    if (shown[highlighted_]->enabled) break;
  }
  if (ui.input.take(ImGuiKey_Enter) || (!is_palette_ && ui.input.take(ImGuiKey_Space))) {
    if (highlighted_ < shown.size()) chosen_ = shown[highlighted_];
  }

  if (is_palette_) ui.canvas.fill(Ui::screen(), Ink::panel, 0, 0.55F);
  ui.canvas.card(box, 9, true);
  Box rest = box;
  if (is_palette_) {
    Box search = cut_top(rest, search_height).inset(8, 7);
    ui.canvas.icon(Icon::search, cut_left(search, 30).center(), Ink::muted);
    ui.entry.show(ui, search, fonts::body);
  }
  {
    const Group list(ui, {.id = id,
                          .role = is_palette_ ? Role::listbox : Role::menu,
                          .name = ui.words(Msg::commands),
                          .box = box});
    ScrollArea area(ui, id, rest.inset(0, 4), 4, 0);
    if (is_fresh) ImGui::SetScrollY(0);
    if (ImGui::GetScrollMaxY() == 0) area.rest.width = rest.width - 8;
    for (std::size_t i = 0; i < shown.size(); ++i) {
      if (shown[i]->starts_group && i > 0)
        ui.canvas.fill(cut_top(area.rest, divider).inset(4, 4), Ink::border);
      const Box row = cut_top(area.rest, row_height());
      draw_item(ui, *shown[i], i, row);
      if (step != 0 && i == highlighted_) Ui::reveal(row);
    }
    ui.set_active_child(id, shown.empty() ? 0 : id_of(highlighted_));
    if (shown.empty())
      ui.canvas.label(cut_top(area.rest, row_height()).inset(12, 0), ui.words(Msg::no_commands), fonts::body,
                      Ink::muted);
  }
  if (chosen_ == nullptr || !chosen_->enabled) return;
  ui.later(chosen_->run);
  close(ui);
}

}  // namespace forkwise::ui

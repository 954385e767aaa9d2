#include "web/mirror.hpp"

#include <array>
#include <cmath>

namespace forkwise::web {
namespace {

using Layout = JsonText::Layout;

constexpr auto role_names = std::to_array<std::string_view>(
    {"alert",       "banner",           "button",  "cell",      "columnheader",
     "contentinfo", "dialog",           "figure",  "grid",      "gridcell",
     "group",       "heading",          "listbox", "main",      "menu",
     "menuitem",    "menuitemcheckbox", "option",  "paragraph", "region",
     "row",         "slider",           "status",  "tab",       "table",
     "tablist",     "tabpanel",         "textbox", "toolbar",   "tree",
     "treeitem"});
static_assert(role_names.size() == static_cast<std::size_t>(ui::Role::treeitem) + 1);

void write_control(JsonText& out, const ui::Control& control, ImGuiID after) {
  out.open_object(Layout::one_line);
  out.key("id").number(control.id);
  out.key("parent").number(control.parent);
  out.key("after").number(after);
  out.key("role").text(role_names.at(static_cast<std::size_t>(control.role)));
  out.key("name").text(control.name);
  write_box(out, control.box);
  out.optional("value", control.value);
  out.optional("description", control.description);
  if (control.on) out.key("on").flag(*control.on);
  if (control.expanded) out.key("expanded").flag(*control.expanded);
  if (control.disabled) out.key("disabled").flag(true);
  if (control.invalid) out.key("invalid").flag(true);
  if (control.focusable) out.key("focusable").flag(true);
  if (control.takes_typing) out.key("takesTyping").flag(true);
  if (control.active_child != 0) out.key("activeChild").number(control.active_child);
  if (control.level != 0) out.key("level").number(control.level);
  if (control.role == ui::Role::slider) {
    out.key("low").number(control.low);
    out.key("now").number(control.now);
    out.key("high").number(control.high);
  }
  out.close();
}

}  // namespace

void write_box(JsonText& out, const Box& box) {
  out.key("box").open_list(Layout::one_line);
  for (const float length : {box.x, box.y, box.width, box.height}) out.number(std::round(length));
  out.close();
}

void Mirror::write_changes(JsonText& out, std::span<const ui::Control> controls) {
  ++round_;
  std::unordered_map<ImGuiID, ImGuiID> last_child;
  out.key("changed").open_list(Layout::one_line);
  for (const ui::Control& control : controls) {
    Mirrored& known = mirrored_[control.id];
    if (std::exchange(known.seen, round_) == round_)
      continue;  // two ids that hash alike must not make a loop
    const ImGuiID after = std::exchange(last_child[control.parent], control.id);
    if (known.control == control && known.after == after) continue;
    known.control = control;
    known.after = after;
    write_control(out, control, after);
  }
  out.close();
  out.key("removed").open_list(Layout::one_line);
  std::erase_if(mirrored_, [&](const auto& entry) {
    if (entry.second.seen != round_) out.number(entry.first);
    return entry.second.seen != round_;
  });
  out.close();
}

}  // namespace forkwise::web

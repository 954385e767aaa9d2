// A canvas hides its content from assistive technology, so each widget also describes itself.
#pragma once

#include <imgui.h>

#include <optional>
#include <string>

#include "core/scene/scene.hpp"

namespace forkwise::ui {

/// The ARIA roles of the same names.
enum class Role : std::uint8_t {
  alert,
  banner,
  button,
  cell,
  columnheader,
  contentinfo,
  dialog,
  figure,
  grid,
  gridcell,
  group,
  heading,
  listbox,
  main,
  menu,
  menuitem,
  menuitemcheckbox,
  option,
  paragraph,
  region,
  row,
  slider,
  status,
  tab,
  table,
  tablist,
  tabpanel,
  textbox,
  toolbar,
  tree,
  treeitem,
};

struct Control {
  ImGuiID id = 0;
  Role role = Role::button;
  std::string name;
  Box box;
  std::string value;
  std::string description;
  std::optional<bool> on;  // selected, checked or pressed, as suits the role
  std::optional<bool> expanded;
  bool disabled = false;
  bool invalid = false;
  bool takes_typing = false;  // typing while it has the focus starts an edit
  ImGuiID active_child = 0;   // the cell or node that has the focus within it
  int level = 0;              // of a heading or a tree's node; or a row's or column's place, from 1
  double low = 0;             // of a slider
  double now = 0;
  double high = 0;

  // Filled in by Ui.
  ImGuiID parent = 0;
  bool focusable = false;

  bool operator==(const Control&) const = default;
};

}  // namespace forkwise::ui

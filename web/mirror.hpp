// What changed in the description of the frame, for the shell to put in the DOM.
#pragma once

#include <span>
#include <unordered_map>

#include "core/io/json_text.hpp"
#include "ui/widgets/control.hpp"

namespace forkwise::web {

class Mirror {
 public:
  /// Writes the members `changed` and `removed`, as mirror.ts reads them.
  void write_changes(JsonText& out, std::span<const ui::Control> controls);

 private:
  struct Mirrored {
    ui::Control control;
    ImGuiID after = 0;  // its elder sibling
    std::size_t seen = 0;
  };

  std::unordered_map<ImGuiID, Mirrored> mirrored_;
  std::size_t round_ = 0;
};

void write_box(JsonText& out, const Box& box);

}  // namespace forkwise::web

// Text input on the desktop: ImGui's own, laid over the cell that is being edited.
#pragma once

#include "ui/platform.hpp"

namespace forkwise::desktop {

class TextBox {
 public:
  void edit(ui::TextInput& input);

 private:
  std::uint32_t revision_ = 0;
};

}  // namespace forkwise::desktop

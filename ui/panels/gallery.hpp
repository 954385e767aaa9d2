// The first screen: start a model, reopen recent work, or try an example.
#pragma once

#include "ui/editors/editor.hpp"

namespace forkwise::ui {

/// A card for each kind of model.
void draw_kinds(Ui& ui, Box& rest, const std::function<void(const Kind&)>& chosen);

class Gallery {
 public:
  void draw(Ui& ui, const Box& area, const std::function<void(const Kind&)>& create);

 private:
  void draw_recent(Ui& ui, Box& rest);

  bool shows_all_recent_ = false;
};

}  // namespace forkwise::ui

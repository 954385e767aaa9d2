// The left panel: the workbook's models and variables.
#pragma once

#include "ui/panels/marks.hpp"

namespace forkwise::ui {

class VariablesView {
 public:
  /// Cuts its room from the top of `rest`.
  void draw(Session& session, Box& rest);

  Marks marks;

 private:
  void draw_variable(Session& session, Index place, Box& rest);
  void draw_slider(Session& session, Index place, const VariableValue& range, const Marks::Found& found,
                   const Box& box);

  std::uint32_t gesture_ = 0;
  float grab_offset_ = 0;
};

/// Returns whether the user picked a model.
bool draw_sidebar(Session& session, VariablesView& variables, const Box& area);

/// One for each kind of model, and one for a variable.
[[nodiscard]] Commands adding_commands(Session& session);

}  // namespace forkwise::ui

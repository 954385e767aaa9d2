// An open workbook on the screen: its sidebar, editor and results, side by side or one at a time.
#pragma once

#include <map>

#include "ui/autosave.hpp"
#include "ui/editors/editor.hpp"
#include "ui/panels/results.hpp"
#include "ui/panels/sidebar.hpp"

namespace forkwise::ui {

/// Below this width the three panels take turns.
inline constexpr float narrow_screen = 860;

class Workspace {
 public:
  Workspace(Ui& ui, Workbook workbook) : session(ui, std::move(workbook)) {}

  void draw(Box area);

  Session session;
  Autosave autosave;
  VariablesView variables;

 private:
  enum class Pane : std::uint8_t { sidebar, editor, results };

  void draw_narrow(Box area);
  void draw_editor(const Box& area);
  void draw_status(const Box& bar);

  ResultsView results_;
  std::map<Id, std::unique_ptr<Editor>> editors_;
  Pane pane_ = Pane::editor;
};

}  // namespace forkwise::ui

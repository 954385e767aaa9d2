// The right panel: the Answer and the Working.
#pragma once

#include "ui/editors/report_view.hpp"

namespace forkwise::ui {

class ResultsView {
 public:
  /// The session must have a model.
  void draw(Session& session, Box area);

  /// The verdict alone, for a screen with no room for the panel. Returns whether it was clicked.
  bool draw_strip(Session& session, const Box& strip);

  [[nodiscard]] Commands commands();

 private:
  std::size_t tab_ = 0;
  ReportView panel_;
  ReportView strip_;
};

}  // namespace forkwise::ui

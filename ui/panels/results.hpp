// The right panel: the Answer, the Working, What if and Simulate.
#pragma once

#include "ui/analysis/simulate.hpp"
#include "ui/analysis/what_if.hpp"
#include "ui/editors/report_view.hpp"

namespace forkwise::ui {

class ResultsView {
 public:
  /// The session must have a model.
  void draw(Session& session, Box area);

  /// The verdict alone, for a screen with no room for the panel. Returns whether it was clicked.
  bool draw_strip(Session& session, const Box& strip);

  [[nodiscard]] Commands commands(const std::function<void()>& reveal);

  /// Turns to the tab that holds the place that the user wants to go to, and says whether there is one.
  bool follow_visit(Session& session);
  /// Once a frame. A simulation runs only while it is in sight.
  void end_frame() { simulate_.end_frame(); }

  [[nodiscard]] bool has_charts() const { return tab_ >= Tab::what_if; }

 private:
  enum class Tab : std::uint8_t { answer, working, what_if, simulate };

  Tab tab_ = Tab::answer;
  WhatIfView what_if_;
  SimulateView simulate_;
  ReportView panel_;
  ReportView strip_;
};

}  // namespace forkwise::ui

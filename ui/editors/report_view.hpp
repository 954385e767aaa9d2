// A Report on the screen, and in the description of the frame.
#pragma once

#include "core/report/layout.hpp"
#include "ui/session.hpp"

namespace forkwise::ui {

class ReportView {
 public:
  /// `write` is called only when the session's result, its number style or `variant` has changed.
  const Report& report(const Session& session, std::size_t variant, const std::function<Report()>& write);

  /// Cuts its room from the top of `rest`.
  void draw(Session& session, Box& rest, std::size_t variant, const std::function<Report()>& write);

  /// For a report that is made elsewhere.
  void hold(Report report);
  /// One that is pending is only a faded picture, so that it cannot be taken for the answer.
  void draw_held(Session& session, Box& rest, bool is_pending = false);
  /// Where no workbook is open.
  void draw_held(Ui& ui, Box& rest) { draw_page(ui, nullptr, rest, false); }
  [[nodiscard]] const Report& held() const { return report_; }
  /// Where the figure with this title was last drawn. Empty if there is none.
  [[nodiscard]] Box box_of_figure(const std::string& title) const;

 private:
  void draw_page(Ui& ui, Session* session, Box& rest, bool is_pending);

  std::weak_ptr<const Result> result_;
  NumberStyle style_;
  std::size_t variant_ = 0;
  Report report_;
  float width_ = 0;
  Page page_;
  Point origin_;
};

/// As a live region, so that a change of the answer is announced.
void describe_verdict(Ui& ui, const Verdict& verdict, const Box& box);

}  // namespace forkwise::ui

// The Simulate tab.
#pragma once

#include <memory>
#include <set>

#include "ui/analysis/runner.hpp"
#include "ui/editors/report_view.hpp"

namespace forkwise::ui {

class SimulateView {
 public:
  /// Cuts its room from the top of `rest`. The session must have a model.
  void draw(Session& session, Box& rest);

  /// Pauses a simulation that was not drawn in this frame.
  void end_frame() {
    if (!std::exchange(was_drawn_, false) && runner_) runner_->set_running(false);
  }

 private:
  struct Settings {
    std::uint64_t draws = SimulationSettings{}.draws;
    std::uint64_t seed = SimulationSettings{}.seed;
    std::set<Id> group;

    bool operator==(const Settings&) const = default;
  };

  void draw_settings(Session& session, Box& rest);
  void draw_progress(Ui& ui, Box& rest);
  void draw_histogram_picker(Ui& ui, const Summary& summary);
  void draw_group_picker(Ui& ui, const Design& design);
  void draw_footer(Session& session, Box& rest);
  [[nodiscard]] bool is_current(const Session& session) const;
  void begin(Session& session);
  void follow(Session& session);

  Settings settings_;
  Index shown_output_ = none;
  bool is_stopped_ = false;
  bool was_drawn_ = false;

  // What the runner is for.
  Settings begun_;
  std::shared_ptr<const Result> result_;
  std::vector<Correlation> correlations_;
  std::shared_ptr<Runner> runner_;

  // What the report is of.
  std::optional<Summary> summary_;
  std::size_t revision_ = 0;
  double next_summary_ = 0;
  std::optional<std::pair<Index, NumberStyle>> written_;
  bool is_pending_ = false;
  bool has_failed_ = false;
  ReportView report_;
};

}  // namespace forkwise::ui

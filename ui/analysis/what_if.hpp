// The What if tab.
#pragma once

#include <memory>

#include "core/analysis/inputs.hpp"
#include "ui/editors/grid.hpp"
#include "ui/editors/report_view.hpp"

namespace forkwise::ui {

class WhatIfView {
 public:
  /// Cuts its room from the top of `rest`. The session must have a model.
  void draw(Session& session, Box& rest);

  /// Turns to the view that holds a field, if one does.
  bool turn_to(Field field) {
    const bool is_attitude = field >= Field::risk_attitude && field <= Field::utility;
    if (!is_attitude && field != Field::scenario_name && field != Field::scenario_value) return false;
    settings_.view = is_attitude ? View::risk : View::scenarios;
    return true;
  }

 private:
  enum class View : std::uint8_t { tornado, one_way, two_way, scenarios, risk, study };

  struct Settings {
    View view = View::tornado;
    bool has_numbers = false;
    double spread = usual_spread;
    Ref across;
    Ref up;
    Id studied = 0;

    bool operator==(const Settings&) const = default;
  };

  void draw_views(Session& session, Box& rest);
  void draw_tornado_settings(Ui& ui, Box& rest);
  void draw_picker(Session& session, Msg label, Ref& picked, Box& rest);
  void draw_study(Session& session, Box& rest);

  void take_subject(const Session& session);
  void pick_inputs();
  [[nodiscard]] const VariedInput* input_at(const Ref& at) const;
  void begin(const Session& session);
  template <class Kind, class Write>
  void begin(const Session& session, std::unique_ptr<Kind> work, const Write& write);
  void say(const Session& session, const Message& message);
  void work_on(Ui& ui, bool is_fresh);

  Settings settings_;
  std::shared_ptr<const Result> result_;
  double inputs_spread_ = 0;
  std::expected<Subject, Message> subject_;
  std::vector<VariedInput> inputs_;  // the variables that the model uses, then its own numbers
  std::size_t variable_count_ = 0;

  // What the work in hand is for.
  std::optional<Settings> begun_;
  Shared<std::vector<Scenario>> scenarios_;
  NumberStyle style_;

  std::unique_ptr<Work> work_;
  std::function<Report()> write_;
  ReportView report_;
  GridState scenario_grid_;
};

}  // namespace forkwise::ui

#include "ui/analysis/what_if.hpp"

#include <algorithm>

#include "core/model/cell_label.hpp"
#include "core/report/kinds.hpp"
#include "core/report/reports.hpp"
#include "core/report/what_if.hpp"
#include "ui/analysis/attitude.hpp"
#include "ui/analysis/scenario_grid.hpp"
#include "ui/editors/field.hpp"
#include "ui/exports.hpp"
#include "ui/widgets/buttons.hpp"

namespace forkwise::ui {
namespace {

constexpr std::array view_names{Msg::tornado,   Msg::one_way,   Msg::two_way,
                                Msg::scenarios, Msg::risk_view, Msg::sample_size};
constexpr std::array spreads{0.05, 0.1, usual_spread, 0.5, 1.0};
constexpr float row_height = 38;

/// For a view that has nothing to wait for.
class NoWork final : public Work {
  [[nodiscard]] bool is_done() const override { return true; }
  void step() override {}
};

void draw_spread(Ui& ui, Msg name, Box& row, double& spread) {
  std::vector<std::string> labels;
  for (const double each : spreads) labels.push_back("±" + ui.words.percent(each));
  dropdown_from_left(ui, name, row, labels, std::ranges::find(spreads, spread) - spreads.begin(),
                     [&spread](std::size_t i) { spread = spreads.at(i); });
}

std::vector<const Variable*> normal_variables(const Session& session) {
  std::vector<const Variable*> found;
  for (Index place = 0; const Variable& variable : *session.book().variables) {
    const Uncertain* uncertain = session.uncertainty().find(place++);
    if ((uncertain != nullptr && uncertain->distribution.family == Family::normal) ||
        variable.study != Study{})
      found.push_back(&variable);
  }
  return found;
}

}  // namespace

void WhatIfView::take_subject(const Session& session) {
  if (result_ == session.result() && inputs_spread_ == settings_.spread) return;
  if (result_ && result_->model.id != session.result()->model.id) report_.hold({});
  work_.reset();
  begun_.reset();
  inputs_.clear();
  result_ = session.result();
  inputs_spread_ = settings_.spread;
  subject_ = result_->problems.empty() ? Subject::of(result_) : Subject();
  if (!subject_ || !subject_->choices) return void(variable_count_ = 0);

  std::vector<bool> used = result_->plan().sheet.used_slots();
  for (const Slot slot : result_->plan().preference.parameters) used[slot] = true;
  inputs_ = variable_inputs(*result_, session.uncertainty(), settings_.spread);
  std::erase_if(inputs_, [&](const VariedInput& input) {
    return (!used[input.slot] && input.others.empty()) || input.low == input.high;
  });
  variable_count_ = inputs_.size();
  std::ranges::move(number_inputs(*result_, settings_.spread), std::back_inserter(inputs_));
}

const VariedInput* WhatIfView::input_at(const Ref& at) const {
  const auto found = std::ranges::find(inputs_, at, &VariedInput::at);
  return found == inputs_.end() ? nullptr : &*found;
}

void WhatIfView::pick_inputs() {
  if (!inputs_.empty() && input_at(settings_.across) == nullptr) settings_.across = inputs_[0].at;
  if (inputs_.size() > 1 && (input_at(settings_.up) == nullptr || settings_.up == settings_.across))
    settings_.up = inputs_[inputs_[0].at == settings_.across ? 1 : 0].at;
}

template <class Kind, class Write>
void WhatIfView::begin(const Session& session, std::unique_ptr<Kind> work, const Write& write) {
  write_ = [&session, done = work.get(), write] {
    ReportWriter out(session.ui.words, on_screen);
    write(out, *done);
    return std::move(out.report);
  };
  work_ = std::move(work);
}

void WhatIfView::say(const Session& session, const Message& message) {
  begin(session, std::make_unique<NoWork>(), [message](ReportWriter& out, const Work& /*none*/) {
    out.report.add(Paragraph{out.words(message)});
  });
}

void WhatIfView::begin(const Session& session) {
  constexpr Index most_curves = 200;
  const auto at_once = [&](auto write) {
    begin(session, std::make_unique<NoWork>(),
          [write](ReportWriter& out, const Work& /*none*/) { write(out); });
  };
  if (!subject_) return say(session, subject_.error());
  if (!subject_->choices)
    return at_once([&](ReportWriter& out) {
      out.report = report_on(session.book(), *result_, Part::working, out.words, on_screen);
    });
  const Subject& subject = *subject_;
  const std::size_t needed = settings_.view == View::two_way ? 2 : 1;
  if (settings_.view <= View::two_way && inputs_.size() < needed) return say(session, {Msg::too_few_inputs});

  switch (settings_.view) {
    case View::tornado: {
      const std::size_t count =
          settings_.has_numbers || variable_count_ == 0 ? inputs_.size() : variable_count_;
      return begin(
          session,
          std::make_unique<Tornado>(
              subject, std::vector(inputs_.begin(), inputs_.begin() + static_cast<std::ptrdiff_t>(count))),
          [&](ReportWriter& out, const Tornado& done) {
            write_tornado(out, session.book(), subject, done.swept);
          });
    }
    case View::one_way:
      return begin(session,
                   std::make_unique<Sweep>(subject, *input_at(settings_.across),
                                           subject.choices->options <= most_curves),
                   [&](ReportWriter& out, const Sweep& done) {
                     write_one_way(out, session.book(), subject, done.swept());
                   });
    case View::two_way:
      if (subject.choices->options < 2) return say(session, {Msg::map_needs_options});
      return begin(session,
                   std::make_unique<TwoWay>(subject, *input_at(settings_.across), *input_at(settings_.up)),
                   [&](ReportWriter& out, const TwoWay& done) {
                     write_two_way(out, session.book(), subject, done.map);
                   });
    case View::scenarios:
      return begin(session, std::make_unique<Comparison>(session.book(), result_->model.id),
                   [&](ReportWriter& out, const Comparison& done) {
                     if (!done.standings.empty()) write_scenarios(out, session.book(), subject, done);
                   });
    case View::risk:
      return at_once([&](ReportWriter& out) {
        const std::vector<Profile> profiles = subject.choices->profiles(subject.slots());
        if (result_->model.objective() == nullptr) return out.say(Msg::no_attitude_here);
        out.report.add(
            report_on(session.book(), *result_, Part::answer, out.words, on_screen).blocks.front());
        profiles.empty() ? out.aside(Msg::profiles_need_tree)
                         : write_profiles(out, *subject.choices, profiles);
      });
    case View::study:
      return begin(session, std::make_unique<Studies>(subject, session.uncertainty()),
                   [&](ReportWriter& out, const Studies& done) {
                     for (const StudyResult& study : done.results) {
                       if ((*result_->variables)[study.place].id == settings_.studied)
                         write_study(out, subject, study);
                     }
                     if (const auto* table = std::get_if<SolvedTable>(&result_->solved))
                       write_trials(out, *table);
                   });
  }
}

/// A small model is done within the frame of its edit.
void WhatIfView::work_on(Ui& ui, bool is_fresh) {
  constexpr double budget = 9;
  if (!work_) return;
  const double deadline = ui.platform.milliseconds() + budget;
  while ((is_fresh || ui.will_be_seen) && !work_->is_done() && ui.platform.milliseconds() < deadline)
    work_->step();
  if (!work_->is_done()) return void(ui.has_more_work = true);
  report_.hold(write_());
  work_.reset();
}

void WhatIfView::draw_views(Session& session, Box& rest) {
  Ui& ui = session.ui;
  // The last two are about choosing.
  const Model& model = session.result()->model;
  const bool only_believes = model.as<Network>() != nullptr && model.objective() == nullptr;
  if (only_believes && settings_.view >= View::risk) settings_.view = View::tornado;
  Commands views;
  for (const Msg name : std::span(view_names).first(view_names.size() - (only_believes ? 2 : 0))) {
    const auto view = static_cast<View>(views.size());
    views.push_back(
        {.id = name, .run = [this, view] { settings_.view = view; }, .checked = settings_.view == view});
  }
  const Group group(ui, {.id = id_of(Msg::what_if), .role = Role::toolbar, .name = ui.words(Msg::what_if)});
  Box wide = rest.inset(-4, 0);
  button_rows(ui, views, wide);
  rest.y = wide.y + 2;
}

void WhatIfView::draw_tornado_settings(Ui& ui, Box& rest) {
  Box row = cut_top(rest, row_height);
  const bool has_numbers = settings_.has_numbers || variable_count_ == 0;
  if (variable_count_ > 0) {
    dropdown_from_left(ui, Msg::inputs_varied, row,
                       std::array{ui.words(Msg::variables), ui.words(Msg::every_number)}, has_numbers ? 1 : 0,
                       [this](std::size_t i) { settings_.has_numbers = i == 1; });
  }
  if (!has_numbers && !std::ranges::contains(std::span(inputs_).first(variable_count_),
                                             VariedInput::Range::assumed, &VariedInput::range))
    return;
  const auto is_assumed = [](const VariedInput& each) { return each.range == VariedInput::Range::assumed; };
  const Msg label = std::ranges::all_of(inputs_, is_assumed) ? Msg::vary_all_by : Msg::vary_others_by;
  label_from_left(ui, label, row);
  draw_spread(ui, label, row, settings_.spread);
}

void WhatIfView::draw_picker(Session& session, Msg label, Ref& picked, Box& rest) {
  Ui& ui = session.ui;
  const VariedInput* input = input_at(picked);
  if (input == nullptr) return;
  const Group group(ui, {.id = id_of(label), .role = Role::group, .name = ui.words(label)});
  Box row = cut_top(rest, row_height);
  ui.canvas.label(cut_left(row, 52), ui.words(label), fonts::label, Ink::muted);
  if (input->range == VariedInput::Range::assumed) {
    Box end = cut_right(row, 100);
    cut_left(end, 8);
    draw_spread(ui, Msg::vary_all_by, end, settings_.spread);
  }
  menu_button(ui, {.id = label, .label = input_name(session.book(), *input, ui.words)}, row, Look::dropdown,
              [&] {
                Commands items;
                for (const VariedInput& each : inputs_) {
                  const auto pick = [this, &picked, at = each.at] {
                    for (Ref* other : {&settings_.across, &settings_.up})
                      *other = *other == at ? picked : *other;
                    picked = at;
                  };
                  items.push_back({.run = pick,
                                   .checked = each.at == picked,
                                   .starts_group = items.size() == variable_count_,
                                   .label = input_name(session.book(), each, ui.words)});
                }
                return items;
              });
}

void WhatIfView::draw_study(Session& session, Box& rest) {
  Ui& ui = session.ui;
  const std::vector<const Variable*> normal = normal_variables(session);
  const auto* table = session.result()->model.as<Table>();
  const auto is_trials = [](const Experiment& each) { return each.form == ExperimentForm::trials; };
  if (normal.empty() && table != nullptr && std::ranges::any_of(table->experiments, is_trials)) return;
  note(ui, rest, ui.words(normal.empty() ? Msg::study_start : Msg::study_explained), fonts::label);
  if (normal.empty()) return;
  std::vector<std::string> names;
  std::vector<Id> ids;
  for (const Variable* each : normal) {
    names.push_back(each->name);
    ids.push_back(each->id);
  }
  if (!std::ranges::contains(ids, settings_.studied)) {
    const auto studied =
        std::ranges::find_if(normal, [](const Variable* each) { return each->study != Study{}; });
    settings_.studied = studied == normal.end() ? ids.front() : (*studied)->id;
  }
  cut_top(rest, 4);
  Box row = cut_top(rest, row_height);
  label_from_left(ui, Msg::measure, row);
  dropdown_from_left(ui, Msg::measure, row, names, std::ranges::find(ids, settings_.studied) - ids.begin(),
                     [this, ids](std::size_t i) { settings_.studied = ids[i]; });
  const Study& study = session.book().variable(settings_.studied)->study;
  const auto cell = [&](Msg label, Field which, const Cell& typed, const std::string& blank) {
    labelled_cell(session, row, label, {which, settings_.studied}, typed, session.typed_text(typed), blank);
  };
  row = cut_top(rest, row_height);
  cell(Msg::study_noise, Field::study_noise, study.noise, ui.words(Msg::needed));
  row = cut_top(rest, row_height);
  cell(Msg::fixed_cost, Field::study_cost, study.cost, "0");
  cell(Msg::cost_each, Field::study_cost_each, study.cost_each, "0");
  if (study.noise.is_blank()) note(ui, rest, ui.words(Msg::study_needs_noise), fonts::label, Ink::chance);
}

void WhatIfView::draw(Session& session, Box& rest) {
  Ui& ui = session.ui;
  take_subject(session);
  pick_inputs();
  draw_views(session, rest);
  if (settings_.view == View::tornado && !inputs_.empty()) draw_tornado_settings(ui, rest);
  if (settings_.view == View::one_way) draw_picker(session, Msg::vary, settings_.across, rest);
  if (settings_.view == View::two_way) {
    draw_picker(session, Msg::across, settings_.across, rest);
    draw_picker(session, Msg::up, settings_.up, rest);
  }
  if (settings_.view == View::scenarios) draw_scenarios(session, scenario_grid_, rest);
  if (settings_.view == View::risk) draw_attitude(session, subject_.value_or(Subject()), rest);
  if (settings_.view == View::study) draw_study(session, rest);

  const bool is_fresh =
      begun_ != settings_ || scenarios_ != session.book().scenarios || style_ != session.book().style;
  if (is_fresh) {
    if (begun_ && begun_->view != settings_.view) report_.hold({});
    std::tie(begun_, scenarios_, style_) =
        std::tie(settings_, session.book().scenarios, session.book().style);
    begin(session);
  }
  work_on(ui, is_fresh);
  cut_top(rest, 10);
  if (work_ && report_.held().blocks.empty()) note(ui, rest, ui.words(Msg::working_on_it), fonts::label);
  report_.draw_held(session, rest, work_ != nullptr);
  if (!work_)
    draw_report_export(session, ui.words(Msg::what_if_of, {{"name", result_->model.name}}), report_.held(),
                       rest);
}

}  // namespace forkwise::ui

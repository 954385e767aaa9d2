#include "ui/analysis/simulate.hpp"

#include <algorithm>

#include "core/limits.hpp"
#include "core/report/places.hpp"
#include "core/report/reports.hpp"
#include "core/report/simulation.hpp"
#include "core/report/what_if.hpp"
#include "ui/analysis/distribution_dialog.hpp"
#include "ui/editors/field.hpp"
#include "ui/exports.hpp"
#include "ui/widgets/buttons.hpp"

namespace forkwise::ui {
namespace {

constexpr auto draw_counts =
    std::to_array<std::uint64_t>({1'000, 10'000, 100'000, 1'000'000, 10'000'000, 100'000'000});

Commands uncertainty_commands(Session& session) {
  constexpr std::size_t most_numbers = 200;
  const Words& words = session.ui.words;
  Commands items;
  for (const Variable& variable : *session.book().variables) {
    if (variable.distribution.empty() && !variable.value.is_constant()) continue;
    items.push_back({.run = [&session, id = variable.id] { edit_distribution(session, id); },
                     .checked = !variable.distribution.empty(),
                     .label = variable.distribution.empty() ? variable.name
                                                            : variable.name + " ~ " + variable.distribution});
  }
  if (session.uncertainty().variables.size() > 1)
    append(items, {{.id = Msg::edit_correlations, .run = [&session] { edit_correlations(session); }}});
  Commands numbers;
  for (const VariedInput& number : session.result()->problems.empty()
                                       ? number_inputs(*session.result(), usual_spread)
                                       : std::vector<VariedInput>()) {
    if (numbers.size() < most_numbers)
      numbers.push_back({.icon = Icon::plus,
                         .run = [&session, number] { make_uncertain(session, number); },
                         .label = input_name(session.book(), number, words)});
  }
  append(items, std::move(numbers));
  return items;
}

}  // namespace

bool SimulateView::is_current(const Session& session) const {
  return result_ == session.result() && begun_ == settings_ && correlations_ == session.book().correlations;
}

void SimulateView::begin(Session& session) {
  const Workbook& book = session.book();
  const Words& words = session.ui.words;
  if (result_ && result_->model.id != session.result()->model.id) {
    report_.hold({});
    shown_output_ = none;
    settings_.group.clear();
  }
  std::tie(begun_, result_, correlations_) = std::tie(settings_, session.result(), book.correlations);
  runner_.reset();
  summary_.reset();
  is_stopped_ = is_pending_ = has_failed_ = false;
  if (!result_->problems.empty())
    return report_.hold(report_on(book, *result_, Part::working, words, on_screen));

  SimulationSettings wanted{settings_.draws, settings_.seed};
  std::vector<Index> group;
  for (const Uncertain& each : session.uncertainty().variables) {
    if (settings_.group.contains((*book.variables)[each.place].id)) group.push_back(each.place);
  }
  if (group.size() > 1) wanted.groups.push_back(std::move(group));
  auto design = Subject::of(result_)
                    .transform_error([&](Message why) {
                      return Problem{{Field::model_name, result_->model.id}, std::move(why)};
                    })
                    .and_then([&](Subject subject) { return Design::of(book, std::move(subject), wanted); });
  if (!design) {
    const Problem& problem = design.error();
    const bool is_general = problem.at.field == Field::model_name;
    Report refusal{{Verdict{words(Msg::nothing_to_simulate),
                            words(is_general ? problem.cause : Message{Msg::no_answer_faults}), false}}};
    if (!is_general) refusal.add(notice_of(book, problem, words));
    return report_.hold(std::move(refusal));
  }
  runner_ = std::make_shared<Runner>(session.ui.platform, SimulationJob(book, std::move(*design)));
  revision_ = 0;
  next_summary_ = 0;
  is_pending_ = true;
}

/// Summing up takes at most a fifth of the time, and is not so often that the figures cannot be read.
void SimulateView::follow(Session& session) {
  constexpr double least_pause = 200;
  Ui& ui = session.ui;
  if (runner_->failure) {
    report_.hold(
        {{Verdict{ui.words(Msg::simulation_failed),
                  ui.words(Msg::worker_failed, {{"cause", runner_->failure.value_or("")}}), false}}});
    is_pending_ = false;
    has_failed_ = true;
    return runner_.reset();
  }
  runner_->set_running(!is_stopped_);
  const double now = ui.platform.milliseconds();
  if (revision_ != runner_->revision() && (now >= next_summary_ || runner_->is_idle())) {
    revision_ = runner_->revision();
    summary_ = runner_->job.summary();
    is_pending_ = !summary_;
    written_.reset();
    if (summary_) next_summary_ = now + std::max(least_pause, 5 * (ui.platform.milliseconds() - now));
  }
  if (const std::pair wanted(shown_output_, ui.words.style);
      summary_ && std::exchange(written_, wanted) != wanted) {
    ReportWriter out(ui.words, on_screen);
    write_simulation(out, runner_->job.workbook(), *summary_, shown_output_);
    report_.hold(std::move(out.report));
  }
}

void SimulateView::draw_settings(Session& session, Box& rest) {
  Ui& ui = session.ui;
  Box row = cut_top(rest, 38);
  const Command face{Msg::uncertain_inputs, Icon::chart_column};
  const bool is_first_step = session.uncertainty().variables.empty() && !runner_ &&
                             session.result()->model.as<Register>() == nullptr;
  const Look look = is_first_step ? Look::primary : Look::outlined;
  menu_button(ui, face, cut_left(row, button_width(ui, face, look)), look,
              [&] { return uncertainty_commands(session); });
  cut_left(row, 8);
  if (row.width < 290) row = cut_top(rest, 38);

  std::vector<std::string> labels;
  for (const std::uint64_t count : draw_counts)
    labels.push_back(
        ui.words(Msg::draws_count, {{"count", ui.words.count(static_cast<std::size_t>(count))}}));
  dropdown_from_left(ui, Msg::draws, row, labels,
                     std::ranges::find(draw_counts, settings_.draws) - draw_counts.begin(),
                     [this](std::size_t i) { settings_.draws = draw_counts.at(i); });
  cut_left(row, 4);
  label_from_left(ui, Msg::seed, row);
  const auto set_seed = [this, &session](const std::string& typed) {
    const double seed = read_number(typed, session.locale.mark).value_or(-1);
    if (seed < 0 || seed > SimulationSettings::largest_seed || seed != std::trunc(seed))
      return session.complain(session.ui.words(Msg::not_a_seed));
    settings_.seed = static_cast<std::uint64_t>(seed);
  };
  field(session,
        {.at = {.part = 1},
         .label = ui.words(Msg::seed),
         .text = std::to_string(settings_.seed),
         .boxed = true,
         .commit = set_seed},
        cut_left(row, std::min(row.width, 64.0F)).inset(0, 4));
}

void SimulateView::draw_histogram_picker(Ui& ui, const Summary& summary) {
  const Index usual = summary.best == none ? 0 : summary.best;
  const Index shown = shown_output_ < summary.outputs.size() ? shown_output_ : usual;
  const auto name = [&](Index output) { return summary.subject.choices->output_name(output, ui.words); };
  Box chart = report_.box_of_figure(ui.words(Msg::spread_of, {{"name", name(shown)}}));
  if (chart.width == 0) return;
  const Command face{Msg::histogram_of, Icon::chevron_down};
  Box row = cut_top(chart, 22);
  menu_button(ui, face, cut_right(row, button_width(ui, face, Look::quiet)), Look::quiet, [&] {
    Commands items;
    for (Index output = 0; output < summary.outputs.size(); ++output)
      items.push_back({.run = [this, output] { shown_output_ = output; },
                       .checked = output == shown,
                       .label = name(output)});
    return items;
  });
}

/// In the heading of the chart that it adds a bar to.
void SimulateView::draw_group_picker(Ui& ui, const Design& design) {
  const Box chart = report_.box_of_figure(ui.words(Msg::worth_knowing));
  if (chart.width == 0) return;
  const Command face{Msg::value_a_group, Icon::plus};
  const Look look = chart.width < 460 ? Look::icon : Look::quiet;
  Box row{chart.x, chart.y - 28, chart.width - 28, 26};
  menu_button(ui, face, cut_right(row, button_width(ui, face, look)), look, [&] {
    Commands items;
    for (const Index each : design.drawn) {
      const Variable& variable = design.variable(design.uncertainty.variables[each]);
      const auto toggle = [this, id = variable.id] {
        if (!settings_.group.insert(id).second) settings_.group.erase(id);
      };
      const bool is_in = settings_.group.contains(variable.id);
      items.push_back({.run = toggle,
                       .enabled = is_in || settings_.group.size() < limits::group_size,
                       .checked = is_in,
                       .label = variable.name});
    }
    return items;
  });
}

/// Its room is kept, so that the report does not jump with each edit.
void SimulateView::draw_progress(Ui& ui, Box& rest) {
  Box row = cut_top(rest, runner_ ? 32 : 10);
  if (!runner_) return;
  const Simulation& simulation = runner_->job.simulation;
  const auto tried = static_cast<std::size_t>(simulation.tried());
  const auto wanted = static_cast<std::size_t>(begun_.draws);
  const bool is_done = simulation.is_done() && revision_ == runner_->revision();
  const Msg state = is_stopped_ ? Msg::draws_stopped : Msg::draws_so_far;
  const std::string text = ui.words(is_done ? Msg::draws_done : state,
                                    {{"tried", ui.words.count(tried)}, {"count", ui.words.count(wanted)}});
  if (!is_done) {
    const Command toggle{
        is_stopped_ ? Msg::go_on : Msg::stop, is_stopped_ ? Icon::play : Icon::pause, {}, [this] {
          is_stopped_ = !is_stopped_;
        }};
    button(ui, toggle, cut_right(row, button_width(ui, toggle, Look::quiet)).inset(0, 2));
    progress_bar(ui, {row.x, row.bottom() - 8, row.width - 8, 3},
                 static_cast<double>(tried) / static_cast<double>(wanted));
  }
  ui.canvas.label({row.x, row.y, row.width, is_done ? row.height : 24}, text, fonts::small, Ink::muted);
  ui.describe({.id = id_of(Msg::draws_done), .role = Role::paragraph, .name = text, .box = row});
}

void SimulateView::draw_footer(Session& session, Box& rest) {
  Ui& ui = session.ui;
  if (has_failed_)
    button_rows(ui, Commands{{.id = Msg::start_again, .run = [this] { result_.reset(); }}}, rest,
                Look::outlined);
  if (const auto* risks = session.result()->model.as<Register>();
      risks != nullptr && !risks->has_costs() && !risks->has_delays()) {
    const Ref cost{Field::cause_rating, session.result()->model.id, 0, 0, static_cast<Index>(Rating::cost)};
    cut_top(rest, 10);
    button_rows(
        ui,
        Commands{
            {.id = Msg::add_costs, .icon = Icon::plus, .run = [&session, cost] { session.visit(cost); }}},
        rest, Look::primary);
  }
  if (!summary_ || !runner_) return;
  const Design& design = runner_->job.simulation.design();
  if (summary_->outputs.size() > 1) draw_histogram_picker(ui, *summary_);
  if (design.drawn.size() > 2) draw_group_picker(ui, design);
  cut_top(rest, 10);
  draw_report_export(session, ui.words(Msg::simulation_of, {{"name", result_->model.name}}), report_.held(),
                     rest);
}

void SimulateView::draw(Session& session, Box& rest) {
  was_drawn_ = true;
  if (!is_current(session)) {
    // While a slider is dragged, each run waits for the last one's tasks, or they would pile up.
    if (runner_) runner_->set_running(false);
    is_pending_ = true;
    if (!runner_ || runner_->is_idle()) begin(session);
  }
  if (runner_ && is_current(session)) follow(session);
  draw_settings(session, rest);
  draw_progress(session.ui, rest);
  report_.draw_held(session, rest, is_pending_);
  if (!is_pending_) draw_footer(session, rest);
}

}  // namespace forkwise::ui

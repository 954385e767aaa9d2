#include "ui/panels/results.hpp"

#include "core/model/cell_label.hpp"
#include "core/report/reports.hpp"
#include "ui/analysis/distribution_dialog.hpp"
#include "ui/editors/field.hpp"
#include "ui/widgets/buttons.hpp"

namespace forkwise::ui {
namespace {

constexpr std::array tab_names{Msg::answer, Msg::working, Msg::what_if, Msg::simulate};

void draw_price_of_effect(Session& session, Box& rest) {
  Ui& ui = session.ui;
  const Result& result = *session.result();
  const std::optional<Slot>& slot = result.plan().preference.willingness;
  if (!slot) return;
  const Objective& objective = *result.model.objective();
  const double price = result.slots()[*slot];
  Box row = cut_top(rest, 30);
  labelled_cell(session, row, Msg::pay_up_to, {Field::willingness_to_pay, result.model.id},
                objective.willingness_to_pay,
                cell_label(objective.willingness_to_pay, price, ui.words.amount(price), ui.words, 0));
  cut_left(row, -7);
  label_from_left(ui, Msg::for_one, row);
  field(session,
        {.at = {Field::effect_unit, result.model.id},
         .label = ui.words(Msg::effect_unit),
         .text = objective.effect_unit,
         .placeholder = ui.words(Msg::unit_of_effect),
         .boxed = true},
        cut_left(row, std::min(row.width, 120.0F)).inset(0, 1));
  cut_top(rest, 12);
}

std::function<Report()> writer(const Session& session, Part part) {
  return [&session, part] {
    return report_on(session.book(), *session.result(), part, session.ui.words, on_screen);
  };
}

}  // namespace

Commands ResultsView::commands(const std::function<void()>& reveal) {
  Commands commands;
  for (const Msg label : {Msg::show_answer, Msg::show_working, Msg::show_what_if, Msg::show_simulate}) {
    commands.push_back({.id = label, .run = [this, reveal, tab = static_cast<Tab>(commands.size())] {
                          tab_ = tab;
                          reveal();
                        }});
  }
  return commands;
}

bool ResultsView::follow_visit(Session& session) {
  const std::optional<Visit> visit = session.wanted();
  if (!visit) return false;
  const Ref at = visit->at;
  if (at.field == Field::variable_distribution || at.field == Field::correlation) {
    session.grant_visit();
    session.ui.later([&session, at] {
      at.field == Field::correlation ? edit_correlations(session) : edit_distribution(session, at.owner);
    });
  } else if (at.field == Field::willingness_to_pay) {
    tab_ = Tab::answer;
  } else if (what_if_.turn_to(at.field)) {
    tab_ = Tab::what_if;
    if (at.field == Field::risk_attitude) session.grant_visit();
  } else {
    return false;
  }
  return true;
}

void ResultsView::draw(Session& session, Box area) {
  constexpr float margin = 16;
  Ui& ui = session.ui;
  const Group region(
      ui, {.id = id_of(Msg::results), .role = Role::region, .name = ui.words(Msg::results), .box = area});
  const Box row = cut_top(area, 42).inset(margin, 0);
  ui.canvas.fill({row.x, row.bottom() - 1, row.width, 1}, Ink::border);
  const std::size_t tab = tabs(ui, Msg::results, tab_names, static_cast<std::size_t>(tab_), row);
  tab_ = static_cast<Tab>(tab);

  const ImGuiID id = id_of(tab_names.at(tab));
  const Response response =
      ui.control({.id = id, .role = Role::tabpanel, .name = ui.words(tab_names.at(tab)), .box = area});
  const Group panel(ui, id);
  ScrollArea scroll(ui, id_of(session.result()->model.id), area, margin, has_charts() ? 8 : 14);
  if (response.focused) scroll.scroll_by_keys();
  if (tab_ == Tab::what_if) return what_if_.draw(session, scroll.rest);
  if (tab_ == Tab::simulate) return simulate_.draw(session, scroll.rest);
  if (tab_ == Tab::answer) draw_price_of_effect(session, scroll.rest);
  panel_.draw(session, scroll.rest, tab, writer(session, tab_ == Tab::answer ? Part::answer : Part::working));
}

bool ResultsView::draw_strip(Session& session, const Box& strip) {
  Ui& ui = session.ui;
  const Report& report = strip_.report(session, 0, writer(session, Part::answer));
  Verdict verdict = std::get<Verdict>(report.blocks.front());
  if (const auto* notice = report.blocks.size() > 1 ? std::get_if<Notice>(&report.blocks[1]) : nullptr)
    verdict.text = notice->place + ": " + notice->cause;
  describe_verdict(ui, verdict, strip);
  const Response response =
      ui.control({.id = id_of(Msg::show_answer), .name = ui.words(Msg::show_answer), .box = strip});
  ui.canvas.fill(strip, verdict.recommends ? Ink::best_soft : Ink::hover);
  Box rest = strip.inset(12, 6);
  ui.canvas.label(cut_top(rest, 20), verdict.title, fonts::strong,
                  verdict.recommends ? Ink::best : Ink::text);
  ui.canvas.paragraph(rest, verdict.text, fonts::small, Ink::text, 2);
  if (response.clicked) tab_ = Tab::answer;
  return response.clicked;
}

}  // namespace forkwise::ui

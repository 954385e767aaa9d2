#include "ui/analysis/scenario_grid.hpp"

#include <algorithm>

#include "core/limits.hpp"
#include "ui/editors/editor.hpp"
#include "ui/widgets/buttons.hpp"

namespace forkwise::ui {
namespace {

constexpr Index first_scenario = 2;

struct ScenarioView {
  Shared<std::vector<Variable>> variables;
  Shared<std::vector<Scenario>> scenarios;
  std::vector<Index> rows;  // the places of the variables that a scenario sets, or could well set
  const Session& session;

  [[nodiscard]] GridCell cell(Index row, Index column) const {
    const Words& words = session.ui.words;
    const Index s = column - first_scenario;
    if (row == 0 && column < first_scenario)
      return {.text = words(column == 0 ? Msg::variable : Msg::now),
              .align = column == 0 ? Align::left : Align::right};
    if (row == 0)
      return {.text = (*scenarios)[s].name,
              .at = Ref{.field = Field::scenario_name, .row = s},
              .placeholder = words.name("", Msg::scenario_number, s),
              .align = Align::right};
    const Variable& variable = (*variables)[rows[row - 1]];
    const auto text_of = [&](const Cell& value) {
      return value.number() != nullptr ? words.number(*value.number(), 6) : value.text();
    };
    if (column == 0) return {.text = variable.name};
    if (column == 1) return {.text = text_of(variable.value), .align = Align::right, .ink = Ink::muted};
    static const Cell blank;
    const Cell* value = (*scenarios)[s].find(variable.id);
    const bool differs = value != nullptr && *value != variable.value;
    return {.text = value != nullptr ? text_of(*value) : "",
            .at = Ref{Field::scenario_value, variable.id, 0, s},
            .cell = value != nullptr ? value : &blank,
            .placeholder = words(Msg::unchanged),
            .align = Align::right,
            .ink = differs ? Ink::text : Ink::muted,
            .bold = differs};
  }
};

Commands using_commands(Session& session) {
  Commands commands;
  for (const Scenario& scenario : *session.book().scenarios) {
    const auto use = [&session, scenario] {
      for (const auto& [variable, value] : scenario.values)
        session.edit(SetText{{Field::variable_value, variable}, value.text()});
    };
    commands.push_back(
        {.run = use, .label = session.ui.words.name(scenario.name, Msg::scenario_number, commands.size())});
  }
  return commands;
}

}  // namespace

void draw_scenarios(Session& session, GridState& state, Box& rest) {
  Ui& ui = session.ui;
  const Workbook& book = session.book();
  const auto count = static_cast<Index>(book.scenarios->size());
  ScenarioView view{book.variables, book.scenarios, {}, session};
  for (Index place = 0; place < book.variables->size(); ++place) {
    const Variable& variable = (*book.variables)[place];
    const auto sets_it = [&](const Scenario& scenario) { return scenario.find(variable.id) != nullptr; };
    if (variable.value.is_constant() || std::ranges::any_of(*book.scenarios, sets_it))
      view.rows.push_back(place);
  }
  cut_top(rest, 4);
  if (count == 0) {
    note(ui, rest, ui.words(view.rows.empty() ? Msg::scenarios_need_variables : Msg::scenarios_start),
         fonts::label);
  } else {
    const GridModel model{
        .name = ui.words(Msg::scenarios),
        .rows = 1 + static_cast<Index>(view.rows.size()),
        .columns = first_scenario + count,
        .cell = [view](Index row, Index column) { return view.cell(row, column); },
        .across = {.first = first_scenario, .count = count, .fewest = 0, .name_at = [](Index s) {
                     return Ref{.field = Field::scenario_name, .row = s};
                   }}};
    grid(session, id_of(Msg::scenarios), model, state, rest, false);
  }
  cut_top(rest, 4);
  Box row = cut_top(rest, 38);
  Command add = adder(session, Msg::save_scenario, {.field = Field::scenario_name, .row = count});
  add.enabled = !view.rows.empty() && count < limits::scenarios;
  button_from_left(ui, add, row, count == 0 ? Look::primary : Look::quiet);
  if (count == 0) return;
  const Command use{Msg::use_scenario, Icon::check};
  menu_button(ui, use, cut_left(row, button_width(ui, use, Look::quiet)), Look::quiet,
              [&] { return using_commands(session); });
}

}  // namespace forkwise::ui

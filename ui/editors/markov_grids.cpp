#include "ui/editors/markov_grids.hpp"

#include "core/model/cell_label.hpp"
#include "core/report/markov.hpp"

namespace forkwise::ui {
namespace {

constexpr std::array<Msg, state_cells> state_cell_remarks{
    Msg::column_start_explained, Msg::column_each_cycle_explained, Msg::column_each_cycle_explained,
    Msg::column_entry_explained, Msg::column_entry_explained,      Msg::column_tunnel_explained};

std::string worded_value(const Words& words, const Ref& at, double value) {
  const auto column = static_cast<StateCell>(at.column);
  const bool is_move = at.field == Field::markov_move;
  if (at.field == Field::emission || (is_move && at.part == std::to_underlying(MoveTable::chance)))
    return words.probability(value);
  const bool is_cost =
      at.field == Field::strategy_cost || (is_move && at.part == std::to_underlying(MoveTable::cost)) ||
      (at.field == Field::markov_cell && (column == StateCell::cost || column == StateCell::entry_cost));
  return is_cost ? words.amount(value) : words.number(value, at.field == Field::lookup_key ? 10 : 4);
}

GridCell state_heading(const MarkovView& view, Index state, Align align = Align::left) {
  return {.text = view.markov().states[state]->name,
          .at = view.ref(Field::markov_state, state),
          .placeholder = view.words.name("", Msg::state_number, state),
          .align = align};
}

GridRun run_of_states(const MarkovView& view) {
  return {.first = 1, .count = view.states(), .name_at = [view](Index s) {
            return view.ref(Field::markov_state, s);
          }};
}

GridCell move_cell(const MarkovView& view, MoveTable table, Index from, Index to) {
  Ref at = view.ref(Field::markov_move, from, to);
  at.part = std::to_underlying(table);
  GridCell cell = view.input(at);
  if (from != to || table != MoveTable::chance) return cell;
  cell.ground = Ink::panel;
  if (!cell.cell->is_blank()) return cell;
  const double rest = value_at(*view.result, at, view.moment);
  cell.text = cell_label(Cell::rest(), rest, view.words.probability(rest), view.words);
  cell.ink = Ink::muted;
  return cell;
}

GridCell strategy_cell(MarkovView view, Index row, Index column) {
  const Markov& markov = view.markov();
  const bool is_parameter = row > 0 && row <= markov.parameters.size();
  const bool is_cost = row == markov.parameters.size() + 1;
  if (row == 0 && column == 0) return {.text = view.words(Msg::parameter_heading)};
  if (row == 0) {
    return {.text = markov.strategies[column - 1].name,
            .at = view.ref(Field::strategy_name, 0, column - 1),
            .placeholder = strategy_name(view.words, markov, column - 1),
            .align = Align::right};
  }
  if (column == 0 && is_parameter)
    return {.text = markov.parameters[row - 1].name,
            .at = view.ref(Field::parameter_name, row - 1),
            .placeholder = view.words(Msg::name)};
  if (column == 0)
    return {.text = view.words(is_cost ? Msg::one_off_cost : Msg::one_off_effect),
            .ink = Ink::muted,
            .remark = view.words(Msg::one_off_explained)};
  view.moment.strategy = column - 1;
  if (!is_parameter)
    return view.input(view.ref(is_cost ? Field::strategy_cost : Field::strategy_effect, 0, column - 1));
  GridCell cell = view.input(view.ref(Field::parameter_value, row - 1, column - 1));
  if (column > 1) cell.placeholder = view.words(Msg::as_the_first);
  return cell;
}

}  // namespace

GridCell MarkovView::input(const Ref& at) const {
  GridCell cell{.at = at, .cell = cell_at(markov(), at), .align = Align::right};
  if (cell.cell->is_blank()) return cell;
  const double value = cell.cell->number() != nullptr ? *cell.cell->number() : value_at(*result, at, moment);
  cell.text = cell_label(*cell.cell, value, worded_value(words, at, value), words, 18);
  if (cell.cell->formula() != nullptr && !cell.text.starts_with(cell.cell->text()))
    cell.remark = cell.cell->text();
  return cell;
}

GridModel moves_grid(Session& session, const MarkovView& view, MoveTable table) {
  return {.name = view.words(std::array{Msg::transitions_heading, Msg::transition_costs_heading,
                                        Msg::transition_effects_heading}
                                 .at(std::to_underlying(table))),
          .rows = 1 + view.states(),
          .columns = 1 + view.states(),
          .cell = [view, table](Index row, Index column) -> GridCell {
            if (row == 0 && column == 0)
              return {.text = view.words(Msg::from_down_to_across), .ink = Ink::muted};
            if (row == 0) return state_heading(view, column - 1, Align::right);
            return column == 0 ? state_heading(view, row - 1) : move_cell(view, table, row - 1, column - 1);
          },
          .down = run_of_states(view),
          .place_of = [table](const Ref& at) -> std::optional<GridPlace> {
            if (at.field == Field::markov_state && table == MoveTable::chance)
              return GridPlace{at.row + 1, 0};
            if (at.field != Field::markov_move || at.part != std::to_underlying(table)) return std::nullopt;
            return GridPlace{at.row + 1, (at.column == none ? at.row : at.column) + 1};
          },
          .takes_block = [&session, view, table](
                             const std::string& text,
                             bool at_corner) { return take_matrix(session, view, table, text, at_corner); }};
}

GridModel states_grid(const MarkovView& view, std::vector<StateCell> columns) {
  const bool starts_in_first = std::ranges::all_of(
      view.markov().states, [](const MarkovState& state) { return state[StateCell::start].is_blank(); });
  return {.name = view.words(Msg::states_heading),
          .rows = 1 + view.states(),
          .columns = static_cast<Index>(1 + columns.size()),
          .cell = [view, starts_in_first, columns = std::move(columns)](Index row, Index column) -> GridCell {
            if (column == 0)
              return row == 0 ? GridCell{.text = view.words(Msg::state)} : state_heading(view, row - 1);
            const auto which = std::to_underlying(columns[column - 1]);
            if (row == 0)
              return {.text = view.words(state_cell_titles.at(which)),
                      .align = Align::right,
                      .remark = view.words(state_cell_remarks.at(which))};
            GridCell cell = view.input(view.ref(Field::markov_cell, row - 1, which));
            if (row == 1 && column == 1 && starts_in_first) cell.placeholder = view.words(Msg::everyone);
            return cell;
          },
          .down = run_of_states(view)};
}

GridModel strategies_grid(const MarkovView& view, bool has_amounts) {
  const auto parameters = static_cast<Index>(view.markov().parameters.size());
  const auto strategies = static_cast<Index>(view.markov().strategies.size());
  const Index amounts = view.markov().objective.has_effects ? 2 : 1;
  return {.name = view.words(Msg::strategies_heading),
          .rows = 1 + parameters + (has_amounts ? amounts : 0),
          .columns = 1 + strategies,
          .cell = [view](Index row, Index column) { return strategy_cell(view, row, column); },
          .down = {.first = 1,
                   .count = parameters,
                   .fewest = 0,
                   .name_at = [view](Index p) { return view.ref(Field::parameter_name, p); }},
          .across = {.first = 1, .count = strategies, .name_at = [view](Index s) {
                       return view.ref(Field::strategy_name, 0, s);
                     }}};
}

GridModel lookups_grid(Session& session, const MarkovView& view) {
  const auto keys = static_cast<Index>(view.markov().tables->keys.size());
  const auto tables = static_cast<Index>(view.markov().tables->columns.size());
  return {.name = view.words(Msg::lookups_heading),
          .rows = 1 + keys,
          .columns = 1 + tables,
          .cell = [view](Index row, Index column) -> GridCell {
            if (row == 0 && column == 0) return {.text = view.words(Msg::key_heading)};
            if (row == 0)
              return {.text = view.markov().tables->columns[column - 1].name,
                      .at = view.ref(Field::lookup_name, 0, column - 1),
                      .placeholder = view.words(Msg::name),
                      .align = Align::right};
            if (column > 0) return view.input(view.ref(Field::lookup_value, row - 1, column - 1));
            GridCell key = view.input(view.ref(Field::lookup_key, row - 1));
            key.align = Align::left;
            key.placeholder = view.words(Msg::key_heading);
            return key;
          },
          .down = {.first = 1,
                   .count = keys,
                   .fewest = 0,
                   .name_at = [view](Index k) { return view.ref(Field::lookup_key, k); }},
          .across = {.first = 1,
                     .count = tables,
                     .fewest = 0,
                     .name_at = [view](Index t) { return view.ref(Field::lookup_name, 0, t); }},
          .takes_block = [&session, view](const std::string& text,
                                          bool) { return take_lookups(session, view, text); }};
}

GridModel emissions_grid(const MarkovView& view) {
  const auto symbols = static_cast<Index>(view.markov().symbols.size());
  return {.name = view.words(Msg::emissions_heading),
          .rows = 1 + view.states(),
          .columns = 1 + symbols,
          .cell = [view](Index row, Index column) -> GridCell {
            if (row == 0 && column == 0) return {.text = view.words(Msg::if_the_state_is)};
            if (column == 0) return {.text = state_name(view.words, view.markov(), row - 1)};
            if (row > 0) return view.input(view.ref(Field::emission, row - 1, column - 1));
            return {.text = view.markov().symbols[column - 1],
                    .at = view.ref(Field::symbol_name, 0, column - 1),
                    .placeholder = view.words.name("", Msg::numbered_symbol, column - 1),
                    .align = Align::right};
          },
          .across = {.first = 1, .count = symbols, .fewest = 0, .name_at = [view](Index s) {
                       return view.ref(Field::symbol_name, 0, s);
                     }}};
}

GridModel sequences_grid(Session& session, const MarkovView& view) {
  const auto count = static_cast<Index>(view.markov().sequences->size());
  return {.name = view.words(Msg::sequences_heading),
          .rows = 1 + count,
          .columns = 1,
          .cell = [view](Index row, Index) -> GridCell {
            if (row == 0) return {.text = view.words(Msg::sequences_heading)};
            return {.text = (*view.markov().sequences)[row - 1],
                    .at = view.ref(Field::markov_sequence, row - 1),
                    .placeholder = view.words(Msg::sequence_start)};
          },
          .down = {.first = 1,
                   .count = count,
                   .fewest = 0,
                   .name_at = [view](Index s) { return view.ref(Field::markov_sequence, s); }},
          .takes_block = [&session, view](const std::string& text,
                                          bool) { return take_sequences(session, view, text); }};
}

}  // namespace forkwise::ui

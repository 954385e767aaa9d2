#include "core/markov/markov.hpp"

#include "core/limits.hpp"
#include "core/markov/sequence_text.hpp"
#include "core/text/unicode.hpp"

namespace forkwise {
namespace {

/// Calls `use` with the cell, and with whatever shares it made the model's own first.
template <class Model, class Open, class Use>
void with_cell(Model& markov, const Ref& at, const Open& open, const Use& use) {
  const auto within = [&](auto& list, Index place) {
    if (place < list.size()) use(list[place]);
  };
  const auto of_state = [&](const auto& pick) {
    if (at.row < markov.states.size()) open(markov.states[at.row], pick);
  };
  switch (at.field) {
    case Field::markov_cycles: return use(markov.cycles);
    case Field::markov_cycle_length: return use(markov.cycle_length);
    case Field::markov_cohort: return use(markov.cohort);
    case Field::discount_rate: return use(markov.discount_rate);
    case Field::effect_discount_rate: return use(markov.effect_discount_rate);
    case Field::markov_weight: return use(markov.weight);
    case Field::markov_cell: return of_state([&](auto& state) { within(state.cells, at.column); });
    case Field::markov_move:
      return of_state([&](auto& state) { within(state.moves.at(at.part), at.column); });
    case Field::emission: return of_state([&](auto& state) { within(state.emissions, at.column); });
    case Field::strategy_cost:
    case Field::strategy_effect:
      if (at.column >= markov.strategies.size()) return;
      return use(at.field == Field::strategy_cost ? markov.strategies[at.column].cost
                                                  : markov.strategies[at.column].effect);
    case Field::parameter_value:
      if (at.row < markov.parameters.size()) within(markov.parameters[at.row].values, at.column);
      return;
    case Field::lookup_key: return open(markov.tables, [&](auto& tables) { within(tables.keys, at.row); });
    case Field::lookup_value:
      return open(markov.tables, [&](auto& tables) {
        if (at.column < tables.columns.size()) within(tables.columns[at.column].values, at.row);
      });
    default: return;
  }
}

bool is_effect(const Ref& at) {
  const auto cell = static_cast<StateCell>(at.column);
  return at.field == Field::strategy_effect || at.field == Field::effect_discount_rate ||
         (at.field == Field::markov_move && static_cast<MoveTable>(at.part) == MoveTable::effect) ||
         (at.field == Field::markov_cell && (cell == StateCell::effect || cell == StateCell::entry_effect));
}

void change_states(Markov& markov, const std::function<void(MarkovState&)>& use) {
  for (Shared<MarkovState>& state : markov.states) change(state, use);
}

void drop_effects(Markov& markov) {
  markov.effect_discount_rate = {};
  for (MarkovStrategy& strategy : markov.strategies) strategy.effect = {};
  change_states(markov, [](MarkovState& state) {
    for (const StateCell cell : {StateCell::effect, StateCell::entry_effect})
      state.cells.at(std::to_underlying(cell)) = {};
    std::ranges::fill(state.moves.back(), Cell());
  });
}

std::size_t uses_of_name(const Markov& markov, const std::string& name) {
  return static_cast<std::size_t>(
      std::ranges::count(markov.parameters, name, &MarkovParameter::name) +
      std::ranges::count(markov.tables->columns, name, &LookupTables::Column::name));
}

/// Formulas follow only from one sound name to another, so that they never come to mean something else.
void follow_name(Markov& markov, const std::string& from, const std::string& to) {
  const auto is_sound = [](const std::string& name) { return is_valid_name(name) && !is_markov_word(name); };
  if (!is_sound(from) || !is_sound(to) || uses_of_name(markov, from) != 0 || uses_of_name(markov, to) != 1)
    return;
  const Objective objective = markov.objective;
  change_cells(markov, [&](const Cell& cell) {
    return cell.formula() != nullptr && cell.formula()->text.contains(from)
               ? Cell::typed(with_name_replaced(cell.formula()->text, from, to))
               : cell;
  });
  markov.objective = objective;
}

void rename_symbol(Markov& markov, Index place, const std::string& name) {
  const std::string old = std::exchange(markov.symbols[place], name);
  if (trimmed(name).empty() || name.contains(',') || std::ranges::contains(markov.symbols, old) ||
      std::ranges::count(markov.symbols, name) > 1)
    return;
  change(markov.sequences, [&](std::vector<std::string>& sequences) {
    for (std::string& text : sequences) {
      const std::vector<std::string_view> typed = symbols_in(text, std::array{old});
      std::vector<std::string> steps(typed.begin(), typed.end());
      if (!std::ranges::contains(steps, old)) continue;
      std::ranges::replace(steps, old, name);
      text = join(steps, ", ");
    }
  });
}

void set_markov_text(Markov& markov, const SetText& edit) {
  const Ref& at = edit.at;
  if (at.field == Field::markov_state && at.row < markov.states.size()) {
    change(markov.states[at.row], [&](MarkovState& state) { state.name = edit.text; });
  } else if (at.field == Field::strategy_name && at.column < markov.strategies.size()) {
    markov.strategies[at.column].name = edit.text;
  } else if (at.field == Field::parameter_name && at.row < markov.parameters.size()) {
    follow_name(markov, std::exchange(markov.parameters[at.row].name, edit.text), edit.text);
  } else if (at.field == Field::lookup_name && at.column < markov.tables->columns.size()) {
    const std::string old = markov.tables->columns[at.column].name;
    change(markov.tables, [&](LookupTables& tables) { tables.columns[at.column].name = edit.text; });
    follow_name(markov, old, edit.text);
  } else if (at.field == Field::symbol_name && at.column < markov.symbols.size()) {
    rename_symbol(markov, at.column, edit.text);
  } else if (at.field == Field::markov_sequence && at.row < markov.sequences->size()) {
    change(markov.sequences, [&](std::vector<std::string>& sequences) { sequences[at.row] = edit.text; });
  } else if (markov.objective.has_effects || !is_effect(at)) {
    with_cell(
        markov, at, [](auto& shared, const auto& use) { change(shared, use); },
        [&](Cell& cell) { cell = edit.cell(); });
  }
}

bool stays_within(const ModelEdit& edit, std::size_t size, std::size_t fewest, std::size_t most) {
  if (std::holds_alternative<Insert>(edit)) return size < most;
  return !std::holds_alternative<Remove>(edit) || size > fewest;
}

void rearrange_markov_states(Markov& markov, const ModelEdit& edit, Index row) {
  if (!stays_within(edit, markov.states.size(), 1, limits::markov_states)) return;
  std::vector<std::uint8_t> is_watched(markov.states.size());
  is_watched[markov.watched] = 1;
  rearrange<std::uint8_t>(is_watched, edit, row, 0);
  markov.watched = static_cast<Index>(std::ranges::max_element(is_watched) - is_watched.begin());
  rearrange(markov.states, edit, row, Shared<MarkovState>(markov.blank_state(inserted_name(edit))));
  change_states(markov, [&](MarkovState& state) {
    for (std::vector<Cell>& cells : state.moves) rearrange(cells, edit, row, {});
  });
}

/// A blank value is as the first strategy's, so when another comes first the values are spelled out.
void rearrange_strategies(Markov& markov, const ModelEdit& edit, Index column) {
  if (!stays_within(edit, markov.strategies.size(), 1, limits::strategies)) return;
  rearrange(markov.strategies, edit, column, {inserted_name(edit)});
  for (MarkovParameter& parameter : markov.parameters) {
    std::vector<Cell>& values = parameter.values;
    const Cell first = values.front();
    rearrange(values, edit, column, {});
    if (values.front().is_blank()) values.front() = first;
    if (values.front() != first) std::ranges::replace(values, Cell(), first);
  }
}

void rearrange_tables(LookupTables& tables, const ModelEdit& edit) {
  const Ref& at = target_of(edit);
  if (std::holds_alternative<Insert>(edit) &&
      (tables.keys.size() + 1) * (tables.columns.size() + 1) > limits::table_cells)
    return;
  if (at.field == Field::lookup_name)
    return rearrange(tables.columns, edit, at.column,
                     {inserted_name(edit), std::vector<Cell>(tables.keys.size())});
  rearrange(tables.keys, edit, at.row, {});
  for (LookupTables::Column& column : tables.columns) rearrange(column.values, edit, at.row, {});
}

void rearrange_markov(Markov& markov, const ModelEdit& edit) {
  const Ref& at = target_of(edit);
  if (at.field == Field::markov_state) rearrange_markov_states(markov, edit, at.row);
  if (at.field == Field::strategy_name) rearrange_strategies(markov, edit, at.column);
  if (at.field == Field::parameter_name &&
      stays_within(edit, markov.parameters.size(), 0, limits::markov_parameters))
    rearrange(markov.parameters, edit, at.row,
              {inserted_name(edit), std::vector<Cell>(markov.strategies.size())});
  if (at.field == Field::lookup_name || at.field == Field::lookup_key)
    change(markov.tables, [&](LookupTables& tables) { rearrange_tables(tables, edit); });
  if (at.field == Field::markov_sequence)
    change(markov.sequences,
           [&](auto& sequences) { rearrange(sequences, edit, at.row, inserted_name(edit)); });
  if (at.field == Field::symbol_name &&
      stays_within(edit, markov.symbols.size(), 0, limits::markov_symbols)) {
    rearrange(markov.symbols, edit, at.column, inserted_name(edit));
    change_states(markov, [&](MarkovState& state) { rearrange(state.emissions, edit, at.column, {}); });
  }
}

}  // namespace

MarkovState Markov::blank_state(std::string name) const {
  MarkovState state{.name = std::move(name), .emissions = std::vector<Cell>(symbols.size())};
  state.moves.fill(std::vector<Cell>(states.size()));
  return state;
}

bool Markov::has_rewards() const {
  const auto has_cost = [](const MarkovState& state) {
    return !state[StateCell::cost].is_blank() || !state[StateCell::entry_cost].is_blank() ||
           !std::ranges::all_of(state[MoveTable::cost], &Cell::is_blank);
  };
  return objective.has_effects || std::ranges::any_of(states, has_cost) ||
         !std::ranges::all_of(strategies, &Cell::is_blank, &MarkovStrategy::cost);
}

Markov markov_of(std::span<const std::string> states, std::vector<std::string> symbols) {
  Markov markov{.states = std::vector<Shared<MarkovState>>(states.size()), .symbols = std::move(symbols)};
  for (std::size_t i = 0; i < states.size(); ++i) markov.states[i] = markov.blank_state(states[i]);
  return markov;
}

std::string state_name(const Words& words, const Markov& markov, std::size_t state) {
  return words.name(markov.states[state]->name, Msg::state_number, state);
}

std::string strategy_name(const Words& words, const Markov& markov, std::size_t strategy) {
  return words.name(markov.strategies[strategy].name, Msg::numbered_strategy, strategy);
}

std::string symbol_name(const Words& words, const Markov& markov, std::size_t symbol) {
  return words.name(markov.symbols[symbol], Msg::numbered_symbol, symbol);
}

void apply(Markov& markov, const ModelEdit& edit) {
  const bool had_effects = markov.objective.has_effects;
  if (apply(markov.objective, edit)) {
    if (had_effects && !markov.objective.has_effects) drop_effects(markov);
  } else if (const auto* text = std::get_if<SetText>(&edit)) {
    set_markov_text(markov, *text);
  } else if (const auto* option = std::get_if<SetOption>(&edit)) {
    const auto value = static_cast<Index>(option->value);
    if (option->at.field == Field::markov_correction && value < correction_keys.size())
      markov.correction = static_cast<Correction>(value);
    if (option->at.field == Field::markov_watched && value < markov.states.size()) markov.watched = value;
  } else {
    rearrange_markov(markov, edit);
  }
}

void change_cells(Markov& markov, const CellChange& changed) {
  const auto change_all = [&](std::span<Cell> cells) {
    for (Cell& cell : cells) cell = cell.formula() != nullptr ? changed(cell) : cell;
  };
  change_cells(markov.objective, changed);
  for (Cell* cell : {&markov.cycles, &markov.cycle_length, &markov.cohort, &markov.discount_rate,
                     &markov.effect_discount_rate, &markov.weight})
    *cell = changed(*cell);
  change_states(markov, [&](MarkovState& state) {
    change_all(state.cells);
    change_all(state.emissions);
    for (std::vector<Cell>& row : state.moves) change_all(row);
  });
  for (MarkovStrategy& strategy : markov.strategies) {
    strategy.cost = changed(strategy.cost);
    strategy.effect = changed(strategy.effect);
  }
  for (MarkovParameter& parameter : markov.parameters) change_all(parameter.values);
}

const Cell* cell_at(const Markov& markov, const Ref& at) {
  const Cell* found = nullptr;
  with_cell(
      markov, at, [](const auto& shared, const auto& use) { use(*shared); },
      [&](const Cell& cell) { found = &cell; });
  return found;
}

}  // namespace forkwise

#include "core/report/markov.hpp"

namespace forkwise {
namespace {

Message describe_cell(const Markov& markov, const Ref& at, const Words& words) {
  const auto state = [&](std::string_view name, Index place) {
    return Argument{name, state_name(words, markov, place)};
  };
  const Argument row{"number", words.count(at.row + 1)};
  const Argument column{"number", words.count(at.column + 1)};
  switch (at.field) {
    case Field::markov_cycles: return {Msg::markov_cycles_place};
    case Field::markov_cycle_length: return {Msg::markov_cycle_length_place};
    case Field::markov_cohort: return {Msg::markov_cohort_place};
    case Field::discount_rate: return {Msg::discount_rate};
    case Field::effect_discount_rate: return {Msg::effect_discount_place};
    case Field::markov_weight: return {Msg::markov_weight_place};
    case Field::markov_state: return {Msg::place_state, {{"state", "(" + row.value + ")"}}};
    case Field::markov_cell:
      if (at.row == none) return {Msg::place_start_shares};
      return {Msg::place_state_cell,
              {{"cell", words(state_cell_titles.at(at.column))}, state("state", at.row)}};
    case Field::markov_move:
      if (at.column == none) return {Msg::place_moves_from, {state("from", at.row)}};
      return {std::array{Msg::place_move_chance, Msg::place_move_cost, Msg::place_move_effect}.at(at.part),
              {state("from", at.row), state("to", at.column)}};
    case Field::strategy_name: return {Msg::numbered_strategy, {column}};
    case Field::strategy_cost:
    case Field::strategy_effect:
      return {at.field == Field::strategy_cost ? Msg::place_strategy_cost : Msg::place_strategy_effect,
              {{"strategy", strategy_name(words, markov, at.column)}}};
    case Field::parameter_name: return {Msg::place_parameter_name, {row}};
    case Field::parameter_value:
      return {markov.strategies.size() > 1 ? Msg::place_parameter_under : Msg::place_parameter,
              {{"name", words.name(markov.parameters[at.row].name)},
               {"strategy", strategy_name(words, markov, at.column)}}};
    case Field::lookup_name: return {Msg::place_lookup_name, {column}};
    case Field::lookup_key: return {Msg::place_lookup_key, {row}};
    case Field::lookup_value:
      return {Msg::place_lookup_value, {row, {"name", words.name(markov.tables->columns[at.column].name)}}};
    case Field::symbol_name: return {Msg::place_symbol, {column}};
    case Field::emission:
      if (at.column == none) return {Msg::place_emissions, {state("state", at.row)}};
      return {Msg::place_emission,
              {state("state", at.row), {"symbol", symbol_name(words, markov, at.column)}}};
    case Field::markov_sequence: return {Msg::numbered_sequence, {row}};
    default: return {Msg::markov_settings_place};
  }
}

}  // namespace

Message describe(const Markov& markov, const Ref& at, const Words& words) {
  const auto [part, strategy, cycle] = DetailedPart::of(at.part);
  Message place = describe_cell(markov, {at.field, at.owner, part, at.row, at.column}, words);
  if (strategy != none && at.field != Field::parameter_value)
    place = {Msg::place_under,
             {{"place", words(place)}, {"strategy", strategy_name(words, markov, strategy)}}};
  if (cycle != none) place = {Msg::place_in_cycle, {{"place", words(place)}, {"cycle", words.count(cycle)}}};
  return place;
}

std::vector<std::string> state_names(const Words& words, const Markov& markov) {
  std::vector<std::string> names;
  for (std::size_t state = 0; state < markov.states.size(); ++state)
    names.push_back(state_name(words, markov, state));
  return names;
}

std::string under_strategy(const Words& words, Msg title, const Markov& markov, std::size_t strategy) {
  if (markov.strategies.size() == 1) return words(title);
  return words(Msg::place_under,
               {{"place", words(title)}, {"strategy", strategy_name(words, markov, strategy)}});
}

}  // namespace forkwise

#include "core/io/workbook_markov.hpp"

#include <ranges>

#include "core/io/workbook_parts.hpp"
#include "core/limits.hpp"

namespace forkwise {
namespace {

constexpr std::array<std::string_view, state_cells> state_cell_keys{"start",      "cost",         "effect",
                                                                    "entry_cost", "entry_effect", "tunnel"};
constexpr std::array<std::string_view, 3> move_keys{"transitions", "transition_costs", "transition_effects"};
constexpr std::array<std::pair<std::string_view, Cell Markov::*>, 6> setting_keys{{
    {"cycles", &Markov::cycles},
    {"cycle_length", &Markov::cycle_length},
    {"cohort", &Markov::cohort},
    {"discount_rate", &Markov::discount_rate},
    {"effect_discount_rate", &Markov::effect_discount_rate},
    {"weight", &Markov::weight},
}};

bool has_any(std::span<const Cell> cells) { return !std::ranges::all_of(cells, &Cell::is_blank); }

std::vector<std::string> read_texts(const JsonObject& object, std::string_view key) {
  std::vector<std::string> texts;
  for (const nlohmann::json& value : object.list(key)) texts.push_back(object.as_text(value, key));
  return texts;
}

void read_states(const JsonObject& model, Markov& markov, std::size_t& cells) {
  const std::span<const nlohmann::json> states = filled_list(model, "states");
  limit(model, states.size(), limits::markov_states, Msg::markov_states_too_many);
  count_cells(model, states.size(), (move_keys.size() * states.size()) + markov.symbols.size(), cells);
  std::vector<std::string_view> keys{"name", "emissions", "watched"};
  keys.insert(keys.end(), state_cell_keys.begin(), state_cell_keys.end());
  keys.insert(keys.end(), move_keys.begin(), move_keys.end());
  for (const nlohmann::json& value : states) {
    const JsonObject object = model.item(value, Msg::in_state, markov.states.size());
    object.allow(keys);
    MarkovState state{
        .name = object.text("name"),
        .emissions = read_row(object, object.list("emissions"), "emissions", markov.symbols.size())};
    for (std::size_t i = 0; i < state_cells; ++i) state.cells.at(i) = object.cell(state_cell_keys.at(i));
    for (std::size_t i = 0; i < move_keys.size(); ++i)
      state.moves.at(i) = read_row(object, object.list(move_keys.at(i)), move_keys.at(i), states.size());
    if (object.flag("watched")) markov.watched = static_cast<Index>(markov.states.size());
    markov.objective.has_effects |=
        has_any(std::array{state[StateCell::effect], state[StateCell::entry_effect]}) ||
        has_any(state[MoveTable::effect]);
    markov.states.emplace_back(std::move(state));
  }
}

void read_strategies(const JsonObject& model, Markov& markov) {
  limit(model, model.list("strategies").size(), limits::strategies, Msg::strategies_too_many);
  limit(model, model.list("parameters").size(), limits::markov_parameters, Msg::parameters_too_many);
  if (!model.list("strategies").empty()) markov.strategies.clear();
  for (const nlohmann::json& value : model.list("strategies")) {
    const JsonObject object = model.item(value, Msg::in_strategy, markov.strategies.size());
    object.allow({"name", "cost", "effect"});
    markov.strategies.push_back({object.text("name"), object.cell("cost"), object.cell("effect")});
    markov.objective.has_effects |= !markov.strategies.back().effect.is_blank();
  }
  for (const nlohmann::json& value : model.list("parameters")) {
    const JsonObject object = model.item(value, Msg::in_parameter, markov.parameters.size());
    object.allow({"name", "values"});
    markov.parameters.push_back(
        {object.text("name"), read_row(object, object.list("values"), "values", markov.strategies.size())});
  }
}

LookupTables read_lookups(const JsonObject& model, std::size_t& cells) {
  const std::span<const nlohmann::json> keys = model.list("table_keys");
  count_cells(model, keys.size() + 1, model.list("tables").size() + 1, cells);
  LookupTables tables{read_row(model, keys, "table_keys", keys.size())};
  for (const nlohmann::json& value : model.list("tables")) {
    const JsonObject object = model.item(value, Msg::in_lookup, tables.columns.size());
    object.allow({"name", "values"});
    tables.columns.push_back(
        {object.text("name"), read_row(object, object.list("values"), "values", keys.size())});
  }
  return tables;
}

}  // namespace

Markov read_markov(const JsonObject& model, std::size_t& cells) {
  std::vector<std::string_view> keys{"correction", "strategies", "parameters", "table_keys",
                                     "tables",     "symbols",    "states",     "sequences"};
  std::ranges::copy(setting_keys | std::views::keys, std::back_inserter(keys));
  Markov markov{.objective = read_objective(model, std::move(keys))};
  if (model.find("goal") == nullptr) markov.objective.goal = Goal::minimize;
  for (const auto& [key, member] : setting_keys) markov.*member = model.cell(key);
  markov.objective.has_effects |= !markov.effect_discount_rate.is_blank();
  markov.correction = static_cast<Correction>(
      model.choice("correction", correction_keys)
          .value_or(markov.weight.is_blank() ? 0 : std::to_underlying(Correction::custom)));
  limit(model, model.list("symbols").size(), limits::markov_symbols, Msg::symbols_too_many);
  markov.symbols = read_texts(model, "symbols");
  markov.sequences = read_texts(model, "sequences");
  read_strategies(model, markov);
  markov.tables = read_lookups(model, cells);
  read_states(model, markov, cells);
  return markov;
}

void write_markov(JsonText& out, const Markov& markov) {
  for (const auto& [key, member] : setting_keys) out.optional(key, markov.*member);
  out.key("correction").text(correction_keys.at(std::to_underlying(markov.correction)));
  const auto write_values = [&](const auto& named) {
    out.key("name").text(named.name);
    out.key("values").cells(named.values);
  };
  if (markov.strategies != std::vector<MarkovStrategy>(1)) {
    out.objects("strategies", markov.strategies, [&](const MarkovStrategy& strategy) {
      out.key("name").text(strategy.name);
      out.optional("cost", strategy.cost);
      out.optional("effect", strategy.effect);
    });
  }
  if (!markov.parameters.empty()) out.objects("parameters", markov.parameters, write_values);
  if (!markov.tables->keys.empty()) out.key("table_keys").cells(markov.tables->keys);
  if (!markov.tables->columns.empty()) out.objects("tables", markov.tables->columns, write_values);
  if (!markov.symbols.empty()) out.key("symbols").texts(markov.symbols);
  Index place = 0;
  out.objects("states", markov.states, [&](const MarkovState& state) {
    out.key("name").text(state.name);
    if (place++ == markov.watched && markov.watched > 0) out.key("watched").flag(true);
    for (std::size_t i = 0; i < state_cells; ++i) out.optional(state_cell_keys.at(i), state.cells.at(i));
    for (std::size_t i = 0; i < move_keys.size(); ++i) {
      if (has_any(state.moves.at(i))) out.key(move_keys.at(i)).cells(state.moves.at(i));
    }
    if (has_any(state.emissions)) out.key("emissions").cells(state.emissions);
  });
  if (markov.sequences->empty()) return;
  out.key("sequences").open_list(JsonText::Layout::line_each);
  for (const std::string& sequence : *markov.sequences) out.text(sequence);
  out.close();
}

}  // namespace forkwise

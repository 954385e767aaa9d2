#include "core/markov/cells.hpp"

#include "core/limits.hpp"

namespace forkwise {

MarkovCells::MarkovCells(const Markov& markov, Id model, SheetBuilder& builder, Index cycles)
    : markov_(markov),
      model_(model),
      builder_(builder),
      known_(markov.parameters.size() * markov.strategies.size()),
      withheld_(builder.constant(withheld)) {
  builder.bind(cycles_name, builder.constant(cycles));
  builder.bind(cycle_name, withheld_);
  builder.bind(state_time_name, withheld_);
  for (Index column = 0; column < markov.tables->columns.size(); ++column) bind_table(column);
  for (Index place = 0; place < markov.parameters.size(); ++place) {
    const std::string& name = markov.parameters[place].name;
    if (!claim(name, {Field::parameter_name, model, 0, place})) continue;
    names_[name] = place;
    builder.bind(name, withheld_);
  }
}

bool MarkovCells::claim(const std::string& name, const Ref& at) {
  if (name.empty()) {
    builder_.report({at, {Msg::markov_name_missing}, Problem::Kind::missing});
  } else if (!is_valid_name(name)) {
    builder_.report({at, {Msg::variable_bad_name, {{"name", name}}}});
  } else if (is_markov_word(name) || builder_.is_variable(name) || !names_.emplace(name, none).second) {
    builder_.report({at, {Msg::markov_name_taken, {{"name", name}}}});
  } else {
    return true;
  }
  return false;
}

void MarkovCells::bind_table(Index column) {
  const LookupTables& tables = *markov_.tables;
  const auto number_in = [&](const Cell& cell, const Ref& at) -> std::optional<double> {
    if (const std::optional<double> number = plain_number_in(cell)) return number;
    builder_.report({at, {cell.is_blank() ? Msg::cell_missing : Msg::lookup_needs_numbers}});
    return std::nullopt;
  };
  std::map<double, double> rows;
  for (Index row = 0; row < tables.keys.size(); ++row) {
    if (tables.columns[column].values[row].is_blank()) continue;
    const Ref at{Field::lookup_key, model_, 0, row};
    const auto key = number_in(tables.keys[row], at);
    const auto value =
        number_in(tables.columns[column].values[row], {Field::lookup_value, model_, 0, row, column});
    if (key && value && !rows.emplace(*key, *value).second)
      builder_.report({at, {Msg::lookup_key_twice, {{"value", tables.keys[row].text()}}}});
  }
  Lookup table;
  for (const auto [key, value] : rows) {
    table.keys.push_back(key);
    table.values.push_back(value);
  }
  const std::string& name = tables.columns[column].name;
  if (claim(name, {Field::lookup_name, model_, 0, 0, column})) builder_.bind(name, std::move(table));
}

bool MarkovCells::is_full() const { return builder_.slots() > limits::markov_slots; }

Index MarkovCells::column_for(Index place, Index strategy) const {
  return markov_.parameters[place].values[strategy].is_blank() ? 0 : strategy;
}

Dependence MarkovCells::parameter_dependence(Index place, Index strategy) {
  Known& known = known_[(place * markov_.strategies.size()) + strategy];
  const Index column = column_for(place, strategy);
  if (known.mark == Known::Mark::open) {
    known.mark = Known::Mark::circular;
    std::vector<std::string> names;
    for (const Index each : std::span(std::ranges::find(path_, place), path_.end()))
      names.push_back(markov_.parameters[each].name);
    builder_.report({{Field::parameter_value, model_, 0, place, column},
                     {Msg::parameter_circle, {circle_of(std::move(names))}}});
  } else if (known.mark == Known::Mark::fresh) {
    known.mark = Known::Mark::open;
    path_.push_back(place);
    const std::vector<Cell>& values = markov_.parameters[place].values;
    known.dependence = dependence(values[column], strategy);
    known.dependence |= {.strategy = !std::ranges::all_of(std::span(values).subspan(1), &Cell::is_blank)};
    path_.pop_back();
    if (known.mark == Known::Mark::open) known.mark = Known::Mark::done;
  }
  return known.dependence;
}

Dependence MarkovCells::dependence(const Cell& cell, Index strategy) {
  Dependence found;
  if (cell.formula() == nullptr) return found;
  for (const Term& term : cell.formula()->terms) {
    if (term.op != Op::name) continue;
    found |= {.cycle = term.name == cycle_name, .state_time = term.name == state_time_name};
    if (const auto named = names_.find(term.name); named != names_.end() && named->second != none)
      found |= parameter_dependence(named->second, strategy);
  }
  return found;
}

Ref MarkovCells::detailed(Ref at, Dependence dependence, Occasion when) const {
  at.part =
      DetailedPart{at.part, dependence.strategy ? when.strategy : none, dependence.cycle ? when.cycle : none}
          .packed();
  return at;
}

Slot MarkovCells::whole_number(Index number) {
  while (whole_numbers_.size() <= number)
    whole_numbers_.push_back(builder_.constant(static_cast<double>(whole_numbers_.size())));
  return whole_numbers_[number];
}

Slot MarkovCells::parameter(Index place, Occasion when) {
  const Dependence depends = parameter_dependence(place, when.strategy);
  if (known_[(place * markov_.strategies.size()) + when.strategy].mark == Known::Mark::circular)
    return withheld_;
  const std::array key{place, when.strategy, depends.cycle ? when.cycle : none,
                       depends.state_time ? when.state_time : none};
  if (const auto found = parameters_.find(key); found != parameters_.end()) return found->second;
  const Index column = column_for(place, when.strategy);
  const Ref at{Field::parameter_value, model_, 0, place, column};
  const Cell& cell = markov_.parameters[place].values[column];
  return parameters_[key] =
             cell.is_blank() ? builder_.cell(cell, at, Rule::amount) : slot(cell, at, Rule::amount, when);
}

Slot MarkovCells::slot(const Cell& cell, const Ref& at, Rule rule, Occasion when) {
  if (cell.is_blank() || is_full()) return builder_.zero();
  std::vector<std::string_view> names;
  std::vector<Slot> slots;
  for (const Term& term :
       cell.formula() != nullptr ? std::span(cell.formula()->terms) : std::span<const Term>()) {
    const auto named = names_.find(term.name);
    if (term.op != Op::name) continue;
    if (term.name == cycle_name || term.name == state_time_name) {
      names.push_back(term.name == cycle_name ? cycle_name : state_time_name);
      slots.push_back(whole_number(term.name == cycle_name ? when.cycle : when.state_time));
    } else if (named != names_.end() && named->second != none) {
      names.push_back(named->first);
      slots.push_back(parameter(named->second, when));
    }
  }
  const auto [entry, is_new] = compiled_.try_emplace({at, slots});
  if (!is_new) return entry->second;
  for (std::size_t i = 0; i < names.size(); ++i) builder_.bind(names[i], slots[i]);
  return entry->second = builder_.cell(cell, detailed(at, dependence(cell, when.strategy), when), rule);
}

Shares MarkovCells::shares(std::vector<SheetBuilder::Entry> entries, const Ref& whole, Occasion when) {
  Dependence depends;
  std::vector<Slot> slots;
  // A row of plain numbers goes on the sheet as one, so that What if can make room within it.
  const bool has_formula = std::ranges::any_of(
      entries, [](const auto& each) { return each.cell->formula() != nullptr && !each.cell->is_constant(); });
  for (SheetBuilder::Entry& entry : entries) {
    if (!has_formula || entry.cell->is_rest()) continue;
    depends |= dependence(*entry.cell, when.strategy);
    slots.push_back(entry.known = slot(*entry.cell, entry.at, Rule::probability, when));
  }
  const auto [entry, is_new] = compiled_.try_emplace({whole, std::move(slots)});
  if (is_new) entry->second = builder_.probabilities(entries, detailed(whole, depends, when)).first;
  return {entry->second, entry->second + static_cast<Slot>(entries.size())};
}

}  // namespace forkwise

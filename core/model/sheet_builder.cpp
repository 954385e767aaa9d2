#include <algorithm>

#include "core/limits.hpp"
#include "core/math/compare.hpp"
#include "core/model/sheet.hpp"
#include "core/text/words.hpp"

namespace forkwise {
namespace {

Ref value_of(const Variable& variable) { return {Field::variable_value, variable.id}; }

}  // namespace

SheetBuilder::SheetBuilder(const FormulaScope& scope) : variables_(scope.variables), linker_(scope.linker) {
  const std::span<const Variable> variables = variables_;
  for (const Variable& variable : variables) {
    const Slot slot = sheet_.tape.constant(withheld);
    const Ref at{Field::variable_name, variable.id};
    if (!is_valid_name(variable.name)) {
      report({at, {Msg::variable_bad_name, {{"name", variable.name}}}});
    } else if (slot_of_name_.emplace(variable.name, slot).second) {
      names_.emplace_back(variable.name);
    } else {
      report({at, {Msg::variable_twice, {{"name", variable.name}}}});
    }
  }
  zero_ = sheet_.tape.constant(0);
  one_ = sheet_.tape.constant(1);
  // Which of two variables with one name is meant cannot be guessed.
  for (Slot slot = 0; slot < variables.size(); ++slot) {
    const auto found = slot_of_name_.find(variables[slot].name);
    if (found != slot_of_name_.end() && found->second != slot) found->second = sheet_.tape.constant(withheld);
  }
  compile_variables();
}

void SheetBuilder::bind(std::string_view name, Slot slot) {
  if (slot_of_name_.insert_or_assign(name, slot).second) names_.push_back(name);
}

void SheetBuilder::bind(std::string_view name, Lookup table) {
  tables_[name] = constant(static_cast<double>(sheet_.tape.tables.size()));
  sheet_.tape.tables.push_back(std::move(table));
}

std::vector<SheetBuilder::Use> SheetBuilder::uses_of(const Variable& variable) {
  std::vector<Use> uses;
  if (variable.value.formula() == nullptr) return uses;
  for (const Term& term : variable.value.formula()->terms) {
    if (term.op == Op::link && find_link(term.name)) {
      const Source& source = *find_link(term.name)->source;
      for (const Slot each : source.variables) uses.push_back({each, &source.name});
    } else if (const auto used = slot_of_name_.find(term.name);
               used != slot_of_name_.end() && used->second < variables_.size()) {
      uses.push_back({used->second, nullptr});
    }
  }
  return uses;
}

/// Depth first, so that each variable's code follows that of the ones it uses.
void SheetBuilder::compile_variables() {
  enum class Mark : std::uint8_t { fresh, open, circular, done };
  struct Visit {
    Index variable;
    std::vector<Use> uses;
    std::size_t next = 0;
  };
  std::vector<Mark> marks(variables_.size());
  std::vector<Visit> path;
  const auto open = [&](Index variable) {
    marks[variable] = Mark::open;
    note_links(variables_[variable]);
    path.push_back({variable, uses_of(variables_[variable])});
  };
  for (Index start = 0; start < variables_.size(); ++start) {
    if (marks[start] == Mark::fresh) open(start);
    while (!path.empty()) {
      Visit& visit = path.back();
      if (visit.next == visit.uses.size()) {
        const Variable& variable = variables_[visit.variable];
        if (marks[visit.variable] == Mark::open)
          fill(visit.variable, variable.value, value_of(variable), Rule::amount);
        marks[visit.variable] = Mark::done;
        path.pop_back();
      } else if (const Index used = visit.uses[visit.next++].variable; marks[used] == Mark::fresh) {
        open(used);
      } else if (marks[used] == Mark::open) {
        marks[used] = Mark::circular;
        std::vector<std::string> names;
        for (const Visit& each : std::span(std::ranges::find(path, used, &Visit::variable), path.end())) {
          if (names.size() > longest_circle) break;
          names.push_back(variables_[each.variable].name);
          if (const std::string* model = each.uses[each.next - 1].through) names.push_back(*model);
        }
        report({value_of(variables_[used]), {Msg::variable_circle, {circle_of(std::move(names))}}});
      }
    }
  }
}

Slot SheetBuilder::cell(const Cell& cell, const Ref& at, Rule rule) {
  const Slot slot = sheet_.tape.constant(withheld);
  fill(slot, cell, at, rule);
  return slot;
}

Slot SheetBuilder::cell_or(double if_blank, const Cell& cell, const Ref& at, Rule rule) {
  return cell.is_blank() ? sheet_.tape.constant(if_blank) : this->cell(cell, at, rule);
}

void SheetBuilder::note_number(Slot slot, const Cell& cell, const Ref& at, Rule rule) {
  if (sheet_.numbers.size() > limits::varied_numbers || at.is_variable()) return;
  if (cell.is_constant() && cell != Cell(0.0))
    sheet_.numbers.push_back({.at = at, .slot = slot, .rule = rule});
}

void SheetBuilder::fill(Slot slot, const Cell& cell, const Ref& at, Rule rule) {
  note_number(slot, cell, at, rule);
  if (const double* number = cell.number()) {
    sheet_.tape.start[slot] = *number;
    // Most cells of a large model are plain payoffs, which need no second look.
    if (rule == Rule::amount && !at.is_variable() && std::abs(*number) <= limits::amount) return;
  } else if (cell.is_blank()) {
    report({at,
            {rule == Rule::probability && at.field < Field::cause_name ? Msg::probability_needed
                                                                       : Msg::cell_missing},
            Problem::Kind::missing});
  } else if (cell.is_rest()) {
    report({at, {Msg::rest_misplaced}});
  } else {
    fill_formula(slot, cell, at);
  }
  checked(slot, at, rule);
}

void SheetBuilder::fill_formula(Slot slot, const Cell& cell, const Ref& at) {
  const Formula& formula = *cell.formula();
  const auto fail = [&](Message cause, std::uint32_t character) {
    report({.at = at, .cause = std::move(cause), .formula = formula.text, .character = character});
  };
  if (formula.error) return fail(formula.error->cause, formula.error->character);

  Tape& tape = sheet_.tape;
  const auto first = static_cast<Index>(tape.code.size());
  term_slots_.clear();
  for (const Term& term : formula.terms) {
    if (term.op == Op::number) {
      term_slots_.push_back(tape.constant(term.number));
      continue;
    }
    const auto named = term.name.empty() ? none : slot_for(term);
    if (!named) return fail(named.error(), term.character);
    if (term.op == Op::name) {
      term_slots_.push_back(*named);
      continue;
    }
    Instruction step{.op = term.op, .result = tape.constant(withheld), .character = term.character};
    if (term.op == Op::link) {
      step.op = Op::copy;
      step.operands.fill(*named);
    } else {
      for (int i = 0; i < 3; ++i)
        step.operands[i] = term_slots_[term.operands[i < operand_count(term.op) ? i : 0]];
      if (*named != none) step.operands[1] = *named;
    }
    tape.code.push_back(step);
    term_slots_.push_back(step.result);
  }
  const Slot value = term_slots_.back();
  tape.code.push_back({.op = Op::copy, .result = slot, .operands = {value, value, value}});
  sheet_.formulas.push_back(
      {.cell = cell, .at = at, .first = first, .end = static_cast<Index>(tape.code.size())});
}

Shares SheetBuilder::probabilities(std::span<const Entry> entries, const Ref& whole) {
  return shares(entries, whole, Rule::probability, Rule::adds_to_one);
}

Shares SheetBuilder::counts(std::span<const Entry> entries, const Ref& whole) {
  return shares(entries, whole, Rule::not_negative, Rule::adds_to_some);
}

Shares SheetBuilder::shares(std::span<const Entry> entries, const Ref& whole, Rule each, Rule total) {
  Tape& tape = sheet_.tape;
  const auto count = static_cast<Index>(entries.size());
  const auto first = static_cast<Slot>(tape.start.size());
  tape.start.resize(first + count + 1, withheld);
  const auto copy = [&](Slot to, Slot from) {
    tape.code.push_back({.result = to, .operands = {from, from, from}});
  };

  Slot sum = zero_;
  Index rests = 0;
  const std::size_t first_number = sheet_.numbers.size();
  for (Index i = 0; i < count; ++i) {
    if (each == Rule::probability && entries[i].cell->is_rest()) {
      ++rests;
      continue;
    }
    if (each == Rule::probability && entries[i].cell->is_blank()) {
      report({entries[i].at, {Msg::probability_missing}, Problem::Kind::missing});
      checked(first + i, entries[i].at, each);
    } else if (entries[i].known != none) {
      copy(first + i, entries[i].known);
      checked(first + i, entries[i].at, each);  // or the total would repeat its fault
    } else {
      fill(first + i, *entries[i].cell, entries[i].at, each);
    }
    sum = sum == zero_ ? first + i : tape.emit(Op::add, sum, first + i);
  }
  if (rests > 0) {
    const Slot left = tape.emit(Op::maximum, tape.emit(Op::subtract, one_, sum), zero_);
    const Slot share = rests == 1 ? left : tape.emit(Op::divide, left, tape.constant(rests));
    for (Index i = 0; i < count; ++i) {
      if (entries[i].cell->is_rest()) copy(first + i, share);
    }
    sum = tape.emit(Op::add, sum, left);
  }
  for (std::size_t i = first_number; each == Rule::probability && rests == 0 && i < sheet_.numbers.size();
       ++i)
    sheet_.numbers[i].among = {first, first + count};
  copy(first + count, sum);
  sheet_.checks.push_back({.rule = total, .slot = first + count, .at = whole, .members = count});
  return {.first = first, .total = first + count};
}

Slot SheetBuilder::checked(Slot slot, const Ref& at, Rule rule) {
  sheet_.checks.push_back({.rule = rule, .slot = slot, .at = at});
  return slot;
}

Slot SheetBuilder::compound(Slot start, Slot growth, Slot periods, const Ref& at) {
  const auto unary = [&](Op op, Slot operand) { return derive(op, operand, operand); };
  const Slot logarithm =
      derive(Op::add, unary(Op::ln, start), derive(Op::multiply, periods, unary(Op::ln, growth)));
  const Slot held = derive(Op::maximum, derive(Op::minimum, logarithm, sheet_.tape.constant(700)),
                           sheet_.tape.constant(-300));
  return checked(unary(Op::exp, held), at, Rule::growth);
}

Preference SheetBuilder::preference(const Objective& objective, Id model) {
  Preference preference{.goal = objective.has_effects ? Goal::maximize : objective.goal,
                        .payoffs_are_costs = objective.goal == Goal::minimize,
                        .tolerance = constant(1)};
  if (objective.has_effects) {
    preference.willingness =
        cell(objective.willingness_to_pay, {Field::willingness_to_pay, model}, Rule::not_negative);
    preference.effect_unit = objective.effect_unit;
  }
  const std::array given{!objective.risk_tolerance.is_blank(), !objective.utility.empty(),
                         objective.rule != ChanceRule::expected};
  if (std::ranges::count(given, true) > 1) {
    report({{Field::risk_attitude, model}, {Msg::attitudes_clash}});
    preference.attitude = Attitude::exponential;
    preference.tolerance = constant(withheld);
  } else if (given[0]) {
    const Ref at{Field::risk_tolerance, model};
    preference.attitude = Attitude::exponential;
    preference.tolerance = cell(objective.risk_tolerance, at, Rule::amount);
    checked(derive(Op::abs, preference.tolerance, preference.tolerance), at, Rule::not_zero);
  } else if (given[1]) {
    compile_utility(preference, objective.utility, {Field::utility, model});
  } else if (given[2]) {
    preference.attitude =
        objective.rule == ChanceRule::worst_case ? Attitude::worst_case : Attitude::best_case;
  }
  return preference;
}

/// As a sheet of its own, whose variables are x and those of this one that it uses.
void SheetBuilder::compile_utility(Preference& preference, const std::string& text, const Ref& at) {
  std::vector<Variable> inputs{{.name = "x", .value = 0.0}};
  for (const std::string& name : names_in(text)) {
    const auto found = slot_of_name_.find(name);
    if (found == slot_of_name_.end() || std::ranges::contains(inputs, name, &Variable::name)) continue;
    inputs.push_back({.name = name, .value = 0.0});
    preference.parameters.push_back(checked(found->second, at, Rule::amount));
  }
  SheetBuilder inner(FormulaScope{inputs});
  preference.attitude = Attitude::formula;
  preference.result = inner.cell(Cell::typed(text), at, Rule::amount);
  Sheet compiled = std::move(inner).finish();
  preference.formula = std::move(compiled.tape);
  if (!compiled.problems.empty()) preference.tolerance = constant(withheld);
  for (Problem& problem : compiled.problems) report(std::move(problem));
}

Slot SheetBuilder::net_benefit(const Preference& preference, Slot payoff, Slot effect, const Ref& at) {
  if (!preference.willingness) return payoff;
  const Slot benefit = derive(Op::multiply, *preference.willingness, effect);
  return checked(derive(preference.payoffs_are_costs ? Op::subtract : Op::add, benefit, payoff), at,
                 Rule::amount);
}

}  // namespace forkwise

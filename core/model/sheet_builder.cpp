#include <algorithm>

#include "core/limits.hpp"
#include "core/math/compare.hpp"
#include "core/model/sheet.hpp"
#include "core/text/nearest.hpp"
#include "core/text/words.hpp"

namespace forkwise {
namespace {

Ref value_of(const Variable& variable) { return {Field::variable_value, variable.id}; }

}  // namespace

SheetBuilder::SheetBuilder(std::span<const Variable> variables) : variables_(variables) {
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

/// Depth first, so that each variable's code follows that of the ones it uses.
void SheetBuilder::compile_variables() {
  enum class Mark : std::uint8_t { fresh, open, circular, done };
  std::vector<Mark> marks(variables_.size());
  std::vector<std::size_t> next_term(variables_.size());
  std::vector<Index> path;
  for (Index start = 0; start < variables_.size(); ++start) {
    if (marks[start] == Mark::fresh) path.push_back(start);
    while (!path.empty()) {
      const Index current = path.back();
      const Variable& variable = variables_[current];
      const Formula* formula = variable.value.formula();
      if (marks[current] == Mark::fresh) marks[current] = Mark::open;
      if (formula == nullptr || next_term[current] == formula->terms.size()) {
        if (marks[current] == Mark::open) fill(current, variable.value, value_of(variable), Rule::amount);
        marks[current] = Mark::done;
        path.pop_back();
        continue;
      }
      const auto used = slot_of_name_.find(formula->terms[next_term[current]++].name);
      if (used == slot_of_name_.end() || used->second >= variables_.size()) continue;
      if (marks[used->second] == Mark::fresh) {
        path.push_back(used->second);
      } else if (marks[used->second] == Mark::open) {
        marks[used->second] = Mark::circular;
        report_circle({std::ranges::find(path, used->second), path.end()});
      }
    }
  }
}

void SheetBuilder::report_circle(std::span<const Index> circle) {
  constexpr std::size_t longest = 12;
  std::vector<std::string> names;
  for (const Index index : circle.first(std::min(circle.size(), longest)))
    names.push_back(variables_[index].name);
  if (circle.size() > longest) names.emplace_back("…");
  names.push_back(names.front());
  report({value_of(variables_[circle.front()]), {Msg::variable_circle, {{"circle", join(names, " → ")}}}});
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
    } else if (term.op != Op::name) {
      Instruction step{.op = term.op, .result = tape.constant(withheld), .character = term.character};
      for (int i = 0; i < 3; ++i)
        step.operands[i] = term_slots_[term.operands[i < operand_count(term.op) ? i : 0]];
      tape.code.push_back(step);
      term_slots_.push_back(step.result);
    } else if (const auto found = slot_of_name_.find(term.name); found != slot_of_name_.end()) {
      term_slots_.push_back(found->second);
    } else {
      // Looking for near names is slow, and only the first problems are ever read.
      constexpr std::size_t most_hints = 100;
      const auto near = sheet_.problems.size() < most_hints ? nearest(term.name, names_) : std::nullopt;
      return fail({near ? Msg::unknown_name_near : Msg::unknown_name,
                   {{"name", term.name}, {"near", near.value_or("")}}},
                  term.character);
    }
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
    preference.parameters.push_back(found->second);
  }
  SheetBuilder inner(inputs);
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

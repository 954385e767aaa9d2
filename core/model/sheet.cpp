#include "core/model/sheet.hpp"

#include <algorithm>
#include <cmath>

#include "core/limits.hpp"
#include "core/math/compare.hpp"

namespace forkwise {
namespace {

bool obeys(Rule rule, double value) {
  switch (rule) {
    case Rule::amount: return std::abs(value) <= limits::amount;
    case Rule::probability: return value >= -slack_for(1) && value <= 1 + slack_for(1);
    case Rule::not_negative: return value >= 0 && value <= limits::amount;
    case Rule::rate: return value > -1 + slack_for(1);
    case Rule::growth: return value >= 1 / limits::amount;
    case Rule::severity: return value >= 1 && value <= 5;
    case Rule::adds_to_one: return std::abs(value - 1) <= probability_tolerance;
    case Rule::adds_to_some: return value > 0;
  }
  return false;
}

Msg complaint(Rule rule, double value) {
  switch (rule) {
    case Rule::amount: return Msg::amount_too_large;
    case Rule::probability: return Msg::not_a_probability;
    case Rule::not_negative: return value < 0 ? Msg::amount_negative : Msg::amount_too_large;
    case Rule::rate: return Msg::not_a_rate;
    case Rule::growth: return Msg::result_too_large;
    case Rule::severity: return Msg::not_a_severity;
    case Rule::adds_to_one: return value > 1 ? Msg::sum_over_one : Msg::sum_under_one;
    case Rule::adds_to_some: return Msg::counts_all_zero;
  }
  return Msg::amount_too_large;
}

Msg why_no_value(Op op, double a, double b) {
  if ((op == Op::divide && b == 0) || (op == Op::power && a == 0)) return Msg::division_by_zero;
  if (op == Op::ln) return Msg::logarithm_undefined;
  if (op == Op::sqrt || (op == Op::power && a < 0 && b != std::trunc(b))) return Msg::root_undefined;
  return Msg::result_too_large;
}

/// Follows a withheld value back to the operation that made it, or to the variable that brought it.
Problem diagnose(const Tape& tape, const FormulaSpan& span, std::span<const double> values,
                 std::span<const Variable> variables) {
  Slot sought = tape.code[span.end - 1].result;
  for (Index i = span.end; i-- > span.first;) {
    const Instruction& step = tape.code[i];
    if (step.result != sought) continue;
    auto [a, b, c] = step.operands;
    if (step.op == Op::choose && values[a] == 0) b = c;
    if (!std::isnan(values[a]) && !std::isnan(values[b])) {
      return {.at = span.at,
              .cause = {why_no_value(step.op, values[a], values[b])},
              .formula = span.cell.text(),
              .character = step.character};
    }
    sought = std::isnan(values[a]) ? a : b;
  }
  if (sought >= variables.size()) return {span.at, {Msg::uses_doubled_variable}, Problem::Kind::inherited};
  return {span.at, {Msg::uses_faulty_variable, {{"name", variables[sought].name}}}, Problem::Kind::inherited};
}

}  // namespace

SheetValues Sheet::evaluate(std::span<const Variable> variables) const {
  SheetValues result{.slots = tape.start, .problems = problems};
  std::vector<double>& values = result.slots;
  for (std::size_t i = 0; i < variables.size(); ++i) {
    if (const double* number = variables[i].value.number()) values[i] = *number;
  }
  tape.run(values);
  std::vector<bool> refused;  // by slot; empty while every rule is obeyed
  const auto is_withheld = [](double value) { return std::isnan(value); };
  for (const Check& check : checks) {
    double& value = values[check.slot];
    // One faulty term is reported once, not again through its total.
    if (std::ranges::any_of(std::span(values).subspan(check.slot - check.members, check.members),
                            is_withheld)) {
      value = withheld;
    }
    if (check.rule == Rule::probability && value < 0) value = without_noise(value, slack_for(1));
    if (obeys(check.rule, value) || is_withheld(value)) continue;
    result.problems.push_back(
        {check.at,
         {complaint(check.rule, value),
          {{"value", format_number(value, 12)}, {"limit", format_number(limits::amount)}}}});
    value = withheld;
    refused.resize(values.size());
    refused[check.slot] = true;
  }
  if (!refused.empty()) tape.withhold_dependents(values);
  for (const FormulaSpan& span : formulas) {
    const Slot slot = tape.code[span.end - 1].result;
    if (std::isnan(values[slot]) && (refused.empty() || !refused[slot]))
      result.problems.push_back(diagnose(tape, span, values, variables));
  }
  return result;
}

std::vector<bool> Sheet::valid_lanes(const Batch& batch) const {
  std::vector<bool> valid(batch.width(), true);
  for (const Check& check : checks) {
    if (!batch.varies(check.slot) || check.at.is_variable()) continue;
    const Lanes values = batch[check.slot];
    for (std::size_t lane = 0; lane < valid.size(); ++lane) {
      if (!obeys(check.rule, values[lane])) valid[lane] = false;
    }
  }
  return valid;
}

}  // namespace forkwise

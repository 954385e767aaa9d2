#include "core/model/sheet.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

#include "core/limits.hpp"
#include "core/math/compare.hpp"
#include "core/math/pairs.hpp"

namespace forkwise {
namespace {

std::pair<double, double> bounds_of(Rule rule) {
  constexpr double largest = std::numeric_limits<double>::max();
  switch (rule) {
    case Rule::amount: return {-limits::amount, limits::amount};
    case Rule::probability: return {-slack_for(1), 1 + slack_for(1)};
    case Rule::not_negative: return {0, limits::amount};
    case Rule::rate: return {-1 + slack_for(1), largest};
    case Rule::growth:
    case Rule::not_zero: return {1 / limits::amount, largest};
    case Rule::severity: return {1, 5};
    case Rule::in_order: return {0, largest};
    case Rule::adds_to_one: return {1 - probability_tolerance, 1 + probability_tolerance};
    case Rule::adds_to_some: return {std::numeric_limits<double>::min(), largest};
  }
  return {};
}

bool obeys(Rule rule, double value) {
  const auto [low, high] = bounds_of(rule);
  return value >= low && value <= high;
}

Msg complaint(Rule rule, double value) {
  switch (rule) {
    case Rule::amount: return Msg::amount_too_large;
    case Rule::probability: return Msg::not_a_probability;
    case Rule::not_negative: return value < 0 ? Msg::amount_negative : Msg::amount_too_large;
    case Rule::rate: return Msg::not_a_rate;
    case Rule::growth: return Msg::result_too_large;
    case Rule::severity: return Msg::not_a_severity;
    case Rule::not_zero: return Msg::must_not_be_zero;
    case Rule::in_order: return Msg::range_out_of_order;
    case Rule::adds_to_one: return value > 1 ? Msg::sum_over_one : Msg::sum_under_one;
    case Rule::adds_to_some: return Msg::counts_all_zero;
  }
  return Msg::amount_too_large;
}

Msg why_no_value(Op op, double a, double b) {
  if ((op == Op::divide && b == 0) || (op == Op::power && a == 0)) return Msg::division_by_zero;
  if (op == Op::factorial && a < 0) return Msg::factorial_undefined;
  if (op == Op::lookup || op == Op::interpolate) return Msg::key_outside_table;
  if (op == Op::log1p) return Msg::rate_of_certainty;
  if (op == Op::ln) return Msg::logarithm_undefined;
  if (op == Op::sqrt || (op == Op::power && a < 0 && b != std::trunc(b))) return Msg::root_undefined;
  return Msg::result_too_large;
}

/// Follows a withheld value back to the operation that made it, or to the variable that brought it.
Problem diagnose(const Tape& tape, const FormulaSpan& span, std::span<const double> values,
                 std::span<const Variable> variables) {
  Slot sought = tape.code[span.end - 1].result;
  std::uint32_t character = 0;
  for (Index i = span.end; i-- > span.first;) {
    const Instruction& step = tape.code[i];
    if (step.op == Op::call || step.result != sought) continue;
    character = step.character;
    auto [a, b, c] = step.operands;
    if (step.op == Op::choose && values[a] == 0) b = c;
    if (!std::isnan(values[a]) && !std::isnan(values[b])) {
      return {
          .at = span.at,
          .cause = {why_no_value(step.op, values[a], values[b]), {{"value", format_number(values[a], 12)}}},
          .formula = span.cell.text(),
          .character = character};
    }
    sought = std::isnan(values[a]) ? a : b;
  }
  const auto call = std::ranges::find_if(
      tape.calls, [&](const Call& each) { return std::ranges::contains(each.outputs, sought); });
  if (call != tape.calls.end()) {
    const auto lacking =
        std::ranges::find_if(call->inputs, [&](Slot slot) { return std::isnan(values[slot]); });
    if (lacking == call->inputs.end())
      return {span.at, call->routine->complaint(call->input_values(values)), Problem::Kind::fault,
              span.cell.text(), character};
    sought = *lacking;
  }
  if (sought >= variables.size()) return {span.at, {Msg::uses_faulty_name}, Problem::Kind::inherited};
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
    result.problems.push_back({check.at, complaint_about(check.rule, value)});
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

std::vector<bool> Sheet::used_slots() const {
  std::vector<bool> used(tape.start.size());
  for (const Check& check : checks) used[check.slot] = used[check.slot] || !check.at.is_variable();
  for (const Instruction& step : std::views::reverse(tape.code)) {
    if (std::ranges::none_of(tape.outputs_of(step), [&](Slot slot) { return used[slot]; })) continue;
    for (const Slot operand : tape.inputs_of(step)) used[operand] = true;
  }
  return used;
}

bool Sheet::is_linear_in(Slot input) const {
  constexpr int curved = 2;
  std::vector<int> degree(tape.start.size());
  degree[input] = 1;
  for (const Instruction& step : tape.code) {
    if (step.op == Op::call) {
      const bool depends =
          std::ranges::any_of(tape.inputs_of(step), [&](Slot slot) { return degree[slot] > 0; });
      for (const Slot slot : tape.outputs_of(step)) degree[slot] = depends ? curved : 0;
      continue;
    }
    const auto [a, b, c] = step.operands;
    const int highest = std::max({degree[a], degree[b], degree[c]});
    const bool keeps_lines =
        step.op == Op::copy || step.op == Op::negate || step.op == Op::add || step.op == Op::subtract ||
        (step.op == Op::multiply && degree[a] * degree[b] == 0) ||
        (step.op == Op::divide && degree[b] == 0) || (step.op == Op::choose && degree[a] == 0);
    if (step.result != input) degree[step.result] = keeps_lines || highest == 0 ? highest : curved;
  }
  return std::ranges::all_of(checks, [&](const Check& check) {
    return check.at.is_variable() || degree[check.slot] <= (check.rule == Rule::amount ? 1 : 0);
  });
}

std::optional<double> plain_number_in(const Cell& cell) {
  if (const double* number = cell.number()) return *number;
  if (!cell.is_constant()) return std::nullopt;
  SheetBuilder builder(FormulaScope{});
  const Slot slot = builder.cell(cell, {}, Rule::amount);
  const double value = std::move(builder).finish().evaluate({}).slots[slot];
  return std::isnan(value) ? std::nullopt : std::optional(value);
}

Message complaint_about(Rule rule, double value) {
  return {complaint(rule, value),
          {{"value", format_number(value, 12)}, {"limit", format_number(limits::amount)}}};
}

LaneChecks::LaneChecks(const Sheet& sheet, const Batch& batch) : faults_(batch.width(), none) {
  std::set<std::pair<const double*, Rule>> seen;
  for (Index i = 0; i < sheet.checks.size(); ++i) {
    const Check& check = sheet.checks[i];
    if (!batch.varies(check.slot) || check.at.is_variable()) continue;
    const auto [low, high] = bounds_of(check.rule);
    if (seen.emplace(batch[check.slot].values, check.rule).second)
      watched_.push_back({i, batch[check.slot].values, low, high});
  }
}

bool LaneChecks::run() {
  const std::size_t width = faults_.size();
  bool all_obey = true;
  std::ranges::fill(faults_, none);
  for (const auto [check, values, low, high] : watched_) {
    const auto is_within = [&](std::size_t lane) { return values[lane] >= low && values[lane] <= high; };
    auto within = Pair{} == Pair{};
#pragma clang loop unroll_count(4)
    for (std::size_t lane = 0; lane + 1 < width; lane += 2) {
      const Pair pair = pair_at(values + lane);
      within &= (pair >= low) & (pair <= high);
    }
    if (within[0] != 0 && within[1] != 0 && is_within(width - 1)) continue;
    all_obey = false;
    for (std::size_t lane = 0; lane < width; ++lane) {
      if (faults_[lane] == none && !is_within(lane)) faults_[lane] = check;
    }
  }
  return all_obey;
}

}  // namespace forkwise

#include "core/analysis/inputs.hpp"

#include <algorithm>
#include <ranges>

#include "core/limits.hpp"

namespace forkwise {
namespace {

/// What may be a probability stays one.
void assume_range(VariedInput& input, double spread, bool may_be_probability) {
  const double reach = spread * std::abs(input.value);
  input.low = round_to_digits(input.value - reach, 14);
  input.high = round_to_digits(input.value + reach, 14);
  if (may_be_probability) input.low = std::max(input.low, 0.0);
  if (may_be_probability) input.high = std::min(input.high, 1.0);
  input.range = VariedInput::Range::assumed;
}

std::vector<Slot> slots_of(std::span<const VariedInput> inputs) {
  std::vector<Slot> slots;
  for (const VariedInput& input : inputs) {
    slots.push_back(input.slot);
    slots.insert(slots.end(), input.others.begin(), input.others.end());
  }
  return slots;
}

}  // namespace

VariedInput variable_input(const Result& result, Index place, const VariableValue& given,
                           const Uncertainty& uncertainty, double spread) {
  const std::vector<Variable>& variables = *result.variables;
  VariedInput input{.at = {Field::variable_value, variables[place].id}, .slot = place, .value = given.value};
  assume_range(input, spread, given.value > 0 && given.value < 1);
  const Uncertain* uncertain = uncertainty.find(place);
  if (uncertain != nullptr && std::isnan(given.low + given.high)) {
    input.low = uncertain->distribution.quantile(0.05);
    input.high = uncertain->distribution.quantile(0.05, Tail::upper);
    input.range = VariedInput::Range::percentiles;
  }
  if (!std::isnan(given.low)) input.high = std::max(input.low = given.low, input.high);
  if (!std::isnan(given.high)) input.low = std::min(input.high = given.high, input.low);
  if (!std::isnan(given.low + given.high)) input.range = VariedInput::Range::typed;
  for (const Uncertain& other : uncertainty.variables) {
    if (uncertain != nullptr && !other.group.empty() && other.group == uncertain->group &&
        other.place != place)
      input.others.push_back(other.place);
  }
  return input;
}

std::vector<VariedInput> variable_inputs(const Result& result, const Uncertainty& uncertainty,
                                         double spread) {
  const std::vector<Variable>& variables = *result.variables;
  const VariableValues values = evaluate(result.workbook());
  std::vector<VariedInput> inputs;
  for (Index place = 0; place < variables.size(); ++place) {
    VariedInput input = variable_input(result, place, values.values[place], uncertainty, spread);
    const bool follows_others =
        !variables[place].value.is_constant() && input.range == VariedInput::Range::assumed;
    if (!follows_others && !std::isnan(input.value) && input.low <= input.high)
      inputs.push_back(std::move(input));
  }
  return inputs;
}

std::vector<VariedInput> number_inputs(const Result& result, double spread) {
  std::vector<VariedInput> inputs;
  for (const TypedNumber& number : result.plan().sheet.numbers | std::views::take(limits::varied_numbers)) {
    VariedInput input{.at = number.at, .slot = number.slot, .value = result.slots()[number.slot]};
    assume_range(input, spread, number.rule == Rule::probability);
    if (number.rule == Rule::severity)
      std::tie(input.low, input.high) = std::pair(std::max(input.low, 1.0), std::min(input.high, 5.0));
    for (Slot other = number.among.first; other < number.among.total; ++other) {
      if (other != number.slot) input.others.push_back(other);
    }
    if (number.among.total - number.among.first != 1 && input.low < input.high)
      inputs.push_back(std::move(input));
  }
  return inputs;
}

Variation::Variation(const Subject& subject, std::vector<VariedInput> inputs, std::size_t width)
    : subject_(subject),
      inputs_(std::move(inputs)),
      batch_(subject.plan().sheet.tape, subject.slots(), slots_of(inputs_), width),
      checks_(subject.plan().sheet, batch_),
      free_(subject.choices->free_run(batch_)) {}

/// The probabilities that are not themselves varied share what the varied ones leave.
void Variation::make_room(const VariedInput& input) {
  const auto is_varied = [&](Slot slot) { return std::ranges::contains(inputs_, slot, &VariedInput::slot); };
  const std::span<const double> base = subject_.slots();
  double yielding = 0;
  double count = 0;
  for (const Slot slot : input.others) {
    yielding += is_varied(slot) ? 0 : base[slot];
    count += is_varied(slot) ? 0 : 1;
  }
  for (std::size_t lane = 0; lane < width() && count > 0; ++lane) {
    double left = clean_sum(yielding + base[input.slot], -batch_[input.slot][lane]);
    for (const Slot slot : input.others)
      left = is_varied(slot) ? clean_sum(left + base[slot], -batch_[slot][lane]) : left;
    for (const Slot slot : input.others) {
      if (!is_varied(slot))
        batch_.input(slot)[lane] = left * (yielding > 0 ? base[slot] / yielding : 1 / count);
    }
  }
}

void Variation::run() {
  for (const VariedInput& input : inputs_) make_room(input);
  batch_.run();
  checks_.run();
  free_->run();
}

Index Variation::best_option(std::size_t lane) const {
  if (!is_valid(lane)) return none;
  const double sign = subject_.choices->preference.sign();
  Index best = 0;
  Sum top = free_->option_value(0, lane);
  for (Index option = 1; option < subject_.choices->options; ++option) {
    const Sum value = free_->option_value(option, lane);
    if (sign * (value - top).value() <= 0) continue;
    best = option;
    top = value;
  }
  return best;
}

}  // namespace forkwise

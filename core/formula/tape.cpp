#include "core/formula/tape.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <unordered_map>

#include "core/math/compare.hpp"
#include "core/math/pairs.hpp"

namespace forkwise {
namespace {

/// Halves go away from zero, also where binary falls just short of them, as 1.005 does.
double rounded(double value, double places) {
  if (std::isnan(places)) return withheld;
  const double scale = std::pow(10.0, std::min(std::abs(std::trunc(places)), 308.0));
  const double scaled = places < 0 ? value / scale : value * scale;
  if (std::abs(scaled) >= 1e15) return value;
  const double whole = std::round(scaled * (1 + (2 * std::numeric_limits<double>::epsilon())));
  return places < 0 ? whole * scale : whole / scale;
}

/// Also where binary falls just short of a whole number, as 0.7 / 0.1 does.
double floored(double value) {
  const double whole = std::round(value);
  return clean_sum(whole, -value) == 0 ? whole : std::floor(value);
}

double truth(bool holds, double a, double b) {
  return std::isnan(a) || std::isnan(b) ? withheld : static_cast<double>(holds);
}

/// With one lane known at compile time, the loops cost nothing.
template <std::size_t Extent>
void execute(Op op, const double* a, const double* b, const double* c, std::span<double, Extent> result,
             std::span<const Lookup> tables) {
  const auto each = [&](auto operation) {
    double* __restrict to = result.data();
    FORKWISE_LANES for (std::size_t i = 0; i < result.size(); ++i) {
      const double value = operation(a[i], b[i]);
      to[i] = value + (0 * value);  // NaN unless it is finite
    }
  };
  switch (op) {
    case Op::number:
    case Op::name:
    case Op::link:
    case Op::call:
    case Op::copy: return each([](double x, double) { return x; });
    case Op::negate: return each([](double x, double) { return 0 - x; });
    case Op::add: return each([](double x, double y) { return clean_sum(x, y); });
    case Op::subtract: return each([](double x, double y) { return clean_sum(x, -y); });
    case Op::multiply: return each([](double x, double y) { return x * y; });
    case Op::divide: return each([](double x, double y) { return x / y; });
    case Op::power:
      return each([](double x, double y) { return std::isnan(x + y) ? withheld : std::pow(x, y); });
    case Op::less: return each([](double x, double y) { return truth(clean_sum(x, -y) < 0, x, y); });
    case Op::at_most: return each([](double x, double y) { return truth(clean_sum(x, -y) <= 0, x, y); });
    case Op::equal: return each([](double x, double y) { return truth(clean_sum(x, -y) == 0, x, y); });
    case Op::unequal: return each([](double x, double y) { return truth(clean_sum(x, -y) != 0, x, y); });
    case Op::minimum: return each([](double x, double y) { return smaller(x, y); });
    case Op::maximum: return each([](double x, double y) { return larger(x, y); });
    case Op::abs: return each([](double x, double) { return std::abs(x); });
    case Op::exp: return each([](double x, double) { return std::exp(x); });
    case Op::ln: return each([](double x, double) { return std::log(x); });
    case Op::sqrt: return each([](double x, double) { return std::sqrt(x); });
    case Op::round: return each([](double x, double y) { return rounded(x, y); });
    case Op::floor: return each([](double x, double) { return floored(x); });
    case Op::factorial: return each([](double x, double) { return std::tgamma(x + 1); });
    case Op::sin: return each([](double x, double) { return std::sin(x); });
    case Op::cos: return each([](double x, double) { return std::cos(x); });
    case Op::atan: return each([](double x, double) { return std::atan(x); });
    case Op::expm1: return each([](double x, double) { return std::expm1(x); });
    case Op::log1p: return each([](double x, double) { return std::log1p(x); });
    case Op::lookup:
    case Op::interpolate:
      for (std::size_t i = 0; i < result.size(); ++i) {
        const Lookup& table = tables[static_cast<std::size_t>(*b)];
        result[i] = op == Op::lookup ? table.step(a[i]) : table.between(a[i]);
      }
      return;
    case Op::choose:
      for (std::size_t i = 0; i < result.size(); ++i) {
        const double taken = a[i] != 0 ? b[i] : c[i];
        result[i] = std::isnan(a[i]) ? withheld : taken;
      }
  }
}

bool lacks_input(const Call& call, std::span<const double> values) {
  return std::ranges::any_of(call.inputs, [&](Slot slot) { return std::isnan(values[slot]); });
}

}  // namespace

std::vector<double> Call::input_values(std::span<const double> values) const {
  std::vector<double> taken;
  taken.reserve(inputs.size());
  for (const Slot slot : inputs) taken.push_back(values[slot]);
  return taken;
}

int operand_count(Op op) {
  switch (op) {
    case Op::number:
    case Op::name:
    case Op::link: return 0;
    case Op::copy:
    case Op::negate:
    case Op::abs:
    case Op::exp:
    case Op::ln:
    case Op::sqrt:
    case Op::floor:
    case Op::factorial:
    case Op::sin:
    case Op::cos:
    case Op::atan:
    case Op::expm1:
    case Op::log1p:
    case Op::lookup:
    case Op::interpolate: return 1;
    case Op::choose: return 3;
    default: return 2;
  }
}

Slot Tape::emit(Op op, Slot a, Slot b) {
  const Slot result = constant(withheld);
  code.push_back({.op = op, .result = result, .operands = {a, b, a}});
  return result;
}

const Call& Tape::call(std::shared_ptr<const Routine> routine, std::vector<Slot> inputs,
                       std::size_t outputs) {
  code.push_back({.op = Op::call, .result = static_cast<Slot>(calls.size())});
  Call& added = calls.emplace_back(std::move(routine), std::move(inputs));
  while (added.outputs.size() < outputs) added.outputs.push_back(constant(withheld));
  return added;
}

std::size_t Tape::size(std::span<const double> values) const {
  std::size_t total = code.size();
  for (const Call& each : calls) total += each.is_needed ? each.routine->size(each.input_values(values)) : 0;
  return total;
}

void Tape::run(std::span<double> values) const {
  for (const Instruction& step : code) {
    if (step.op == Op::call) {
      const Call& each = calls[step.result];
      if (lacks_input(each, values)) continue;
      Wiring wiring = Batch(values).wiring(each);
      for (const Slot slot : each.outputs) wiring.outputs.push_back(&values[slot]);
      each.routine->start(std::move(wiring))->run();
      continue;
    }
    const auto& [a, b, c] = step.operands;
    execute(step.op, &values[a], &values[b], &values[c], values.subspan(step.result).first<1>(), tables);
  }
}

void Tape::withhold_dependents(std::span<double> values) const {
  for (const Instruction& step : code) {
    if (step.op == Op::call) {
      if (!lacks_input(calls[step.result], values)) continue;
      for (const Slot slot : outputs_of(step)) values[slot] = withheld;
      continue;
    }
    const auto& [a, b, c] = step.operands;
    double again = 0;
    execute(step.op, &values[a], &values[b], &values[c], std::span<double, 1>(&again, 1), tables);
    if (std::isnan(again)) values[step.result] = withheld;
  }
}

Batch::Batch(const Tape& tape, std::span<const double> base, std::span<const Slot> inputs, std::size_t width,
             const Starter& starter)
    : base_(base),
      tables_(tape.tables),
      inputs_(inputs.begin(), inputs.end()),
      passes_(tape.calls.size()),
      width_(width),
      rows_(base.size(), fixed) {
  Slot used = 0;
  for (const Slot slot : inputs) rows_[slot] = used++;
  // Every operand gets lanes, even a constant, so that each operation is one plain loop.
  std::unordered_map<std::uint64_t, Slot> constants;
  std::map<std::pair<Op, std::array<Slot, 3>>, Slot> known;
  const auto row_of = [&](Slot slot) {
    if (varies(slot)) return rows_[slot];
    const auto [entry, is_new] = constants.emplace(std::bit_cast<std::uint64_t>(base[slot]), used);
    used += is_new ? 1 : 0;
    return entry->second;
  };
  std::vector<Slot> calls;
  for (const Instruction& step : tape.code) {
    // An input replaces its own formula.
    if (varies(tape.outputs_of(step).front()) ||
        std::ranges::none_of(tape.inputs_of(step), [&](Slot s) { return varies(s); }))
      continue;
    const auto& [a, b, c] = step.operands;
    has_work_ = true;
    if (step.op == Op::call) {
      for (const Slot slot : tape.outputs_of(step)) rows_[slot] = used++;
      calls.push_back(step.result);
      if (tape.calls[step.result].is_needed) code_.push_back(step);
      continue;
    }
    if (step.op == Op::copy) {
      rows_[step.result] = rows_[a];
      continue;
    }
    // A tree says the same thing on many branches, and it is worked out once.
    const std::array operands{row_of(a), row_of(b), row_of(c)};
    const auto [entry, is_new] = known.emplace(std::pair(step.op, operands), used);
    rows_[step.result] = entry->second;
    if (is_new) code_.push_back({step.op, used++, operands});
  }
  lanes_.resize(width * used);
  for (const auto& [bits, row] : constants)
    std::fill_n(&lanes_[row * width], width, std::bit_cast<double>(bits));
  start_calls(tape, calls, starter);
}

Wiring Batch::wiring(const Call& call) const {
  Wiring wired{.base = call.input_values(base_), .width = width_};
  wired.inputs.reserve(call.inputs.size());
  for (const Slot slot : call.inputs) wired.inputs.push_back((*this)[slot]);
  return wired;
}

void Batch::start_calls(const Tape& tape, std::span<const Slot> calls, const Starter& starter) {
  for (const Slot place : calls) {
    const Call& call = tape.calls[place];
    Wiring wired = wiring(call);
    for (const Slot slot : call.outputs) {
      std::ranges::fill(input(slot), base_[slot]);
      wired.outputs.push_back(input(slot).data());
    }
    if (starter) passes_[place] = starter(place, wired);
    if (!passes_[place] && call.is_needed) passes_[place] = call.routine->start(std::move(wired));
  }
}

void Batch::run() {
  const auto row = [&](Slot number) { return &lanes_[number * width_]; };
  for (const Instruction& step : code_) {
    const auto& [a, b, c] = step.operands;
    step.op == Op::call
        ? passes_[step.result]->run()
        : execute(step.op, row(a), row(b), row(c), std::span(row(step.result), width_), tables_);
  }
}

}  // namespace forkwise

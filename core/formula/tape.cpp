#include "core/formula/tape.hpp"

#include <algorithm>
#include <cmath>

#include "core/math/compare.hpp"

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

double truth(bool holds, double a, double b) {
  return std::isnan(a) || std::isnan(b) ? withheld : static_cast<double>(holds);
}

void execute(Op op, Lanes a, Lanes b, Lanes c, std::span<double> result) {
  const auto each = [&](auto operation) {
    for (std::size_t i = 0; i < result.size(); ++i) {
      const double value = operation(a[i], b[i]);
      result[i] = std::isfinite(value) ? value : withheld;
    }
  };
  switch (op) {
    case Op::number:
    case Op::name:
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
    case Op::choose:
      for (std::size_t i = 0; i < result.size(); ++i) {
        const double taken = a[i] != 0 ? b[i] : c[i];
        result[i] = std::isnan(a[i]) ? withheld : taken;
      }
  }
}

}  // namespace

int operand_count(Op op) {
  switch (op) {
    case Op::number:
    case Op::name: return 0;
    case Op::copy:
    case Op::negate:
    case Op::abs:
    case Op::exp:
    case Op::ln:
    case Op::sqrt: return 1;
    case Op::choose: return 3;
    default: return 2;
  }
}

Slot Tape::emit(Op op, Slot a, Slot b) {
  const Slot result = constant(withheld);
  code.push_back({.op = op, .result = result, .operands = {a, b, a}});
  return result;
}

void Tape::run(std::span<double> values) const {
  for (const Instruction& step : code) {
    const auto& [a, b, c] = step.operands;
    execute(step.op, {&values[a]}, {&values[b]}, {&values[c]}, values.subspan(step.result, 1));
  }
}

void Tape::withhold_dependents(std::span<double> values) const {
  for (const Instruction& step : code) {
    const auto& [a, b, c] = step.operands;
    double again = 0;
    execute(step.op, {&values[a]}, {&values[b]}, {&values[c]}, {&again, 1});
    if (std::isnan(again)) values[step.result] = withheld;
  }
}

Batch::Batch(const Tape& tape, std::span<const double> base, std::span<const Slot> inputs, std::size_t width)
    : base_(base), width_(width), offsets_(base.size(), fixed) {
  std::size_t used = 0;
  const auto allot = [&](Slot slot) { offsets_[slot] = width * used++; };
  std::ranges::for_each(inputs, allot);
  for (const Instruction& step : tape.code) {
    // An input replaces its own formula.
    if (varies(step.result) || std::ranges::none_of(step.operands, [&](Slot s) { return varies(s); }))
      continue;
    allot(step.result);
    code_.push_back(step);
  }
  lanes_.resize(width * used);
}

void Batch::run() {
  for (const Instruction& step : code_) {
    const auto& [a, b, c] = step.operands;
    execute(step.op, (*this)[a], (*this)[b], (*this)[c], input(step.result));
  }
}

}  // namespace forkwise

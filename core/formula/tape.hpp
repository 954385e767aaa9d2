// Formulas flattened into one list of instructions, and the evaluator for one draw or a batch.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/formula/formula.hpp"

namespace forkwise {

/// The place of one number. Each slot is a constant or is written by exactly one instruction.
using Slot = std::uint32_t;

struct Instruction {
  Op op = Op::copy;
  Slot result = 0;
  std::array<Slot, 3> operands{};  // those that `op` does not use repeat the first
  std::uint32_t character = 0;     // in the formula that it came from
};

[[nodiscard]] int operand_count(Op op);

/// A result that is not finite is NaN, and NaN spreads through all but the branch that `if` skips.
struct Tape {
  std::vector<double> start;  // each slot's value before the instructions run
  std::vector<Instruction> code;

  Slot constant(double value) {
    start.push_back(value);
    return static_cast<Slot>(start.size() - 1);
  }

  /// Appends an instruction that writes a new slot.
  Slot emit(Op op, Slot a, Slot b);

  /// Runs every instruction on one set of values, which starts as a copy of `start`.
  void run(std::span<double> values) const;
  /// After run(), spreads any NaN that has since been put among the values.
  void withhold_dependents(std::span<double> values) const;
};

/// One slot's values across a batch. A slot that does not vary is stored once.
struct Lanes {
  const double* values = nullptr;
  std::size_t stride = 0;

  [[nodiscard]] double operator[](std::size_t lane) const { return values[lane * stride]; }
};

/// Evaluates many values of a few inputs side by side, redoing only what depends on them.
class Batch {
 public:
  /// `base` is the result of Tape::run, and must outlive the batch. With no inputs, it is the one lane.
  explicit Batch(std::span<const double> base) : base_(base) {}
  Batch(const Tape& tape, std::span<const double> base, std::span<const Slot> inputs, std::size_t width);

  [[nodiscard]] std::size_t width() const { return width_; }
  [[nodiscard]] bool varies(Slot slot) const { return !offsets_.empty() && offsets_[slot] != fixed; }

  /// Whether anything depends on the inputs.
  [[nodiscard]] bool has_work() const { return !code_.empty(); }

  /// The lanes of one of the inputs, to be filled before run().
  [[nodiscard]] std::span<double> input(Slot slot) {
    return std::span(lanes_).subspan(offsets_[slot], width_);
  }
  void run();

  [[nodiscard]] Lanes operator[](Slot slot) const {
    return varies(slot) ? Lanes{&lanes_[offsets_[slot]], 1} : Lanes{&base_[slot], 0};
  }

 private:
  static constexpr std::size_t fixed = ~std::size_t{0};

  std::span<const double> base_;
  std::size_t width_ = 1;
  std::vector<std::size_t> offsets_;  // of each slot in lanes_
  std::vector<Instruction> code_;
  std::vector<double> lanes_;
};

}  // namespace forkwise

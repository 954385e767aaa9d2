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

  /// Calls `use` with a way to read a lane that has no stride in it, so that its loop can be vectorized.
  template <class Use>
  void read(const Use& use) const {
    if (stride == 0) return use([value = *values](std::size_t /*lane*/) { return value; });
    use([first = values](std::size_t lane) { return first[lane]; });
  }
};

/// Evaluates many values of a few inputs side by side, redoing only what depends on them.
class Batch {
 public:
  /// `base` is the result of Tape::run, and must outlive the batch. With no inputs, it is the one lane.
  explicit Batch(std::span<const double> base) : base_(base) {}
  Batch(const Tape& tape, std::span<const double> base, std::span<const Slot> inputs, std::size_t width);

  [[nodiscard]] std::size_t width() const { return width_; }
  [[nodiscard]] bool varies(Slot slot) const { return !rows_.empty() && rows_[slot] != fixed; }

  /// Whether anything depends on the inputs.
  [[nodiscard]] bool has_work() const { return has_work_; }

  /// The lanes of one of the inputs, to be filled before run().
  [[nodiscard]] std::span<double> input(Slot slot) {
    return std::span(lanes_).subspan(rows_[slot] * width_, width_);
  }
  void run();

  [[nodiscard]] Lanes operator[](Slot slot) const {
    return varies(slot) ? Lanes{&lanes_[rows_[slot] * width_], 1} : Lanes{&base_[slot], 0};
  }

 private:
  static constexpr Slot fixed = ~Slot{0};

  std::span<const double> base_;
  std::size_t width_ = 1;
  bool has_work_ = false;
  std::vector<Slot> rows_;         // of each slot in lanes_; a copy shares its source's
  std::vector<Instruction> code_;  // over rows, not slots
  std::vector<double> lanes_;
};

}  // namespace forkwise

// Formulas flattened into one list of instructions, and the evaluator for one draw or a batch.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/formula/formula.hpp"
#include "core/formula/lookup.hpp"
#include "core/formula/routine.hpp"

namespace forkwise {

/// The place of one number. Each slot is a constant or is written by exactly one instruction.
using Slot = std::uint32_t;

struct Instruction {
  Op op = Op::copy;
  Slot result = 0;                 // of a call, its place among the calls
  std::array<Slot, 3> operands{};  // those that `op` does not use repeat the first
  std::uint32_t character = 0;     // in the formula that it came from
};

[[nodiscard]] int operand_count(Op op);

struct Call {
  std::shared_ptr<const Routine> routine;
  std::vector<Slot> inputs;
  std::vector<Slot> outputs;
  bool is_needed = true;  // if not, a batch leaves its outputs as they are in the base case

  [[nodiscard]] std::vector<double> input_values(std::span<const double> values) const;
};

/// A result that is not finite is NaN, and NaN spreads through all but the branch that `if` skips.
struct Tape {
  std::vector<double> start;  // each slot's value before the instructions run
  std::vector<Instruction> code;
  std::vector<Call> calls;
  std::vector<Lookup> tables;  // a look-up's second operand holds the place of its table

  Slot constant(double value) {
    start.push_back(value);
    return static_cast<Slot>(start.size() - 1);
  }

  /// Appends an instruction that writes a new slot.
  Slot emit(Op op, Slot a, Slot b);

  /// Appends a call, with this many new slots for its outputs.
  const Call& call(std::shared_ptr<const Routine> routine, std::vector<Slot> inputs, std::size_t outputs);

  [[nodiscard]] std::span<const Slot> inputs_of(const Instruction& step) const {
    return step.op == Op::call ? std::span<const Slot>(calls[step.result].inputs) : step.operands;
  }
  [[nodiscard]] std::span<const Slot> outputs_of(const Instruction& step) const {
    return step.op == Op::call ? std::span<const Slot>(calls[step.result].outputs)
                               : std::span(&step.result, 1);
  }
  /// About how many instructions a run takes, its calls included.
  [[nodiscard]] std::size_t size(std::span<const double> values) const;

  /// Runs every instruction on one set of values, which starts as a copy of `start`.
  void run(std::span<double> values) const;
  /// After run(), spreads any NaN that has since been put among the values.
  void withhold_dependents(std::span<double> values) const;
};

/// Evaluates many values of a few inputs side by side, redoing only what depends on them.
class Batch {
 public:
  /// Starts a call, which it knows by its place, in some other way than its routine would. May give null.
  using Starter = std::function<std::unique_ptr<Pass>(std::size_t, const Wiring&)>;

  /// `base` is the result of Tape::run. Both must outlive the batch. With no inputs, it is the one lane.
  explicit Batch(std::span<const double> base) : base_(base) {}
  Batch(const Tape& tape, std::span<const double> base, std::span<const Slot> inputs, std::size_t width,
        const Starter& starter = {});

  [[nodiscard]] std::size_t width() const { return width_; }
  [[nodiscard]] bool varies(Slot slot) const { return !rows_.empty() && rows_[slot] != fixed; }

  /// Whether anything depends on the inputs.
  [[nodiscard]] bool has_work() const { return has_work_; }

  [[nodiscard]] std::span<const Slot> inputs() const { return inputs_; }
  /// Null if the call does not depend on the inputs.
  [[nodiscard]] const Pass* pass(std::size_t call) const {
    return call < passes_.size() ? passes_[call].get() : nullptr;
  }
  /// The call's inputs as they are in this batch. It has no outputs yet.
  [[nodiscard]] Wiring wiring(const Call& call) const;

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

  void start_calls(const Tape& tape, std::span<const Slot> calls, const Starter& starter);

  std::span<const double> base_;
  std::span<const Lookup> tables_;
  std::vector<Slot> inputs_;
  std::vector<std::unique_ptr<Pass>> passes_;  // by call
  std::size_t width_ = 1;
  bool has_work_ = false;
  std::vector<Slot> rows_;         // of each slot in lanes_; a copy shares its source's
  std::vector<Instruction> code_;  // over rows, not slots
  std::vector<double> lanes_;
};

}  // namespace forkwise

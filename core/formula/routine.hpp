// Work on a tape that is too large for instructions: a cohort's course, or another model's result.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/text/message.hpp"

namespace forkwise {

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

/// Where a routine reads and writes. The lanes stay where they are.
struct Wiring {
  std::vector<double> base;  // by input: its value in the base case
  std::vector<Lanes> inputs;
  std::vector<double*> outputs;
  std::size_t width = 1;
};

/// A routine, wired to one batch.
class Pass {
 public:
  Pass() = default;
  Pass(const Pass&) = delete;
  Pass& operator=(const Pass&) = delete;
  virtual ~Pass() = default;

  virtual void run() = 0;
};

class Routine {
 public:
  Routine() = default;
  Routine(const Routine&) = delete;
  Routine& operator=(const Routine&) = delete;
  virtual ~Routine() = default;

  /// The routine must outlive the pass.
  [[nodiscard]] virtual std::unique_ptr<Pass> start(Wiring wiring) const = 0;
  /// About how many instructions would take as long.
  [[nodiscard]] virtual std::size_t size(std::span<const double> inputs) const = 0;
  /// Why these inputs gave no value.
  [[nodiscard]] virtual Message complaint(std::span<const double> /*inputs*/) const {
    return {Msg::result_too_large};
  }
};

}  // namespace forkwise

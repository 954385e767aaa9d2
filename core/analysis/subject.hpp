// What every analysis starts from.
#pragma once

#include <expected>
#include <memory>

#include "core/model/link_pass.hpp"
#include "core/workbook/solver.hpp"

namespace forkwise {

/// A solved model without problems.
struct Subject {
  std::shared_ptr<const Result> result;
  std::shared_ptr<const Choices> choices;

  [[nodiscard]] static std::expected<Subject, Message> of(const std::shared_ptr<const Result>& result) {
    return all_choices(result->plan(), result->slots()).transform([&](auto choices) {
      return Subject{result, std::move(choices)};
    });
  }

  [[nodiscard]] const Plan& plan() const { return result->plan(); }
  [[nodiscard]] std::span<const double> slots() const { return result->slots(); }

  /// About how many numbers are worked out for each lane.
  [[nodiscard]] std::size_t size() const { return choices->size + plan().sheet.tape.size(slots()); }

  /// Few on a large model, so that one step stays short and in the cache.
  [[nodiscard]] std::size_t lanes(std::size_t fewest, std::size_t most) const {
    return std::clamp<std::size_t>(100'000 / (size() + 1), fewest, most);
  }
};

/// Something that is worked out in short steps, so that it can be spread over frames or canceled.
class Work {
 public:
  Work() = default;
  Work(const Work&) = delete;
  Work& operator=(const Work&) = delete;
  virtual ~Work() = default;

  [[nodiscard]] virtual bool is_done() const = 0;
  /// Only while it is not done.
  virtual void step() = 0;

  void finish() {
    while (!is_done()) step();
  }
};

}  // namespace forkwise

#pragma once

#include <optional>

#include "core/model/plan.hpp"

namespace forkwise {

/// A linked model, worked out for each lane of another's batch. A lane in which it is invalid has no value.
class LinkPass final : public Pass {
 public:
  /// What the model's chooser does in every lane alike.
  struct Habit {
    Index option = 0;
    Policy policy;
  };

  /// The base must have Choices. Without a habit, each lane gets the choices that are best in it.
  LinkPass(const LinkRoutine& routine, Wiring wiring, std::optional<Habit> habit = {});

  void run() override;

  /// Null with a habit, or if neither a value nor an option is read.
  [[nodiscard]] const FreeRun* free() const { return free_.get(); }
  /// With a habit.
  [[nodiscard]] const HeldRun& held() const { return *held_; }

 private:
  [[nodiscard]] double read(LinkReading reading, std::size_t lane) const;

  const LinkRoutine& routine_;
  Wiring wiring_;
  std::shared_ptr<const Source::Base> base_;
  Index option_ = 0;
  Batch batch_;
  LaneChecks checks_;
  std::unique_ptr<FreeRun> free_;
  std::unique_ptr<HeldRun> held_;
};

/// A plan's own Choices, with the decisions of the models that it links to as later ones. So a linked tree is
/// analyzed as it would be if it were drawn in place.
[[nodiscard]] Plan::ChoicesOrWhyNot with_linked_decisions(const Plan& plan, std::span<const double> slots,
                                                          std::shared_ptr<const Choices> own);

/// What analyses see of a plan. The slots must outlive the result.
[[nodiscard]] inline Plan::ChoicesOrWhyNot all_choices(const Plan& plan, std::span<const double> slots) {
  Plan::ChoicesOrWhyNot own = plan.choices(slots);
  return !own || plan.sheet.links.empty() ? own : with_linked_decisions(plan, slots, *own);
}

}  // namespace forkwise

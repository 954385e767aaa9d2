#pragma once

#include "core/model/plan.hpp"
#include "core/risks/register.hpp"

namespace forkwise {

class RegisterPlan final : public Plan {
 public:
  RegisterPlan(Shared<Register> source, Id model, const FormulaScope& scope);

  [[nodiscard]] ChoicesOrWhyNot choices(std::span<const double> slots) const override;

  [[nodiscard]] Slot slot(Index cause, Rating rating) const {
    return ratings[cause].at(static_cast<std::size_t>(rating));
  }

  Shared<Register> risks;
  std::vector<std::array<Slot, rating_count>> ratings;  // by cause
  std::array<std::vector<Slot>, 2> levels;              // by ScaleKind
  std::array<Slot, 3> tier_from{};
  std::optional<Slot> budget;
  Slot delay_cost = 0;

 private:
  void compile_range(SheetBuilder& builder, const Ref& at, Rating low);
};

}  // namespace forkwise

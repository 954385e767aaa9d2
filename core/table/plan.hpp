#pragma once

#include <optional>
#include <span>

#include "core/model/plan.hpp"
#include "core/table/solve.hpp"
#include "core/table/table.hpp"

namespace forkwise {

class TablePlan final : public Plan {
 public:
  struct ExperimentSlots {
    Slot cost = 0;
    std::vector<Distribution> rows;
  };

  TablePlan(Shared<Table> source, Id model, std::span<const Variable> variables);

  [[nodiscard]] std::vector<Decision> decisions() const override;
  [[nodiscard]] std::vector<OptionGains> evaluate(const Batch& batch) const override;

  [[nodiscard]] TableNumbers numbers(const Batch& batch, std::size_t lane) const;

  Shared<Table> table;
  Slot optimism = 0;
  std::optional<Distribution> prior;
  Matrix<Slot> payoffs;
  std::vector<ExperimentSlots> experiments;
};

[[nodiscard]] inline TableSolution solve(const TablePlan& plan, std::span<const double> slots) {
  return solve(plan.numbers(Batch(slots), 0));
}

}  // namespace forkwise

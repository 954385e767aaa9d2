#pragma once

#include <optional>

#include "core/math/matrix.hpp"
#include "core/model/plan.hpp"
#include "core/table/solve.hpp"
#include "core/table/table.hpp"

namespace forkwise {

class TablePlan final : public Plan {
 public:
  struct ExperimentSlots {
    Slot typed_cost = 0;
    Slot cost_each = 0;
    Slot cost = 0;  // in all
    Slot minus_cost = 0;
    std::vector<Shares> rows;  // as typed; for trials, `first` and `total` are both the chance of success
    Matrix<Slot> likelihood;
  };

  /// What is believed after one outcome.
  struct Revised {
    Slot probability = 0;
    std::vector<Slot> posterior;  // 0 throughout, if the outcome cannot happen
    std::vector<std::vector<Revised>>
        then;  // by second experiment and its outcome, where sequences are allowed
  };

  TablePlan(Shared<Table> source, Id model, const FormulaScope& scope);

  [[nodiscard]] ChoicesOrWhyNot choices(std::span<const double> slots) const override;
  [[nodiscard]] TableNumbers numbers(std::span<const double> slots) const;

  [[nodiscard]] Slot typed_payoff(std::size_t action, std::size_t state) const {
    return (preference.willingness ? money : payoffs)[action][state];
  }

  Shared<Table> table;
  Slot zero = 0;
  Slot one = 0;
  Slot optimism = 0;
  std::optional<Shares> prior;
  Matrix<Slot> payoffs;  // net benefits, if there are effects; and only then are the next two filled
  Matrix<Slot> money;
  Matrix<Slot> effects;
  std::vector<ExperimentSlots> experiments;
  bool has_sequences = false;
  Revised beliefs;  // the prior, and all that may follow; empty if the table is too large to analyze

 private:
  void compile_payoffs(SheetBuilder& builder, Id model);
  void compile_beliefs(SheetBuilder& builder, Id model, Shares shares);
  [[nodiscard]] std::vector<double> totals(std::span<const double> slots) const override;
};

[[nodiscard]] TableSolution solve(const TablePlan& plan, std::span<const double> slots);

}  // namespace forkwise

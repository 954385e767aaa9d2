#pragma once

#include <optional>

#include "core/markov/cells.hpp"
#include "core/markov/cohort.hpp"
#include "core/markov/hidden.hpp"
#include "core/model/plan.hpp"

namespace forkwise {

class MarkovPlan final : public Plan {
 public:
  /// With `until`, it gives only the states' shares after that many cycles.
  MarkovPlan(Shared<Markov> source, Id model, const FormulaScope& scope, Index until = none);

  /// A cell that is worked out many times has only its first problem, at its plain Ref.
  [[nodiscard]] SheetValues evaluate(std::span<const Variable> variables, Id model) const override;
  [[nodiscard]] ChoicesOrWhyNot choices(std::span<const double> slots) const override;

  /// A cell's value in the first cycle of a stay. A blank chance of staying gives the rest.
  [[nodiscard]] double value_at(const Ref& at, std::span<const double> slots, Index strategy,
                                Index cycle = 1) const;

  /// None if they change with time.
  [[nodiscard]] std::optional<Matrix<double>> transitions(std::span<const double> slots,
                                                          Index strategy) const;
  [[nodiscard]] std::vector<double> start(std::span<const double> slots, Index strategy) const;
  /// Under the first strategy. None without symbols, or if the transitions change with time.
  [[nodiscard]] std::optional<HiddenChain> hidden_chain(std::span<const double> slots) const;

  struct Outcome {
    std::array<Slot, measures> at_start{};  // for one member
    std::array<Slot, measures> totals{};    // for the cohort
    Slot payoff = 0;                        // what the strategy is judged by
    std::vector<Slot> shares;               // after the last cycle, where there are no rewards
    bool changes_with_time = false;
  };

  Shared<Markov> markov;
  bool has_rewards = false;
  Index cycles = 1;
  Slot zero = 0;
  Slot one = 0;
  Slot cohort_size = 0;
  std::shared_ptr<const Cohort> cohort;                 // null if the model is too large
  std::vector<Slot> inputs;                             // the cohort's
  std::vector<Outcome> outcomes;                        // by strategy
  std::map<std::pair<Ref, Index>, ByCycle> worked_out;  // by cell and strategy, unless the cell is a number
  std::vector<std::vector<Index>> sequences;

 private:
  [[nodiscard]] std::vector<double> totals(std::span<const double> slots) const override;

  Id model_;
};

/// Puts everything but the plan's preference on the sheet.
void compile_markov(MarkovPlan& plan, Id model, SheetBuilder& builder, Index until);

}  // namespace forkwise

// A model's cells and the workbook's variables, compiled to one tape with the rules that they must obey.
#pragma once

#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/formula/tape.hpp"
#include "core/model/parts.hpp"
#include "core/model/problem.hpp"

namespace forkwise {

enum class Rule : std::uint8_t {
  amount,
  probability,
  not_negative,
  rate,
  growth,
  severity,
  adds_to_one,
  adds_to_some
};

struct Check {
  Rule rule = Rule::amount;
  Slot slot = 0;
  Ref at;
  Index members = 0;  // for a total: how many slots just before it are its terms
};

/// Where a formula lies on the tape, to say why it has no value.
struct FormulaSpan {
  Cell cell;
  Ref at;
  Index first = 0;
  Index end = 0;
};

/// The values of a sheet for one setting of the variables.
struct SheetValues {
  std::vector<double> slots;  // withheld where there is a problem
  std::vector<Problem> problems;
};

struct Sheet {
  Tape tape;
  std::vector<Check> checks;
  std::vector<FormulaSpan> formulas;
  std::vector<Problem> problems;  // found while compiling

  /// The variables take the first slots, in their order. Those that are plain numbers are read afresh, so
  /// a sheet serves for as long as nothing else changes.
  [[nodiscard]] SheetValues evaluate(std::span<const Variable> variables) const;

  /// Whether each lane obeys every rule that depends on the batch's inputs.
  [[nodiscard]] std::vector<bool> valid_lanes(const Batch& batch) const;
};

/// Consecutive slots that hold shares of a whole.
struct Distribution {
  Slot first = 0;
  Slot total = 0;  // follows the last of them; withheld unless they are sound together
};

/// Where a model's compiler puts its cells.
class SheetBuilder {
 public:
  /// Compiles the variables, which must outlive the builder.
  explicit SheetBuilder(std::span<const Variable> variables);

  /// A cell that must be filled in.
  Slot cell(const Cell& cell, const Ref& at, Rule rule);
  Slot cell_or(double if_blank, const Cell& cell, const Ref& at, Rule rule);

  struct Entry {
    const Cell* cell;
    Ref at;
  };

  /// Probabilities that must add up to 1. Those that are "#" share what the others leave.
  Distribution probabilities(std::span<const Entry> entries, const Ref& whole);

  /// Counts from a track record, of which at least one must be above 0.
  Distribution counts(std::span<const Entry> entries, const Ref& whole);

  /// A slot that the model derives from others.
  Slot derive(Op op, Slot a, Slot b) { return sheet_.tape.emit(op, a, b); }
  Slot checked(Slot slot, const Ref& at, Rule rule);

  /// `start * growth ^ periods`, held below overflow: what is discounted that far counts as nothing.
  Slot compound(Slot start, Slot growth, Slot periods, const Ref& at);
  [[nodiscard]] Slot one() const { return one_; }

  void objective(const Objective& objective, Id model);
  void report(Problem problem) { sheet_.problems.push_back(std::move(problem)); }

  [[nodiscard]] Sheet finish() && { return std::move(sheet_); }

 private:
  void compile_variables();
  void report_circle(std::span<const Index> circle);
  void fill(Slot slot, const Cell& cell, const Ref& at, Rule rule);
  void fill_formula(Slot slot, const Cell& cell, const Ref& at);
  Distribution shares(std::span<const Entry> entries, const Ref& whole, Rule each, Rule total);

  std::span<const Variable> variables_;
  std::unordered_map<std::string_view, Slot> slot_of_name_;
  std::vector<std::string_view> names_;
  std::vector<Slot> term_slots_;
  Sheet sheet_;
  Slot zero_ = 0;
  Slot one_ = 0;
};

}  // namespace forkwise

// A model's cells and the workbook's variables, compiled to one tape with the rules that they must obey.
#pragma once

#include <map>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/formula/tape.hpp"
#include "core/model/link.hpp"
#include "core/model/parts.hpp"
#include "core/model/preference.hpp"
#include "core/model/problem.hpp"

namespace forkwise {

enum class Rule : std::uint8_t {
  amount,
  probability,
  not_negative,
  rate,
  growth,
  severity,
  not_zero,  // of a size
  in_order,  // of a difference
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

/// Consecutive slots that hold shares of a whole.
struct Shares {
  Slot first = 0;
  Slot total = 0;  // follows the last of them; withheld unless they are sound together
};

/// A cell that uses no variable, and is not 0.
struct TypedNumber {
  Ref at;
  Slot slot = 0;
  Rule rule = Rule::amount;
  Shares among;  // empty, unless it is one of some probabilities of which none takes the rest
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
  std::vector<Problem> problems;              // found while compiling
  std::vector<TypedNumber> numbers;           // no more than one past limits::varied_numbers
  std::map<std::string, LinkOrWhyNot> links;  // by their words. The sheet serves while they find the same

  /// The variables take the first slots, in their order. Those that are plain numbers are read afresh, so
  /// a sheet serves for as long as nothing else changes.
  [[nodiscard]] SheetValues evaluate(std::span<const Variable> variables) const;

  /// By slot: whether any of the model's own cells depends on it.
  [[nodiscard]] std::vector<bool> used_slots() const;

  /// Whether the slot bears only on amounts, and on each as a + b x.
  [[nodiscard]] bool is_linear_in(Slot input) const;
};

/// The value of a cell that uses no name, as 5% or 1 / 12.
[[nodiscard]] std::optional<double> plain_number_in(const Cell& cell);

/// Why a value breaks a rule.
[[nodiscard]] Message complaint_about(Rule rule, double value);

/// The rules that a batch's inputs could break.
class LaneChecks {
 public:
  LaneChecks(const Sheet& sheet, const Batch& batch);

  /// Whether every lane obeys them. If not, faults() says which do not.
  bool run();
  /// By lane: the place in Sheet::checks of the first rule that it breaks, or `none`.
  [[nodiscard]] std::span<const Index> faults() const { return faults_; }

 private:
  struct Watched {
    Index check;
    const double* values;
    double low;
    double high;
  };

  std::vector<Watched> watched_;
  std::vector<Index> faults_;
};

/// Where a model's compiler puts its cells.
class SheetBuilder {
 public:
  /// Compiles the variables. The scope's parts must outlive the builder.
  explicit SheetBuilder(const FormulaScope& scope);

  /// Gives a model's own name a meaning in the cells that follow. It hides a variable, and must outlive the
  /// builder.
  void bind(std::string_view name, Slot slot);
  void bind(std::string_view name, Lookup table);
  [[nodiscard]] bool is_variable(std::string_view name) const {
    return std::ranges::contains(variables_, name, &Variable::name);
  }

  /// A cell that must be filled in.
  Slot cell(const Cell& cell, const Ref& at, Rule rule);
  Slot cell_or(double if_blank, const Cell& cell, const Ref& at, Rule rule);

  struct Entry {
    const Cell* cell;
    Ref at;
    Slot known = none;  // if the cell is on the sheet already
  };

  /// Probabilities that must add up to 1. Those that are "#" share what the others leave.
  Shares probabilities(std::span<const Entry> entries, const Ref& whole);

  /// Counts from a track record, of which at least one must be above 0.
  Shares counts(std::span<const Entry> entries, const Ref& whole);

  /// A slot that the model derives from others.
  Slot derive(Op op, Slot a, Slot b) { return sheet_.tape.emit(op, a, b); }
  /// The routine's outputs.
  std::vector<Slot> call(std::shared_ptr<const Routine> routine, std::vector<Slot> inputs,
                         std::size_t outputs) {
    return sheet_.tape.call(std::move(routine), std::move(inputs), outputs).outputs;
  }
  [[nodiscard]] std::size_t slots() const { return sheet_.tape.start.size(); }
  Slot checked(Slot slot, const Ref& at, Rule rule);

  /// `start * growth ^ periods`, held below overflow: what is discounted that far counts as nothing.
  Slot compound(Slot start, Slot growth, Slot periods, const Ref& at);
  [[nodiscard]] Slot one() const { return one_; }

  [[nodiscard]] Slot zero() const { return zero_; }
  Slot constant(double value) { return sheet_.tape.constant(value); }

  [[nodiscard]] Preference preference(const Objective& objective, Id model);
  /// What a payoff and an effect come to together.
  Slot net_benefit(const Preference& preference, Slot payoff, Slot effect, const Ref& at);
  void report(Problem problem) { sheet_.problems.push_back(std::move(problem)); }

  [[nodiscard]] Sheet finish() &&;

 private:
  /// What a variable's value uses.
  struct Use {
    Index variable;
    const std::string* through;  // the model, if it is by way of a link
  };

  void compile_variables();
  [[nodiscard]] std::vector<Use> uses_of(const Variable& variable);
  void note_links(const Variable& variable);
  const LinkOrWhyNot& find_link(const std::string& words);
  [[nodiscard]] std::expected<Slot, Message> slot_for(const Term& term);
  void compile_utility(Preference& preference, const std::string& text, const Ref& at);
  void note_number(Slot slot, const Cell& cell, const Ref& at, Rule rule);
  void fill(Slot slot, const Cell& cell, const Ref& at, Rule rule);
  void fill_formula(Slot slot, const Cell& cell, const Ref& at);
  Shares shares(std::span<const Entry> entries, const Ref& whole, Rule each, Rule total);

  std::span<const Variable> variables_;
  Linker* linker_;
  std::unordered_map<std::string_view, Slot> slot_of_name_;
  std::unordered_map<std::string_view, Slot> tables_;  // each slot holds a place among the tape's tables
  std::vector<std::pair<std::shared_ptr<LinkRoutine>, Index>> linked_;  // with their places among the calls
  std::vector<std::string_view> names_;
  std::vector<Slot> term_slots_;
  Sheet sheet_;
  Slot zero_ = 0;
  Slot one_ = 0;
};

}  // namespace forkwise

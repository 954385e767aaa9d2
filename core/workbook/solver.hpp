// From a workbook to its results, compiling only what changed.
#pragma once

#include <memory>
#include <unordered_map>

#include "core/classify/plan.hpp"
#include "core/markov/solve.hpp"
#include "core/network/solve.hpp"
#include "core/risks/solve.hpp"
#include "core/table/plan.hpp"
#include "core/tree/solve.hpp"
#include "core/workbook/links.hpp"
#include "core/workbook/uncertainty.hpp"
#include "core/workbook/workbook.hpp"

namespace forkwise {

/// A model of one kind with its answer. The parts of the answer that depend on a problem are withheld.
template <class KindPlan, class Solution>
struct Solved {
  std::shared_ptr<const KindPlan> plan;
  std::vector<double> slots;
  Solution solution;
};

using SolvedTable = Solved<TablePlan, TableSolution>;
using SolvedTree = Solved<TreePlan, TreeSolution>;
using SolvedRegister = Solved<RegisterPlan, RegisterSolution>;
using SolvedNetwork = Solved<NetworkPlan, std::shared_ptr<const NetworkSolution>>;
using SolvedClassifier = Solved<ClassifierPlan, ClassifierSolution>;
using SolvedMarkov = Solved<MarkovPlan, MarkovSolution>;

struct Result {
  Model model;
  Shared<std::vector<Variable>> variables;
  std::vector<Problem> problems;  // the model's own, in the order of their places
  std::variant<SolvedTable, SolvedTree, SolvedRegister, SolvedNetwork, SolvedClassifier, SolvedMarkov> solved;
  Effort effort;
  std::vector<Model> linked;  // the other models that it, or a variable, depends on

  [[nodiscard]] const Problem* problem_at(const Ref& at) const { return find_problem(problems, at); }
  [[nodiscard]] const Plan& plan() const;
  [[nodiscard]] std::span<const double> slots() const;
  /// The model, the variables and the linked models.
  [[nodiscard]] Workbook workbook() const;
  /// Its solution, if it is a network of which something was left for a job to do.
  [[nodiscard]] std::shared_ptr<const NetworkSolution> unfinished() const;
};

struct VariableValue {
  double value = 0;
  double low = 0;  // withheld where none is given
  double high = 0;
};

struct VariableValues {
  std::vector<VariableValue> values;
  std::vector<Problem> problems;
};

[[nodiscard]] VariableValues evaluate(const FormulaScope& scope);
[[nodiscard]] inline VariableValues evaluate(const Workbook& workbook) {
  return evaluate(Links().scope(workbook));
}

class Solver {
 public:
  /// The same object as last time, if nothing that the model depends on has changed.
  [[nodiscard]] std::shared_ptr<const Result> solve(const Workbook& workbook, const Model& model,
                                                    Effort effort = {});

  /// For formulas outside any model, with the links that it has found already.
  [[nodiscard]] FormulaScope scope(const Workbook& workbook) { return links_.scope(workbook); }
  /// Withheld if it has a problem.
  [[nodiscard]] double value_of(const Workbook& workbook, const Cell& cell);

  /// Puts a job's solution in the place of an unfinished one, unless the model has moved on.
  void finish(Id model, const std::shared_ptr<const NetworkSolution>& unfinished, NetworkSolution solution);

 private:
  std::unordered_map<Id, std::shared_ptr<const Result>> last_;
  Links links_;
};

}  // namespace forkwise

// From a workbook to its results, compiling only what changed.
#pragma once

#include <memory>
#include <unordered_map>

#include "core/classify/plan.hpp"
#include "core/network/solve.hpp"
#include "core/risks/solve.hpp"
#include "core/table/plan.hpp"
#include "core/tree/solve.hpp"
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

struct Result {
  Model model;
  Shared<std::vector<Variable>> variables;
  std::vector<Problem> problems;  // the model's own, in the order of their places
  std::variant<SolvedTable, SolvedTree, SolvedRegister, SolvedNetwork, SolvedClassifier> solved;
  Effort effort;

  [[nodiscard]] const Problem* problem_at(const Ref& at) const { return find_problem(problems, at); }
  [[nodiscard]] const Plan& plan() const;
  [[nodiscard]] std::span<const double> slots() const;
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

[[nodiscard]] VariableValues evaluate(std::span<const Variable> variables);

class Solver {
 public:
  /// The same object as last time, if nothing that the model depends on has changed.
  [[nodiscard]] std::shared_ptr<const Result> solve(const Workbook& workbook, const Model& model,
                                                    Effort effort = {});

  /// Puts a job's solution in the place of an unfinished one, unless the model has moved on.
  void finish(Id model, const std::shared_ptr<const NetworkSolution>& unfinished, NetworkSolution solution);

 private:
  std::unordered_map<Id, std::shared_ptr<const Result>> last_;
};

}  // namespace forkwise

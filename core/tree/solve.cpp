#include "core/tree/solve.hpp"

#include "core/model/rollback.hpp"

namespace forkwise {
namespace {

void choose(const TreePlan& plan, Index decision, std::span<StepResult> results) {
  Sum top = results[decision + 1].worth;
  for (const Index branch : plan.branches(decision)) {
    const Sum& worth = results[branch].worth;
    if (plan.sign() * worth.total > plan.sign() * top.total || std::isnan(worth.total)) top = worth;
  }
  Index& chosen = results[decision].chosen = plan.steps[decision].forced;
  for (const Index branch : plan.branches(decision)) {
    results[branch].is_best = ties(results[branch].worth, top);
    if (results[branch].is_best && chosen == none) chosen = branch;
  }
}

Profile risk_profile(const TreePlan& plan, std::span<const StepResult> results) {
  std::vector<std::pair<Sum, double>> ends;
  for (Index i = 0; i < results.size(); ++i) {
    if (plan.steps[i].type == NodeType::end && results[i].reach > 0) {
      ends.emplace_back(results[i].before + results[i].worth, results[i].reach);
    }
  }
  return profile_of(std::move(ends));
}

}  // namespace

TreeSolution solve(const TreePlan& plan, std::span<const double> slots) {
  const Batch batch(slots);
  Rollback<Sum> rollback(plan.steps, plan.preference, batch);
  rollback.run();
  TreeSolution solution{.steps = std::vector<StepResult>(plan.steps.size())};
  const std::span<StepResult> results = solution.steps;
  for (Index i = 0; i < results.size(); ++i) results[i].worth = rollback.worth(i)[0];

  const bool solved = !std::isnan(solution.value());
  results[0].on_policy = solved;
  results[0].reach = solved ? 1 : 0;
  for (Index i = 0; i < results.size(); ++i) {
    const Step& step = plan.steps[i];
    if (step.type == NodeType::decision) choose(plan, i, results);
    if (i == 0) continue;
    const StepResult& above = results[step.parent];
    StepResult& result = results[i];
    result.before = above.before + Sum::of(slots[plan.steps[step.parent].payoff]);
    result.on_policy =
        above.on_policy && (plan.steps[step.parent].type == NodeType::chance || above.chosen == i);
    result.reach = result.on_policy ? above.reach * slots[step.probability] : 0;
  }
  if (plan.has_forced) rollback.run(Forcing::ignored);
  solution.free_value = rollback.worth(0)[0].value();
  if (solved) {
    solution.risk_profile = risk_profile(plan, results);
    if (plan.has_events && !plan.preference.ignores_chances())
      solution.information = value_events(plan, slots);
  }
  return solution;
}

double shown_value(const TreePlan& plan, const TreeSolution& solution, std::span<const double> slots,
                   Index step) {
  const StepResult& result = solution.steps[step];
  if (plan.tree->values == TreeValues::whole_path) return result.whole_path();
  return (result.worth - Sum::of(slots[plan.steps[step].payoff])).value();
}

std::vector<Index> choices_at(const TreePlan& plan, const TreeSolution& solution, Index step) {
  if (plan.steps[step].forced != none) return {plan.steps[step].forced};
  std::vector<Index> choices;
  for (const Index branch : plan.branches(step)) {
    if (solution.steps[branch].is_best) choices.push_back(branch);
  }
  return choices;
}

std::vector<Index> policy_decisions(const TreePlan& plan, const TreeSolution& solution) {
  std::vector<Index> decisions;
  for (Index i = 0; i < plan.steps.size(); ++i) {
    if (plan.steps[i].type == NodeType::decision && solution.steps[i].reach > 0) decisions.push_back(i);
  }
  return decisions;
}

}  // namespace forkwise

#include "core/workbook/solver.hpp"

namespace forkwise {
namespace {

/// Whether a sheet compiled for one list serves for the other, as it does while a slider is dragged.
bool differ_only_in_numbers(std::span<const Variable> before, std::span<const Variable> after) {
  return std::ranges::equal(before, after, [](const Variable& a, const Variable& b) {
    const bool both_numbers = a.value.number() != nullptr && b.value.number() != nullptr;
    return a.id == b.id && a.name == b.name && (both_numbers || a.value == b.value);
  });
}

/// The slots of a plan, whose problems go into the result.
std::vector<double> evaluate_into(Result& result, const Plan& plan) {
  SheetValues values = plan.evaluate(*result.variables, result.model.id);
  result.problems = std::move(values.problems);
  std::erase_if(result.problems, [](const Problem& problem) { return problem.at.is_variable(); });
  sort_by_place(result.problems);
  return std::move(values.slots);
}

/// What a model is compiled from.
struct Given {
  FormulaScope scope;
  const Result*
      last;  // one whose variables differ only in their numbers and whose links serve, if there is one
};

template <class SolvedKind, class Body>
void solve_as(const Body& body, const Given& given, Result& result) {
  const auto [scope, last] = given;
  SolvedKind solved;
  using KindPlan = std::remove_cvref_t<decltype(*solved.plan)>;
  solved.plan = last != nullptr && last->model.shares_body(result.model)
                    ? std::get<SolvedKind>(last->solved).plan
                    : std::make_shared<const KindPlan>(body, result.model.id, scope);
  solved.slots = evaluate_into(result, *solved.plan);
  // The other kinds show the parts of an answer that no problem reaches.
  if (!std::same_as<SolvedKind, SolvedMarkov> || result.problems.empty())
    solved.solution = solve(*solved.plan, solved.slots);
  result.solved = std::move(solved);
}

void solve_body(const Shared<Table>& body, const Given& given, Result& result) {
  solve_as<SolvedTable>(body, given, result);
}
void solve_body(const Shared<Tree>& body, const Given& given, Result& result) {
  solve_as<SolvedTree>(body, given, result);
}
void solve_body(const Shared<Register>& body, const Given& given, Result& result) {
  solve_as<SolvedRegister>(body, given, result);
}
void solve_body(const Shared<Classifier>& body, const Given& given, Result& result) {
  solve_as<SolvedClassifier>(body, given, result);
}
void solve_body(const Shared<Markov>& body, const Given& given, Result& result) {
  solve_as<SolvedMarkov>(body, given, result);
}

void adopt(Result& result, std::shared_ptr<const NetworkSolution> solution) {
  if (auto problem = problem_with(*solution, *result.model.as<Network>(), result.model.id))
    result.problems = {std::move(*problem)};
  std::get<SolvedNetwork>(result.solved).solution = std::move(solution);
}

bool differ_only_in_positions(Network before, const Network& after) {
  before.positions = after.positions;
  return &*before.nodes == &*after.nodes && before == after;
}

void solve_body(const Shared<Network>& body, const Given& given, Result& result) {
  const auto [scope, last] = given;
  const SolvedNetwork* before = last != nullptr ? std::get_if<SolvedNetwork>(&last->solved) : nullptr;
  SolvedNetwork& solved = result.solved.emplace<SolvedNetwork>(std::make_shared<const NetworkPlan>(
      body, result.model.id, scope, before != nullptr ? before->plan.get() : nullptr));
  solved.slots = evaluate_into(result, *solved.plan);
  if (before != nullptr && last->variables == result.variables && last->effort == result.effort &&
      differ_only_in_positions(*before->plan->network, *body))
    return adopt(result, before->solution);
  adopt(result, std::make_shared<const NetworkSolution>(result.problems.empty()
                                                            ? solve(*solved.plan, solved.slots, result.effort)
                                                            : solve_sound_part(*solved.plan, solved.slots)));
}

}  // namespace

const Plan& Result::plan() const {
  return std::visit([](const auto& kind) -> const Plan& { return *kind.plan; }, solved);
}

std::span<const double> Result::slots() const {
  return std::visit([](const auto& kind) { return std::span<const double>(kind.slots); }, solved);
}

std::shared_ptr<const NetworkSolution> Result::unfinished() const {
  const auto* network = std::get_if<SolvedNetwork>(&solved);
  return network != nullptr && network->solution->is_waiting() ? network->solution : nullptr;
}

Workbook Result::workbook() const {
  Workbook all{.variables = variables, .models = linked};
  all.models.insert(all.models.begin(), model);
  return all;
}

VariableValues evaluate(const FormulaScope& scope) {
  const std::span<const Variable> variables = scope.variables;
  SheetBuilder builder(scope);
  std::vector<std::pair<Slot, Slot>> ends;
  for (const Variable& variable : variables) {
    const Slot low =
        builder.cell_or(withheld, variable.low, {Field::variable_low, variable.id}, Rule::amount);
    ends.emplace_back(
        low, builder.cell_or(withheld, variable.high, {Field::variable_high, variable.id}, Rule::amount));
  }
  SheetValues sheet = std::move(builder).finish().evaluate(variables);
  VariableValues result{.problems = std::move(sheet.problems)};
  for (std::size_t i = 0; i < variables.size(); ++i) {
    const auto& value =
        result.values.emplace_back(sheet.slots[i], sheet.slots[ends[i].first], sheet.slots[ends[i].second]);
    if (value.low > value.high)
      result.problems.push_back({{Field::variable_high, variables[i].id}, {Msg::range_reversed}});
  }
  sort_by_place(result.problems);
  return result;
}

std::shared_ptr<const Result> Solver::solve(const Workbook& workbook, const Model& model, Effort effort) {
  std::shared_ptr<const Result>& last = last_[model.id];
  if (model.as<Network>() == nullptr) effort = {};
  const FormulaScope scope = links_.scope(workbook);
  const bool links_serve = last && links_.serves(last->plan().sheet);
  if (links_serve && last->model.shares_body(model) && last->variables == workbook.variables &&
      last->model.name == model.name && last->effort == effort)
    return last;
  const Result* reusable =
      links_serve && differ_only_in_numbers(*last->variables, *workbook.variables) ? last.get() : nullptr;
  auto result =
      std::make_shared<Result>(Result{.model = model, .variables = workbook.variables, .effort = effort});
  std::visit([&](const auto& body) { solve_body(body, {scope, reusable}, *result); }, model.body);
  if (const Sheet& sheet = result->plan().sheet; !sheet.links.empty())
    result->linked = linked_models(workbook, model.id, sheet);
  return last = std::move(result);
}

double Solver::value_of(const Workbook& workbook, const Cell& cell) {
  SheetBuilder builder(scope(workbook));
  const Slot slot = builder.cell(cell, {}, Rule::amount);
  return std::move(builder).finish().evaluate(*workbook.variables).slots[slot];
}

void Solver::finish(Id model, const std::shared_ptr<const NetworkSolution>& unfinished,
                    NetworkSolution solution) {
  std::shared_ptr<const Result>& last = last_[model];
  if (!last || last->unfinished() != unfinished) return;
  auto result = std::make_shared<Result>(*last);
  adopt(*result, std::make_shared<const NetworkSolution>(std::move(solution)));
  last = std::move(result);
}

}  // namespace forkwise

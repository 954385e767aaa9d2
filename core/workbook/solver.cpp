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

template <class SolvedKind, class Body>
void solve_as(const Body& body, const Result* reusable, Result& result) {
  SolvedKind solved;
  using KindPlan = std::remove_cvref_t<decltype(*solved.plan)>;
  solved.plan = reusable != nullptr
                    ? std::get<SolvedKind>(reusable->solved).plan
                    : std::make_shared<const KindPlan>(body, result.model.id, *result.variables);
  SheetValues values = solved.plan->evaluate(*result.variables, result.model.id);
  solved.slots = std::move(values.slots);
  solved.solution = solve(*solved.plan, solved.slots);
  result.solved = std::move(solved);
  result.problems = std::move(values.problems);
  std::erase_if(result.problems, [](const Problem& problem) { return problem.at.is_variable(); });
  sort_by_place(result.problems);
}

void solve_body(const Shared<Table>& body, const Result* reusable, Result& result) {
  solve_as<SolvedTable>(body, reusable, result);
}
void solve_body(const Shared<Tree>& body, const Result* reusable, Result& result) {
  solve_as<SolvedTree>(body, reusable, result);
}
void solve_body(const Shared<Register>& body, const Result* reusable, Result& result) {
  solve_as<SolvedRegister>(body, reusable, result);
}

}  // namespace

const Plan& Result::plan() const {
  return std::visit([](const auto& kind) -> const Plan& { return *kind.plan; }, solved);
}

std::span<const double> Result::slots() const {
  return std::visit([](const auto& kind) { return std::span<const double>(kind.slots); }, solved);
}

VariableValues evaluate(std::span<const Variable> variables) {
  SheetBuilder builder(variables);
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

std::shared_ptr<const Result> Solver::solve(const Workbook& workbook, const Model& model) {
  std::shared_ptr<const Result>& last = last_[model.id];
  const bool same_body = last && last->model.shares_body(model);
  if (same_body && last->variables == workbook.variables && last->model.name == model.name) return last;
  const Result* reusable =
      same_body && differ_only_in_numbers(*last->variables, *workbook.variables) ? last.get() : nullptr;
  auto result = std::make_shared<Result>(model, workbook.variables);
  std::visit([&](const auto& body) { solve_body(body, reusable, *result); }, model.body);
  return last = std::move(result);
}

}  // namespace forkwise

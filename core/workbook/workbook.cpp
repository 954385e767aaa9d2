#include "core/workbook/workbook.hpp"

#include "core/limits.hpp"
#include "core/tree/edit.hpp"

namespace forkwise {
namespace {

template <class T>
Index place_of(const std::vector<T>& list, Id id) {
  const auto found = std::ranges::find(list, id, &T::id);
  return found == list.end() ? none : static_cast<Index>(found - list.begin());
}

template <class Change>
void change_body(Model& model, const Change& apply) {
  std::visit([&](auto& shared) { change(shared, apply); }, model.body);
}

void rename_in_formulas(Workbook& workbook, const std::string& from, const std::string& to) {
  const CellChange renamed = [&](const Cell& cell) {
    const Formula* formula = cell.formula();
    if (formula == nullptr || !formula->text.contains(from)) return cell;
    return Cell::typed(with_name_replaced(formula->text, from, to));
  };
  change(workbook.variables, [&](std::vector<Variable>& variables) {
    for (Variable& variable : variables) {
      for (Cell* cell : {&variable.value, &variable.low, &variable.high}) *cell = renamed(*cell);
      variable.distribution = with_name_replaced(variable.distribution, from, to);
    }
  });
  for (Model& model : workbook.models) change_body(model, [&](auto& body) { change_cells(body, renamed); });
}

/// A name that formulas could not use, or that another variable has, is refused: they would lose track of it.
void rename_variable(Workbook& workbook, Index place, const std::string& name) {
  const std::vector<Variable>& variables = *workbook.variables;
  if (!is_valid_name(name) || std::ranges::contains(variables, name, &Variable::name)) return;
  const std::string old = variables[place].name;
  const bool was_usable = is_valid_name(old) && std::ranges::count(variables, old, &Variable::name) == 1;
  change(workbook.variables, [&](std::vector<Variable>& list) { list[place].name = name; });
  if (was_usable) rename_in_formulas(workbook, old, name);
}

void edit_variables(Workbook& workbook, const ModelEdit& edit) {
  const Ref& at = target_of(edit);
  const Index place = place_of(*workbook.variables, at.owner);
  const auto* text = std::get_if<SetText>(&edit);
  if (text != nullptr && place == none) return;
  if (text != nullptr && at.field == Field::variable_name)
    return rename_variable(workbook, place, text->text);
  change(workbook.variables, [&](std::vector<Variable>& variables) {
    if (text != nullptr) {
      Variable& variable = variables[place];
      if (at.field == Field::variable_value) variable.value = text->cell();
      if (at.field == Field::variable_low) variable.low = text->cell();
      if (at.field == Field::variable_high) variable.high = text->cell();
    } else if (!std::holds_alternative<Insert>(edit)) {
      rearrange(variables, edit, place, {});
    } else if (variables.size() < limits::variables) {
      variables.push_back({.id = workbook.next_id++, .name = inserted_name(edit), .value = 0.0});
    }
  });
}

void edit_workbook(Workbook& workbook, const ModelEdit& edit) {
  const Ref& at = target_of(edit);
  const auto* text = std::get_if<SetText>(&edit);
  const auto* option = std::get_if<SetOption>(&edit);
  if (at.is_variable()) return edit_variables(workbook, edit);
  if (text != nullptr && at.field == Field::title) workbook.title = text->text;
  if (text != nullptr && at.field == Field::description) workbook.description = text->text;
  if (text != nullptr && at.field == Field::unit) workbook.style.unit = text->text;
  if (option != nullptr && at.field == Field::decimals) workbook.style.decimals = option->value;
  if (option != nullptr && at.field == Field::separators)
    workbook.style.separators = static_cast<Separators>(option->value);
  const Index place = at.field < Field::model_name ? none : place_of(workbook.models, at.owner);
  if (place == none) return;
  if (at.field != Field::model_name) {
    change_body(workbook.models[place], [&](auto& body) { apply(body, edit); });
  } else if (text != nullptr) {
    workbook.models[place].name = text->text;
  } else if (!std::holds_alternative<Insert>(edit)) {
    rearrange(workbook.models, edit, place, {});
  }
}

}  // namespace

bool Model::shares_body(const Model& other) const {
  const auto address = [](const auto& shared) -> const void* { return &shared.get(); };
  return std::visit(address, body) == std::visit(address, other.body);
}

const Model* Workbook::model(Id id) const {
  const Index place = place_of(models, id);
  return place == none ? nullptr : &models[place];
}

const Variable* Workbook::variable(Id id) const {
  const Index place = place_of(*variables, id);
  return place == none ? nullptr : &(*variables)[place];
}

Workbook apply(Workbook workbook, const Edit& edit) {
  std::visit(
      [&]<class Kind>(const Kind& each) {
        if constexpr (std::is_same_v<Kind, AddModel>) {
          if (workbook.models.size() < limits::models)
            workbook.models.push_back({workbook.next_id++, each.name, each.body});
        } else if constexpr (std::is_same_v<Kind, ReplaceModel>) {
          if (const Index place = place_of(workbook.models, each.model); place != none)
            workbook.models[place].body = each.body;
        } else {
          edit_workbook(workbook, each);
        }
      },
      edit);
  return workbook;
}

}  // namespace forkwise

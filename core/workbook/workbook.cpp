#include "core/workbook/workbook.hpp"

#include "core/limits.hpp"
#include "core/model/distribution_text.hpp"
#include "core/model/link.hpp"
#include "core/network/edit.hpp"
#include "core/tree/edit.hpp"
#include "core/workbook/link_offers.hpp"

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

/// Whether the model's formulas have a meaning of their own for the name.
bool hides(const Model& model, const std::string& name) {
  const auto* markov = model.as<Markov>();
  return markov != nullptr &&
         (is_markov_word(name) || std::ranges::contains(markov->parameters, name, &MarkovParameter::name) ||
          std::ranges::contains(markov->tables->columns, name, &LookupTables::Column::name));
}

/// `to` is a name, or a value.
void replace_in_formulas(Workbook& workbook, const std::string& from, const Cell& to) {
  const std::string operand = to.as_operand();
  const auto replaced = [&](const std::string& text) {
    // Beside a comma, digits would be taken for one number.
    const bool needs_brackets = to.number() != nullptr && *to.number() >= 0 && text.contains(',');
    return with_name_replaced(text, from, needs_brackets ? "(" + operand + ")" : operand);
  };
  const CellChange renamed = [&](const Cell& cell) {
    const Formula* formula = cell.formula();
    if (formula == nullptr || !formula->text.contains(from)) return cell;
    return formula->text == from ? to : Cell::typed(replaced(formula->text));
  };
  const std::vector<Model> before = workbook.models;
  change_formulas(workbook, renamed, [&](const std::string& distribution) {
    return with_name_replaced_in_distribution(distribution, from, operand);
  });
  for (std::size_t place = 0; Model& model : workbook.models) {
    if (const Model& old = before[place++]; hides(old, from)) model = old;
    // In a utility, x is the gain.
    if (from == "x" || model.objective() == nullptr || model.objective()->utility.empty()) continue;
    change_body(model, [&](auto& body) {
      if constexpr (requires { body.objective; }) body.objective.utility = replaced(body.objective.utility);
    });
  }
}

bool is_usable(const std::vector<Variable>& variables, const std::string& name) {
  return is_valid_name(name) && std::ranges::count(variables, name, &Variable::name) == 1;
}

void rename_variable(Workbook& workbook, Index place, const std::string& name) {
  const std::vector<Variable>& variables = *workbook.variables;
  if (fault_in_name(workbook, variables[place], name)) return;
  const std::string old = variables[place].name;
  const bool was_usable = is_usable(variables, old);
  change(workbook.variables, [&](std::vector<Variable>& list) { list[place].name = name; });
  if (was_usable) replace_in_formulas(workbook, old, Cell::typed(name));
}

void set_value(Scenario& scenario, Id variable, const Cell& cell) {
  std::erase_if(scenario.values, [&](const auto& each) { return each.first == variable; });
  if (!cell.is_blank())
    scenario.values.emplace(
        std::ranges::lower_bound(scenario.values, variable, {}, &std::pair<Id, Cell>::first), variable, cell);
}

/// A new scenario holds the value of every variable that does not follow from others.
void edit_scenarios(Workbook& workbook, const ModelEdit& edit) {
  const Ref& at = target_of(edit);
  const auto* text = std::get_if<SetText>(&edit);
  if (std::holds_alternative<Insert>(edit) ? workbook.scenarios->size() == limits::scenarios
                                           : at.row >= workbook.scenarios->size())
    return;
  change(workbook.scenarios, [&](std::vector<Scenario>& scenarios) {
    if (text != nullptr && at.field == Field::scenario_name) scenarios[at.row].name = text->text;
    if (text != nullptr && workbook.variable(at.owner) != nullptr)
      set_value(scenarios[at.row], at.owner, text->cell());
    if (text != nullptr || at.field != Field::scenario_name) return;
    Scenario fresh{.name = inserted_name(edit)};
    for (const Variable& variable : *workbook.variables) {
      if (variable.value.is_constant()) fresh.values.emplace_back(variable.id, variable.value);
    }
    std::ranges::sort(fresh.values, {}, &std::pair<Id, Cell>::first);
    rearrange(scenarios, edit, at.row, std::move(fresh));
  });
}

void set_correlation(Workbook& workbook, const SetText& edit) {
  const Correlation typed{edit.at.owner, edit.at.row, edit.cell()};
  if (typed.first == typed.second || workbook.variable(typed.first) == nullptr ||
      workbook.variable(typed.second) == nullptr)
    return;
  std::vector<Correlation>& all = workbook.correlations;
  auto found = std::ranges::find_if(all, [&](const Correlation& each) {
    return std::minmax(each.first, each.second) == std::minmax(typed.first, typed.second);
  });
  if (found == all.end()) found = all.insert(found, typed);
  found->rank = typed.rank;
  if (typed.rank.is_blank()) all.erase(found);
}

void forget_variable(Workbook& workbook, Id id) {
  if (const Variable* found = workbook.variable(id);
      found != nullptr && is_usable(*workbook.variables, found->name)) {
    const Variable gone = *found;
    if (gone.value.number() != nullptr || (gone.value.formula() != nullptr && !gone.value.formula()->error))
      replace_in_formulas(workbook, gone.name, gone.value);
  }
  std::erase_if(workbook.correlations,
                [&](const Correlation& each) { return each.first == id || each.second == id; });
  change(workbook.scenarios, [&](std::vector<Scenario>& scenarios) {
    for (Scenario& scenario : scenarios) set_value(scenario, id, {});
  });
}

void edit_variables(Workbook& workbook, const ModelEdit& edit) {
  const Ref& at = target_of(edit);
  const Index place = place_of(*workbook.variables, at.owner);
  const auto* text = std::get_if<SetText>(&edit);
  if (text != nullptr && place == none) return;
  if (text != nullptr && at.field == Field::variable_name)
    return rename_variable(workbook, place, text->text);
  if (std::holds_alternative<Remove>(edit)) forget_variable(workbook, at.owner);
  change(workbook.variables, [&](std::vector<Variable>& variables) {
    if (text != nullptr) {
      Variable& variable = variables[place];
      if (at.field == Field::variable_value) variable.value = text->cell();
      if (at.field == Field::variable_low) variable.low = text->cell();
      if (at.field == Field::variable_high) variable.high = text->cell();
      if (at.field == Field::variable_distribution) variable.distribution = text->text;
      if (at.field == Field::study_noise) variable.study.noise = text->cell();
      if (at.field == Field::study_cost) variable.study.cost = text->cell();
      if (at.field == Field::study_cost_each) variable.study.cost_each = text->cell();
    } else if (!std::holds_alternative<Insert>(edit)) {
      rearrange(variables, edit, place, {});
    } else if (variables.size() < limits::variables) {
      variables.push_back({.id = workbook.next_id++, .name = inserted_name(edit), .value = 0.0});
    }
  });
}

bool names_a_result(Field field) {
  constexpr std::array fields{Field::model_name,   Field::action_name,   Field::node_name,
                              Field::net_node,     Field::net_label,     Field::net_state,
                              Field::markov_state, Field::strategy_name, Field::cause_name};
  return std::ranges::contains(fields, field);
}

bool may_have_links(const Workbook& workbook) {
  return workbook.models.size() > 1 || has_links(*workbook.variables);
}

void edit_workbook(Workbook& workbook, const ModelEdit& edit) {
  const Ref& at = target_of(edit);
  const auto* text = std::get_if<SetText>(&edit);
  const auto* option = std::get_if<SetOption>(&edit);
  if (at.is_variable()) return edit_variables(workbook, edit);
  if (at.field == Field::scenario_name || at.field == Field::scenario_value)
    return edit_scenarios(workbook, edit);
  if (text != nullptr && at.field == Field::correlation) return set_correlation(workbook, *text);
  if (text != nullptr && at.field == Field::title) workbook.title = text->text;
  if (text != nullptr && at.field == Field::description) workbook.description = text->text;
  if (text != nullptr && at.field == Field::unit) workbook.style.unit = text->text;
  if (option != nullptr && at.field == Field::decimals) workbook.style.decimals = option->value;
  if (option != nullptr && at.field == Field::separators)
    workbook.style.separators = static_cast<Separators>(option->value);
  const Index place = at.field < Field::model_name ? none : place_of(workbook.models, at.owner);
  if (place == none) return;
  const Model before = workbook.models[place];
  // Formulas would mix it up with the variable if they followed, so the name is first taken away from under
  // them.
  if (text != nullptr && (at.field == Field::parameter_name || at.field == Field::lookup_name) &&
      std::ranges::any_of(*workbook.variables, [&](const Variable& each) {
        return each.name == text->text || (hides(before, each.name) && !is_markov_word(each.name));
      }))
    change_body(workbook.models[place], [&](auto& body) { apply(body, SetText{at, ""}); });
  if (at.field != Field::model_name) {
    change_body(workbook.models[place], [&](auto& body) { apply(body, edit); });
  } else if (text != nullptr) {
    workbook.models[place].name = text->text;
  } else if (!std::holds_alternative<Insert>(edit)) {
    rearrange(workbook.models, edit, place, {});
  }
  if (text != nullptr && names_a_result(at.field) && may_have_links(workbook))
    follow_renames(workbook, before, Model(workbook.models[place]));
}

}  // namespace

void change_formulas(Workbook& workbook, const CellChange& changed,
                     const std::function<std::string(const std::string&)>& changed_distribution) {
  change(workbook.variables, [&](std::vector<Variable>& variables) {
    for (Variable& variable : variables) {
      for (Cell* cell : {&variable.value, &variable.low, &variable.high, &variable.study.noise,
                         &variable.study.cost, &variable.study.cost_each})
        *cell = changed(*cell);
      variable.distribution = changed_distribution(variable.distribution);
    }
  });
  for (Correlation& correlation : workbook.correlations) correlation.rank = changed(correlation.rank);
  change(workbook.scenarios, [&](std::vector<Scenario>& scenarios) {
    for (Scenario& scenario : scenarios) {
      for (auto& [variable, cell] : scenario.values) cell = changed(cell);
    }
  });
  for (Model& model : workbook.models) {
    Model copy = model;
    bool differs = false;
    change_body(copy, [&](auto& body) {
      change_cells(body, [&](const Cell& cell) {
        Cell now = changed(cell);
        differs = differs || now != cell;
        return now;
      });
    });
    if (differs) model = std::move(copy);
  }
}

const Cell* Scenario::find(Id variable) const {
  const auto found = std::ranges::lower_bound(values, variable, {}, &std::pair<Id, Cell>::first);
  return found != values.end() && found->first == variable ? &found->second : nullptr;
}

Workbook with_scenario(Workbook workbook, const Scenario& scenario) {
  change(workbook.variables, [&](std::vector<Variable>& variables) {
    for (Variable& variable : variables) {
      if (const Cell* value = scenario.find(variable.id)) variable.value = *value;
    }
  });
  return workbook;
}

std::optional<Message> fault_in_name(const Workbook& workbook, const Variable& variable,
                                     const std::string& name) {
  if (!is_valid_name(name)) return Message{Msg::variable_bad_name, {{"name", name}}};
  if (std::ranges::contains(*workbook.variables, name, &Variable::name))
    return Message{Msg::variable_twice, {{"name", name}}};
  if (std::ranges::any_of(workbook.models, [&](const Model& model) { return hides(model, name); }))
    return Message{Msg::markov_name_taken, {{"name", name}}};
  const auto is_in_utility = [&](const Model& model) {
    return model.objective() != nullptr &&
           std::ranges::contains(names_in(model.objective()->utility), variable.name);
  };
  if (name == "x" && std::ranges::any_of(workbook.models, is_in_utility)) return Message{Msg::x_is_the_gain};
  return std::nullopt;
}

const Objective* Model::objective() const {
  if (const auto* network = as<Network>(); network != nullptr && !network->decides()) return nullptr;
  const auto of = [](const auto& shared) -> const Objective* {
    if constexpr (requires { shared->objective; }) return &shared->objective;
    return nullptr;
  };
  return std::visit(of, body);
}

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
        } else if constexpr (std::is_same_v<Kind, Shared<KeptRecords>>) {
          workbook.records = each;
        } else {
          edit_workbook(workbook, each);
        }
      },
      edit);
  return workbook;
}

}  // namespace forkwise

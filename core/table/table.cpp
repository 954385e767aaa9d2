#include "core/table/table.hpp"

namespace forkwise {
namespace {

bool would_empty(const ModelEdit& edit, std::size_t size) {
  return size == 1 && std::holds_alternative<Remove>(edit);
}

/// A row to be filled in, in which the last outcome takes what the others leave.
std::vector<Cell> blank_likelihoods(const Experiment& experiment) {
  std::vector<Cell> row(experiment.outcomes.size());
  if (!experiment.counts) row.back() = Cell::rest();
  return row;
}

void set_text(Experiment& experiment, const SetText& edit) {
  const Ref& at = edit.at;
  if (at.field == Field::experiment_name) experiment.name = edit.text;
  if (at.field == Field::experiment_cost) experiment.cost = edit.cell();
  if (at.column >= experiment.outcomes.size()) return;
  if (at.field == Field::outcome_name) experiment.outcomes[at.column] = edit.text;
  if (at.field == Field::likelihood && at.row < experiment.likelihood.size()) {
    experiment.likelihood[at.row][at.column] = edit.cell();
  }
}

void set_text(Table& table, const SetText& edit) {
  const Ref& at = edit.at;
  const bool has_state = at.column < table.states.size();
  const bool has_action = at.row < table.actions.size();
  switch (at.field) {
    case Field::optimism: table.optimism = edit.cell(); break;
    case Field::state_name:
      if (has_state) table.states[at.column].name = edit.text;
      break;
    case Field::state_probability:
      if (has_state) table.states[at.column].probability = edit.cell();
      break;
    case Field::action_name:
      if (has_action) change(table.actions[at.row], [&](Action& action) { action.name = edit.text; });
      break;
    case Field::payoff:
      if (!has_state || !has_action) break;
      change(table.actions[at.row], [&](Action& action) { action.payoffs[at.column] = edit.cell(); });
      break;
    default:
      if (at.part >= table.experiments.size()) break;
      change(table.experiments[at.part], [&](Experiment& experiment) { set_text(experiment, edit); });
  }
}

void set_counts(Experiment& experiment, bool counts) {
  experiment.counts = counts;
  for (auto& row : experiment.likelihood) {
    if (counts) std::ranges::replace(row, Cell::rest(), Cell());
  }
}

void rearrange_states(Table& table, const ModelEdit& edit, Index column) {
  if (would_empty(edit, table.states.size())) return;
  rearrange(table.states, edit, column, {.name = inserted_name(edit)});
  for (auto& shared : table.actions) {
    change(shared, [&](Action& action) { rearrange(action.payoffs, edit, column, {}); });
  }
  for (auto& shared : table.experiments) {
    change(shared,
           [&](Experiment& each) { rearrange(each.likelihood, edit, column, blank_likelihoods(each)); });
  }
}

void rearrange_outcomes(Experiment& experiment, const ModelEdit& edit, Index column) {
  if (would_empty(edit, experiment.outcomes.size())) return;
  rearrange(experiment.outcomes, edit, column, inserted_name(edit));
  for (auto& row : experiment.likelihood) rearrange(row, edit, column, {});
}

}  // namespace

bool Table::has_probabilities() const {
  return std::ranges::any_of(states, [](const State& state) { return !state.probability.is_blank(); });
}

void apply(Table& table, const ModelEdit& edit) {
  const Ref& at = target_of(edit);
  const bool has_experiment = at.part < table.experiments.size();
  if (const auto* text = std::get_if<SetText>(&edit)) {
    set_text(table, *text);
  } else if (const auto* option = std::get_if<SetOption>(&edit)) {
    apply(table.objective, *option);
    if (at.field == Field::experiment_counts && has_experiment) {
      change(table.experiments[at.part], [&](Experiment& each) { set_counts(each, option->value != 0); });
    }
  } else if (at.field == Field::state_name) {
    rearrange_states(table, edit, at.column);
  } else if (at.field == Field::action_name && !would_empty(edit, table.actions.size())) {
    rearrange(table.actions, edit, at.row,
              Shared<Action>(Action{inserted_name(edit), std::vector<Cell>(table.states.size())}));
  } else if (at.field == Field::experiment_name) {
    Experiment fresh{.name = inserted_name(edit), .outcomes = {"", ""}};
    fresh.likelihood.assign(table.states.size(), blank_likelihoods(fresh));
    rearrange(table.experiments, edit, at.part, Shared<Experiment>(std::move(fresh)));
  } else if (at.field == Field::outcome_name && has_experiment) {
    change(table.experiments[at.part], [&](Experiment& each) { rearrange_outcomes(each, edit, at.column); });
  }
}

void change_cells(Table& table, const CellChange& changed) {
  const auto change_row = [&](std::vector<Cell>& row) { std::ranges::transform(row, row.begin(), changed); };
  table.objective.risk_tolerance = changed(table.objective.risk_tolerance);
  table.optimism = changed(table.optimism);
  for (State& state : table.states) state.probability = changed(state.probability);
  for (auto& shared : table.actions) change(shared, [&](Action& action) { change_row(action.payoffs); });
  for (auto& shared : table.experiments) {
    change(shared, [&](Experiment& experiment) {
      experiment.cost = changed(experiment.cost);
      std::ranges::for_each(experiment.likelihood, change_row);
    });
  }
}

}  // namespace forkwise

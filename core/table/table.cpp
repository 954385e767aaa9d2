#include "core/table/table.hpp"

#include "core/limits.hpp"
#include "core/math/compare.hpp"
#include "core/model/bayes_formulas.hpp"

namespace forkwise {
namespace {

bool would_empty(const ModelEdit& edit, std::size_t size) {
  return size == 1 && std::holds_alternative<Remove>(edit);
}

/// A row to be filled in, in which the last outcome takes what the others leave.
std::vector<Cell> blank_likelihoods(const Experiment& experiment) {
  std::vector<Cell> row(experiment.outcomes.size());
  if (experiment.form == ExperimentForm::likelihoods) row.back() = Cell::rest();
  return row;
}

void set_text(Experiment& experiment, const SetText& edit) {
  const Ref& at = edit.at;
  if (at.field == Field::experiment_name) experiment.name = edit.text;
  if (at.field == Field::experiment_cost) experiment.cost = edit.cell();
  if (at.field == Field::experiment_trials && experiment.form == ExperimentForm::trials)
    experiment.trials = edit.cell();
  if (at.field == Field::experiment_cost_each && experiment.form == ExperimentForm::trials)
    experiment.cost_each = edit.cell();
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
    case Field::effect:
      if (!has_state || !has_action || !table.objective.has_effects) break;
      change(table.actions[at.row], [&](Action& action) { action.effects[at.column] = edit.cell(); });
      break;
    default:
      if (at.part >= table.experiments.size()) break;
      change(table.experiments[at.part], [&](Experiment& experiment) { set_text(experiment, edit); });
  }
}

std::optional<double> total_of(std::span<const Cell> row) {
  double total = 0;
  for (const Cell& cell : row) {
    if (cell.number() == nullptr && !cell.is_rest()) return std::nullopt;
    total += cell.is_rest() ? 0 : *cell.number();
  }
  return total;
}

/// 17 and 3 become 17 / 20 and 3 / 20.
void to_probabilities(std::vector<Cell>& row) {
  const std::optional<double> total = total_of(row);
  if (std::ranges::all_of(row, &Cell::is_blank)) row.back() = Cell::rest();
  if (std::ranges::any_of(row, &Cell::is_blank) || (total && clean_sum(*total, -1) == 0)) return;
  const std::vector<std::string> shares = total ? std::vector<std::string>() : count_operands(row);
  for (std::size_t i = 0; i < row.size(); ++i)
    row[i] = Cell::typed(total ? row[i].text() + " / " + format_exact(*total) : shares[i]);
}

/// Undoes to_probabilities. Other probabilities serve as counts once "#" is spelled out.
void to_counts(std::vector<Cell>& row) {
  const auto is_fraction = [&](const Cell& cell) {
    const Formula* formula = cell.formula();
    return formula != nullptr && formula->terms.size() == 3 && formula->terms[0].op == Op::number &&
           formula->terms[1].op == Op::number && formula->terms[2].op == Op::divide &&
           formula->terms[1].number == row.front().formula()->terms[1].number;
  };
  if (std::ranges::all_of(row, is_fraction)) {
    for (Cell& cell : row) cell = Cell(cell.formula()->terms[0].number);
    return;
  }
  const bool is_complete = std::ranges::none_of(row, &Cell::is_blank);
  const std::optional<double> total =
      std::ranges::count_if(row, &Cell::is_rest) == 1 ? total_of(row) : std::nullopt;
  const std::vector<std::string> spelled = probability_operands(row);
  for (std::size_t i = 0; i < row.size(); ++i) {
    if (!row[i].is_rest()) continue;
    row[i] =
        total ? Cell(round_to_digits(clean_sum(1, -*total), 14)) : Cell::typed(is_complete ? spelled[i] : "");
  }
}

/// Trials start afresh, and stay trials.
void set_form(Experiment& experiment, ExperimentForm form) {
  constexpr double usual_trials = 10;
  if (experiment.form == form || experiment.form == ExperimentForm::trials) return;
  experiment.form = form;
  if (form != ExperimentForm::trials)
    return void(std::ranges::for_each(experiment.likelihood,
                                      form == ExperimentForm::counts ? to_counts : to_probabilities));
  experiment.outcomes = {""};
  experiment.trials = usual_trials;
  std::ranges::fill(experiment.likelihood, std::vector<Cell>(1));
}

void fit_effects(Table& table) {
  const std::size_t count = table.objective.has_effects ? table.states.size() : 0;
  for (auto& shared : table.actions) {
    if (shared->effects.size() != count)
      change(shared, [&](Action& action) { action.effects.resize(count); });
  }
}

void rearrange_states(Table& table, const ModelEdit& edit, Index column) {
  if (would_empty(edit, table.states.size())) return;
  rearrange(table.states, edit, column, {.name = inserted_name(edit)});
  for (auto& shared : table.actions) {
    change(shared, [&](Action& action) {
      rearrange(action.payoffs, edit, column, {});
      if (table.objective.has_effects) rearrange(action.effects, edit, column, {});
    });
  }
  for (auto& shared : table.experiments) {
    change(shared,
           [&](Experiment& each) { rearrange(each.likelihood, edit, column, blank_likelihoods(each)); });
  }
}

void rearrange_outcomes(Experiment& experiment, const ModelEdit& edit, Index column) {
  if (would_empty(edit, experiment.outcomes.size()) || experiment.form == ExperimentForm::trials) return;
  rearrange(experiment.outcomes, edit, column, inserted_name(edit));
  for (auto& row : experiment.likelihood) rearrange(row, edit, column, {});
}

}  // namespace

std::size_t Experiment::trial_count() const {
  const double* count = trials.number();
  return count != nullptr && *count >= 1 && *count <= limits::trials && *count == std::trunc(*count)
             ? static_cast<std::size_t>(*count)
             : 0;
}

std::string action_name(const Words& words, const Table& table, std::size_t action) {
  return words.name(table.actions[action]->name, Msg::action_number, action);
}

std::string state_name(const Words& words, const Table& table, std::size_t state) {
  return words.name(table.states[state].name, Msg::state_number, state);
}

std::string outcome_name(const Words& words, const Table& table, std::size_t experiment,
                         std::size_t outcome) {
  const Experiment& source = *table.experiments[experiment];
  if (source.form != ExperimentForm::trials)
    return words.name(source.outcomes[outcome], Msg::outcome_number, outcome);
  return words(Msg::successes,
               {{"count", words.count(outcome)}, {"trials", words.count(source.trial_count())}});
}

std::vector<double> binomial_coefficients(std::size_t trials) {
  std::vector ways(trials + 1, 1.0);
  for (std::size_t k = 1; 2 * k <= trials; ++k)
    ways[trials - k] = ways[k] = ways[k - 1] * static_cast<double>(trials - k + 1) / static_cast<double>(k);
  return ways;
}

bool Table::has_probabilities() const {
  return std::ranges::any_of(states, [](const State& state) { return !state.probability.is_blank(); });
}

void apply(Table& table, const ModelEdit& edit) {
  const Ref& at = target_of(edit);
  const bool has_experiment = at.part < table.experiments.size();
  if (apply(table.objective, edit)) {
    table.objective.rule = ChanceRule::expected;  // a table has its criteria instead
    fit_effects(table);
  } else if (const auto* text = std::get_if<SetText>(&edit)) {
    set_text(table, *text);
  } else if (const auto* option = std::get_if<SetOption>(&edit)) {
    if (at.field == Field::sequences) table.sequences = option->value != 0;
    if (at.field == Field::experiment_form && has_experiment) {
      change(table.experiments[at.part],
             [&](Experiment& each) { set_form(each, static_cast<ExperimentForm>(option->value)); });
    }
  } else if (at.field == Field::state_name) {
    rearrange_states(table, edit, at.column);
  } else if (at.field == Field::action_name && !would_empty(edit, table.actions.size())) {
    rearrange(table.actions, edit, at.row,
              Shared<Action>(Action{inserted_name(edit), std::vector<Cell>(table.states.size())}));
    fit_effects(table);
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
  change_cells(table.objective, changed);
  table.optimism = changed(table.optimism);
  for (State& state : table.states) state.probability = changed(state.probability);
  for (auto& shared : table.actions)
    change(shared, [&](Action& action) {
      change_row(action.payoffs);
      change_row(action.effects);
    });
  for (auto& shared : table.experiments) {
    change(shared, [&](Experiment& experiment) {
      experiment.cost = changed(experiment.cost);
      experiment.cost_each = changed(experiment.cost_each);
      std::ranges::for_each(experiment.likelihood, change_row);
    });
  }
}

}  // namespace forkwise

#include "core/table/plan.hpp"

#include <unordered_set>

namespace forkwise {
namespace {

TablePlan::ExperimentSlots compile(const Experiment& experiment, Ref at, SheetBuilder& builder) {
  TablePlan::ExperimentSlots slots{
      .cost = builder.cell_or(0, experiment.cost, at.with(Field::experiment_cost), Rule::amount)};
  for (at.row = 0; at.row < experiment.likelihood.size(); ++at.row) {
    std::vector<SheetBuilder::Entry> entries;
    for (at.column = 0; at.column < experiment.outcomes.size(); ++at.column) {
      entries.push_back({&experiment.likelihood[at.row][at.column], at});
    }
    slots.rows.push_back(experiment.counts ? builder.counts(entries, at.whole_row())
                                           : builder.probabilities(entries, at.whole_row()));
  }
  return slots;
}

/// Dividing by the total turns counts into probabilities, and withholds a row that is unsound.
void read_shares(const Batch& batch, std::size_t lane, Distribution from, bool counts, std::span<double> to) {
  const double total = batch[from.total][lane];
  const double divisor = counts || std::isnan(total) ? total : 1;
  for (Index i = 0; i < to.size(); ++i) to[i] = batch[from.first + i][lane] / divisor;
}

}  // namespace

TablePlan::TablePlan(Shared<Table> source, Id model, std::span<const Variable> variables)
    : table(std::move(source)), payoffs(table->actions.size(), table->states.size()) {
  SheetBuilder builder(variables);
  builder.objective(table->objective, model);
  optimism = builder.cell_or(0.5, table->optimism, {Field::optimism, model}, Rule::probability);

  std::vector<SheetBuilder::Entry> entries;
  std::unordered_set<std::string_view> names;
  for (Index s = 0; s < table->states.size(); ++s) {
    const State& state = table->states[s];
    const Ref at{.field = Field::state_probability, .owner = model, .column = s};
    entries.push_back({&state.probability, at});
    if (!state.name.empty() && !names.insert(state.name).second) {
      builder.report({at.with(Field::state_name), {Msg::state_twice, {{"name", state.name}}}});
    }
  }
  const Ref whole = entries.front().at.whole_row();
  if (table->has_probabilities()) {
    prior = builder.probabilities(entries, whole);
  } else if (!table->experiments.empty()) {
    builder.report({whole, {Msg::experiment_needs_prior}, Problem::Kind::missing});
  }

  for (Index a = 0; a < payoffs.rows(); ++a) {
    for (Index s = 0; s < payoffs.columns(); ++s) {
      payoffs[a][s] =
          builder.cell(table->actions[a]->payoffs[s], {Field::payoff, model, 0, a, s}, Rule::amount);
    }
  }
  for (Index e = 0; e < table->experiments.size(); ++e) {
    experiments.push_back(compile(*table->experiments[e], {Field::likelihood, model, e}, builder));
  }
  sheet = std::move(builder).finish();
}

TableNumbers TablePlan::numbers(const Batch& batch, std::size_t lane) const {
  TableNumbers result{.goal = table->objective.goal,
                      .optimism = batch[optimism][lane],
                      .prior = std::vector(payoffs.columns(), withheld),
                      .payoff = {payoffs.rows(), payoffs.columns()}};
  if (prior && table->objective.is_risk_neutral()) read_shares(batch, lane, *prior, false, result.prior);
  for (std::size_t a = 0; a < payoffs.rows(); ++a) {
    std::ranges::transform(payoffs[a], result.payoff[a].begin(),
                           [&](Slot slot) { return batch[slot][lane]; });
  }
  for (std::size_t e = 0; e < experiments.size(); ++e) {
    const Experiment& experiment = *table->experiments[e];
    Matrix<double> likelihood(payoffs.columns(), experiment.outcomes.size());
    for (std::size_t s = 0; s < likelihood.rows(); ++s) {
      read_shares(batch, lane, experiments[e].rows[s], experiment.counts, likelihood[s]);
    }
    result.experiments.push_back({batch[experiments[e].cost][lane], std::move(likelihood)});
  }
  return result;
}

std::vector<Decision> TablePlan::decisions() const {
  if (!prior) return {};
  Decision act{.kind = experiments.empty() ? Decision::Kind::action : Decision::Kind::uninformed_action};
  for (const auto& action : table->actions) act.options.push_back(action->name);
  if (experiments.empty()) return {act};
  Decision buy{.kind = Decision::Kind::purchase, .options = {""}};
  for (const auto& experiment : table->experiments) buy.options.push_back(experiment->name);
  return {act, buy};
}

std::vector<OptionGains> TablePlan::evaluate(const Batch& batch) const {
  if (!prior) return {};
  std::vector<OptionGains> gains(experiments.empty() ? 1 : 2);
  for (std::size_t lane = 0; lane < batch.width(); ++lane) {
    const TableSolution solution = decide(numbers(batch, lane));
    for (const Sum& value : solution.uninformed.expected)
      gains[0].push_back(sign_of(table->objective.goal) * value);
    if (experiments.empty()) continue;
    for (const Sum& gain : solution.net_gains()) gains[1].push_back(gain);
  }
  return gains;
}

}  // namespace forkwise

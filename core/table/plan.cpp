#include "core/table/plan.hpp"

#include <algorithm>
#include <unordered_set>

#include "core/limits.hpp"

namespace forkwise {
namespace {

void compile_trials(const Experiment& experiment, Ref at, SheetBuilder& builder,
                    TablePlan::ExperimentSlots& slots) {
  std::size_t trials = experiment.trial_count();
  if (trials * experiment.likelihood.size() > limits::table_cells) trials = 0;
  if (trials == 0) {
    builder.report({at.with(Field::experiment_trials),
                    {Msg::not_a_trial_count, {{"limit", format_count(limits::trials)}}},
                    experiment.trials.is_blank() ? Problem::Kind::missing : Problem::Kind::fault});
  }
  const auto whole = [&](std::size_t count) {
    return builder.constant(trials == 0 ? withheld : static_cast<double>(count));
  };
  slots.cost_each =
      builder.cell_or(0, experiment.cost_each, at.with(Field::experiment_cost_each), Rule::amount);
  slots.cost =
      builder.derive(Op::add, slots.typed_cost, builder.derive(Op::multiply, slots.cost_each, whole(trials)));
  slots.likelihood = {experiment.likelihood.size(), trials + 1};
  const std::vector<double> ways = binomial_coefficients(trials);
  for (at.row = 0; at.row < experiment.likelihood.size(); ++at.row) {
    const Slot success = builder.cell(experiment.likelihood[at.row].front(), at, Rule::probability);
    const Slot failure = builder.derive(Op::subtract, builder.one(), success);
    slots.rows.push_back({success, success});
    for (std::size_t k = 0; k <= trials; ++k) {
      const Slot succeeding = builder.derive(Op::multiply, builder.constant(ways[k]),
                                             builder.derive(Op::power, success, whole(k)));
      slots.likelihood[at.row][k] =
          builder.derive(Op::multiply, succeeding, builder.derive(Op::power, failure, whole(trials - k)));
    }
  }
}

void compile_rows(const Experiment& experiment, Ref at, SheetBuilder& builder,
                  TablePlan::ExperimentSlots& slots) {
  const bool counts = experiment.form == ExperimentForm::counts;
  slots.likelihood = {experiment.likelihood.size(), experiment.outcomes.size()};
  for (at.row = 0; at.row < experiment.likelihood.size(); ++at.row) {
    std::vector<SheetBuilder::Entry> entries;
    for (at.column = 0; at.column < experiment.outcomes.size(); ++at.column)
      entries.push_back({&experiment.likelihood[at.row][at.column], at});
    const Shares row = slots.rows.emplace_back(counts ? builder.counts(entries, at.whole_row())
                                                      : builder.probabilities(entries, at.whole_row()));
    for (Index o = 0; o < entries.size(); ++o)
      slots.likelihood[at.row][o] =
          counts ? builder.derive(Op::divide, row.first + o, row.total) : row.first + o;
  }
}

TablePlan::ExperimentSlots compile(const Experiment& experiment, const Ref& at, SheetBuilder& builder) {
  const Slot cost = builder.cell_or(0, experiment.cost, at.with(Field::experiment_cost), Rule::amount);
  TablePlan::ExperimentSlots slots{.typed_cost = cost, .cost_each = builder.zero(), .cost = cost};
  (experiment.form == ExperimentForm::trials ? compile_trials : compile_rows)(experiment, at, builder, slots);
  slots.minus_cost = builder.derive(Op::negate, slots.cost, slots.cost);
  return slots;
}

std::vector<TablePlan::Revised> revisions(std::span<const Slot> belief, const Matrix<Slot>& likelihood,
                                          SheetBuilder& builder) {
  const Slot least = builder.constant(std::numeric_limits<double>::min());
  std::vector<TablePlan::Revised> outcomes(likelihood.columns());
  for (std::size_t o = 0; o < outcomes.size(); ++o) {
    TablePlan::Revised& revised = outcomes[o];
    for (std::size_t s = 0; s < belief.size(); ++s) {
      const Slot joint =
          revised.posterior.emplace_back(builder.derive(Op::multiply, belief[s], likelihood[s][o]));
      revised.probability = s == 0 ? joint : builder.derive(Op::add, revised.probability, joint);
    }
    const Slot divisor = builder.derive(Op::maximum, revised.probability, least);
    for (Slot& share : revised.posterior) share = builder.derive(Op::divide, share, divisor);
  }
  return outcomes;
}

}  // namespace

TablePlan::TablePlan(Shared<Table> source, Id model, const FormulaScope& scope) : table(std::move(source)) {
  SheetBuilder builder(scope);
  zero = builder.zero();
  one = builder.one();
  preference = builder.preference(table->objective, model);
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

  compile_payoffs(builder, model);
  for (Index e = 0; e < table->experiments.size(); ++e) {
    experiments.push_back(compile(*table->experiments[e], {Field::likelihood, model, e}, builder));
  }
  if (prior) compile_beliefs(builder, model, *prior);
  sheet = std::move(builder).finish();
}

void TablePlan::compile_payoffs(SheetBuilder& builder, Id model) {
  payoffs = {table->actions.size(), table->states.size()};
  if (preference.willingness) money = effects = payoffs;
  for (Index a = 0; a < payoffs.rows(); ++a) {
    for (Index s = 0; s < payoffs.columns(); ++s) {
      const Ref at{Field::payoff, model, 0, a, s};
      payoffs[a][s] = builder.cell(table->actions[a]->payoffs[s], at, Rule::amount);
      if (!preference.willingness) continue;
      money[a][s] = payoffs[a][s];
      effects[a][s] = builder.cell(table->actions[a]->effects[s], at.with(Field::effect), Rule::amount);
      payoffs[a][s] = builder.net_benefit(preference, money[a][s], effects[a][s], at);
    }
  }
}

void TablePlan::compile_beliefs(SheetBuilder& builder, Id model, Shares shares) {
  double outcomes = 0;
  double pairs = 0;
  for (const ExperimentSlots& experiment : experiments) {
    pairs += 2 * outcomes * static_cast<double>(experiment.likelihood.columns());
    outcomes += static_cast<double>(experiment.likelihood.columns());
  }
  const auto fits = [&](double beliefs_held) {
    return beliefs_held * static_cast<double>(payoffs.rows() * (payoffs.columns() + 1)) <=
           limits::analyzed_steps;
  };
  has_sequences = table->sequences && experiments.size() > 1;
  if (has_sequences && !fits(1 + (2 * outcomes) + pairs)) {
    builder.report({{Field::sequences, model}, {Msg::sequences_too_many}});
    has_sequences = false;
  }
  if (!fits(1 + outcomes)) return;

  for (Slot slot = shares.first; slot < shares.total; ++slot) beliefs.posterior.push_back(slot);
  for (const ExperimentSlots& first : experiments) {
    for (Revised& revised :
         beliefs.then.emplace_back(revisions(beliefs.posterior, first.likelihood, builder))) {
      for (const ExperimentSlots& second :
           std::span(experiments).first(has_sequences ? experiments.size() : 0))
        revised.then.push_back(&second == &first ? std::vector<Revised>()
                                                 : revisions(revised.posterior, second.likelihood, builder));
    }
  }
}

TableNumbers TablePlan::numbers(std::span<const double> slots) const {
  TableNumbers result{.goal = preference.goal,
                      .optimism = slots[optimism],
                      .prior = std::vector(payoffs.columns(), withheld),
                      .payoff = {payoffs.rows(), payoffs.columns()},
                      .sequences = has_sequences};
  // A share is withheld with the total of a row that is unsound.
  const auto share = [&](Slot slot, Shares row) {
    return std::isnan(slots[row.total]) ? withheld : slots[slot];
  };
  for (Index s = 0; prior && s < payoffs.columns(); ++s) result.prior[s] = share(prior->first + s, *prior);
  for (std::size_t a = 0; a < payoffs.rows(); ++a) {
    std::ranges::transform(payoffs[a], result.payoff[a].begin(), [&](Slot slot) { return slots[slot]; });
  }
  for (std::size_t e = 0; e < experiments.size(); ++e) {
    const ExperimentSlots& from = experiments[e];
    ExperimentNumbers& to = result.experiments.emplace_back(
        slots[from.cost], Matrix<double>(payoffs.columns(), from.likelihood.columns()));
    to.cost_each = slots[from.cost_each];
    for (std::size_t s = 0; s < payoffs.columns(); ++s) {
      std::ranges::transform(from.likelihood[s], to.likelihood[s].begin(),
                             [&](Slot slot) { return share(slot, from.rows[s]); });
      if (table->experiments[e]->form == ExperimentForm::trials)
        to.success.push_back(slots[from.rows[s].first]);
    }
  }
  return result;
}

std::vector<double> TablePlan::totals(std::span<const double> slots) const {
  std::vector<double> all;
  for (std::size_t a = 0; a < payoffs.rows(); ++a) {
    for (const Slot slot : payoffs[a]) all.push_back(slots[slot]);
  }
  // After an experiment some action may well be out of bounds, but one must be safe whatever happens.
  double safest = withheld;
  for (std::size_t a = 0; a < payoffs.rows(); ++a) {
    double worst = preference.sign() * slots[payoffs[a][0]];
    for (const Slot slot : payoffs[a]) worst = smaller(worst, preference.sign() * slots[slot]);
    safest = std::fmax(safest, worst);
  }
  for (const ExperimentSlots& experiment : experiments)
    all.push_back(preference.sign() * (safest - slots[experiment.cost]));
  return all;
}

TableSolution solve(const TablePlan& plan, std::span<const double> slots) {
  Utility utility(plan.preference, Batch(slots));
  return solve(plan.numbers(slots), utility);
}

}  // namespace forkwise

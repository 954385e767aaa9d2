#include "core/table/solve.hpp"

#include "core/limits.hpp"
#include "core/table/valuer.hpp"

namespace forkwise {
namespace {

/// `spent` is what the information cost. It is left out of the figures, but a utility feels it.
Choice choose(const TableSolution& table, Valuer& valuer, std::span<const double> belief, double spent) {
  const double sign = sign_of(table.numbers.goal);
  Choice choice;
  for (std::size_t a = 0; a < table.regret.rows(); ++a) {
    choice.expected.push_back(valuer.action(a, belief, spent) + Sum::of(sign * spent));
    choice.risk.push_back(weighted(belief, table.regret[a]));
  }
  choice.best = best_of(choice.expected, sign);
  return choice;
}

ExperimentSolution weigh(const TableSolution& table, Valuer& valuer, const ExperimentNumbers& experiment) {
  const double sign = sign_of(table.numbers.goal);
  const Sum uninformed = Sum::of(table.uninformed.value());
  ExperimentSolution solution;
  for (std::size_t o = 0; o < experiment.likelihood.columns(); ++o) {
    Revision& revision = solution.outcomes.emplace_back();
    revision.probability = revise(table.numbers.prior, experiment.likelihood, o, revision.posterior);
    revision.choice = choose(table, valuer, revision.posterior, valuer.has_utility() ? experiment.cost : 0);
    if (revision.probability != 0) solution.bayes_risk += revision.probability * revision.choice.least_risk();
  }
  solution.evsi = table.uninformed.least_risk() - solution.bayes_risk;
  solution.evsi.total =
      valuer.has_utility() ? valuer.worth_of(experiment.likelihood) : larger(solution.evsi.total, 0);
  solution.advantage = solution.net_gain = solution.evsi - Sum::of(experiment.cost);
  if (valuer.has_utility())
    solution.advantage =
        sign * (valuer.informed(experiment.likelihood, table.numbers.prior, experiment.cost) - uninformed);
  solution.efficiency = table.evpi > 0 ? solution.evsi.value() / table.evpi : withheld;
  solution.value = (uninformed + sign * solution.advantage).value();
  if (!experiment.success.empty()) solution.sizes = valuer.sample_sizes(experiment, table.evpi);
  return solution;
}

/// In the order of an odometer whose last wheel turns fastest.
std::vector<DecisionRule> list_rules(const TableSolution& table, const Matrix<double>& likelihood) {
  const std::size_t actions = table.regret.rows();
  std::size_t count = 1;
  for (std::size_t o = 0; o < likelihood.columns(); ++o) {
    count *= actions;
    if (count > limits::listed_rules) return {};
  }
  std::vector<DecisionRule> rules(count);
  for (std::size_t number = 0; number < count; ++number) {
    DecisionRule& rule = rules[number];
    rule.actions.resize(likelihood.columns());
    rule.risk.resize(likelihood.rows());
    for (std::size_t o = likelihood.columns(), digits = number; o-- > 0; digits /= actions) {
      rule.actions[o] = digits % actions;
      for (std::size_t s = 0; s < likelihood.rows(); ++s) {
        rule.risk[s] += likelihood[s][o] * table.regret[rule.actions[o]][s];
      }
    }
    rule.bayes_risk = weighted(table.numbers.prior, rule.risk);
  }
  return rules;
}

/// The largest of `sign * value`, with its own sign.
double extreme(std::span<const double> values, double sign) {
  double top = sign * values.front();
  for (const double value : values) top = larger(top, sign * value);
  return sign * top;
}

void score_criteria(TableSolution& table) {
  const TableNumbers& numbers = table.numbers;
  const double sign = sign_of(numbers.goal);
  const std::vector<double> equal(numbers.prior.size(), 1 / static_cast<double>(numbers.prior.size()));
  const auto add = [&](Criterion criterion, Sum score) {
    table.criteria.at(static_cast<std::size_t>(criterion)).scores.push_back(score);
  };
  for (std::size_t a = 0; a < numbers.payoff.rows(); ++a) {
    const Sum worst = Sum::of(extreme(numbers.payoff[a], -sign));
    const Sum best = Sum::of(extreme(numbers.payoff[a], sign));
    add(Criterion::maximin, worst);
    add(Criterion::maximax, best);
    add(Criterion::minimax_regret, {extreme(table.regret[a], 1), worst.size + best.size});
    add(Criterion::laplace, weighted(equal, numbers.payoff[a]));
    add(Criterion::hurwicz, numbers.optimism * best + (1 - numbers.optimism) * worst);
  }
  for (std::size_t c = 0; c < criterion_count; ++c) {
    const bool is_regret = static_cast<Criterion>(c) == Criterion::minimax_regret;
    table.criteria.at(c).best = best_of(table.criteria.at(c).scores, is_regret ? -1 : sign);
  }
}

}  // namespace

std::vector<Sum> TableSolution::advantages() const {
  std::vector<Sum> gains(1);
  for (const ExperimentSolution& experiment : experiments) gains.push_back(experiment.advantage);
  for (const Sequence& sequence : sequences) gains.push_back(sequence.advantage);
  return gains;
}

TableSolution solve(TableNumbers numbers, Utility& utility) {
  TableSolution table{.numbers = std::move(numbers)};
  const Matrix<double>& payoff = table.numbers.payoff;
  const double sign = sign_of(table.numbers.goal);
  table.ideal.assign(payoff[0].begin(), payoff[0].end());
  table.regret = {payoff.rows(), payoff.columns()};
  for (std::size_t a = 0; a < payoff.rows(); ++a) {
    for (std::size_t s = 0; s < payoff.columns(); ++s) {
      table.ideal[s] = sign * larger(sign * table.ideal[s], sign * payoff[a][s]);
    }
  }
  for (std::size_t a = 0; a < payoff.rows(); ++a) {
    for (std::size_t s = 0; s < payoff.columns(); ++s) {
      table.regret[a][s] = std::abs(clean_sum(table.ideal[s], -payoff[a][s]));
    }
  }
  Valuer valuer(table.numbers, utility);
  table.uninformed = choose(table, valuer, table.numbers.prior, 0);
  table.evpi =
      valuer.has_utility() ? valuer.worth_of_knowing(table.ideal) : table.uninformed.least_risk().value();
  for (const ExperimentNumbers& experiment : table.numbers.experiments) {
    table.experiments.push_back(weigh(table, valuer, experiment));
    // Rules of least risk say nothing about utility.
    if (!valuer.has_utility()) table.experiments.back().rules = list_rules(table, experiment.likelihood);
  }
  for (Index e = 0; table.numbers.sequences && e < table.experiments.size(); ++e)
    table.sequences.push_back(valuer.sequence(e));
  table.purchase = best_of(table.advantages(), 1);
  score_criteria(table);
  return table;
}

}  // namespace forkwise

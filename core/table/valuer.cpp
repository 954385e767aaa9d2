#include "core/table/valuer.hpp"

#include <algorithm>

#include "core/limits.hpp"

namespace forkwise {

Sum weighted(std::span<const double> weights, std::span<const double> values) {
  Sum sum;
  for (std::size_t i = 0; i < values.size(); ++i) sum += Sum::of(weights[i] * values[i]);
  return sum;
}

double revise(std::span<const double> prior, const Matrix<double>& likelihood, std::size_t outcome,
              std::vector<double>& posterior) {
  double probability = 0;
  posterior.resize(prior.size());
  for (std::size_t s = 0; s < prior.size(); ++s)
    probability += posterior[s] = prior[s] * likelihood[s][outcome];
  for (double& share : posterior) share /= probability;
  return probability;
}

Sum Valuer::gamble(std::span<const double> belief, std::span<const double> payoffs, double spent) {
  Sum value = weighted(belief, payoffs) - Sum::of(sign_ * spent);
  if (!has_utility()) return value;
  totals_.clear();
  for (const double payoff : payoffs) totals_.push_back(payoff - (sign_ * spent));
  value.total = utility_.average(belief, totals_);
  return value;
}

Sum Valuer::best_action(std::span<const double> belief, double spent) {
  Sum best = action(0, belief, spent);
  for (std::size_t a = 1; a < numbers_.payoff.rows(); ++a) {
    const Sum value = action(a, belief, spent);
    if (sign_ * value.total > sign_ * best.total || std::isnan(value.total)) best = value;
  }
  return best;
}

template <class After>
Sum Valuer::over_outcomes(const Matrix<double>& likelihood, std::span<const double> belief,
                          const After& after) {
  Sum value;
  std::vector<double> posterior;
  std::vector<double> chances;
  std::vector<double> totals;
  for (std::size_t o = 0; o < likelihood.columns(); ++o) {
    const double probability = revise(belief, likelihood, o, posterior);
    if (probability == 0) continue;
    const Sum then = after(o, posterior);
    value += probability * then;
    if (!has_utility()) continue;
    chances.push_back(probability);
    totals.push_back(then.total);
  }
  if (has_utility()) value.total = utility_.average(chances, totals);
  return value;
}

Sum Valuer::informed(const Matrix<double>& likelihood, std::span<const double> belief, double spent) {
  return over_outcomes(likelihood, belief, [&](std::size_t /*outcome*/, std::span<const double> posterior) {
    return best_action(posterior, spent);
  });
}

double Valuer::worth_of(const Matrix<double>& likelihood) {
  const Sum uninformed = best_action(numbers_.prior, 0);
  const double price = utility_.buying_price(
      [&](double fee) { return informed(likelihood, numbers_.prior, fee).total; }, uninformed.total);
  return without_noise(price, slack_for(uninformed.size));
}

double Valuer::worth_of_knowing(std::span<const double> ideal) {
  return utility_.buying_price([&](double fee) { return gamble(numbers_.prior, ideal, fee).total; },
                               best_action(numbers_.prior, 0).total);
}

Sequence Valuer::sequence(Index first) {
  const ExperimentNumbers& opening = numbers_.experiments[first];
  Sequence sequence{.after = std::vector<Sequence::FollowUp>(opening.likelihood.columns())};
  const auto go_on = [&](std::size_t outcome, std::span<const double> posterior) {
    const Sum at_once = best_action(posterior, opening.cost);
    Sum best = at_once;
    for (Index e = 0; e < numbers_.experiments.size(); ++e) {
      if (e == first) continue;
      const Sum value = informed(numbers_.experiments[e].likelihood, posterior,
                                 opening.cost + numbers_.experiments[e].cost);
      if (sign_ * (value - best).value() <= 0) continue;
      best = value;
      sequence.after[outcome] = {e, sign_ * (value - at_once).value()};
    }
    return best;
  };
  const Sum value = over_outcomes(opening.likelihood, numbers_.prior, go_on);
  sequence.value = value.value();
  sequence.advantage = sign_ * (value - best_action(numbers_.prior, 0));
  return sequence;
}

SampleSizes Valuer::sample_sizes(const ExperimentNumbers& trials, double evpi) {
  const std::size_t typed = trials.likelihood.columns() - 1;
  const double fixed_cost = trials.cost - (trials.cost_each * static_cast<double>(typed));
  const std::array effort{1.0, 8.0, 400.0};  // by Attitude
  const double work_each = effort.at(static_cast<std::size_t>(utility_.preference().attitude)) *
                           static_cast<double>(numbers_.payoff.rows() * trials.success.size());
  const auto most = std::min<std::size_t>(
      limits::trials, static_cast<std::size_t>(std::sqrt(2 * limits::sample_size_work / work_each)));

  SampleSizes sizes{.net_gains = {0}};
  Matrix<double> likelihood(trials.success.size(), 1);
  for (std::size_t s = 0; s < likelihood.rows(); ++s) likelihood[s][0] = 1;
  for (std::size_t n = 1; n <= most && !std::isnan(sizes.net_gains.back()); ++n) {
    const double cost = fixed_cost + (trials.cost_each * static_cast<double>(n));
    // No sample is worth more than the EVPI. The curve goes on a little, to show its fall.
    sizes.is_settled =
        sizes.is_settled || (trials.cost_each >= 0 && evpi - cost <= sizes.net_gains[sizes.best]);
    if (n > std::max({2 * sizes.best, typed + (typed / 4), std::size_t{10}}) && sizes.is_settled) break;
    if (trials.cost_each <= 0 && n > std::max<std::size_t>(2 * typed, 50)) break;
    Matrix<double> longer(likelihood.rows(), n + 1);
    for (std::size_t s = 0; s < likelihood.rows(); ++s) {
      for (std::size_t k = 0; k < n; ++k) {
        longer[s][k] += likelihood[s][k] * (1 - trials.success[s]);
        longer[s][k + 1] = likelihood[s][k] * trials.success[s];
      }
    }
    likelihood = std::move(longer);
    sizes.net_gains.push_back(clean_sum(worth_of(likelihood), -cost));
    if (sizes.net_gains.back() > sizes.net_gains[sizes.best] + slack_for(evpi)) sizes.best = n;
  }
  return sizes;
}

}  // namespace forkwise

#include "core/model/preference.hpp"

#include <algorithm>
#include <cmath>

#include "core/math/pairs.hpp"
#include "core/math/special.hpp"
#include "core/text/numbers.hpp"

namespace forkwise {

bool Preference::varies(const Batch& batch) const {
  return has_utility() && (batch.varies(tolerance) ||
                           std::ranges::any_of(parameters, [&](Slot slot) { return batch.varies(slot); }));
}

Yardstick Preference::yardstick() const {
  if (has_utility()) return {Msg::certainty_equivalent};
  if (ignores_chances()) return {attitude == Attitude::worst_case ? Msg::worst_case : Msg::best_case};
  if (willingness) return {Msg::net_benefit};
  return {goal == Goal::maximize ? Msg::expected_payoff : Msg::expected_cost};
}

Msg Preference::total_name() const {
  if (willingness) return Msg::net_benefit;
  return goal == Goal::maximize ? Msg::payoff : Msg::cost;
}

Utility::Utility(const Preference& preference, const Batch& batch)
    : preference_(preference), values_(preference.formula.start) {
  use_lane(batch, 0);
}

void Utility::use_lane(const Batch& batch, std::size_t lane) {
  if (!preference_.has_utility()) return;
  tolerance_ = batch[preference_.tolerance][lane];
  for (std::size_t i = 0; i < preference_.parameters.size(); ++i)
    values_[i + 1] = batch[preference_.parameters[i]][lane];
}

double Utility::of(double total) {
  values_[0] = preference_.sign() * total;
  preference_.formula.run(values_);
  return values_[preference_.result];
}

double Utility::inverse(double utility, double worst, double best) {
  const double sign = preference_.sign();
  return sign * find_root([&](double gain) { return of(sign * gain) - utility; }, sign * worst, sign * best);
}

/// Measured from the total that weighs most, so that no exponent is positive.
double Utility::exponential(std::span<const double> weights, std::span<const double> totals, double weight,
                            double anchor) const {
  const double rate = -preference_.sign() / tolerance_;
  const auto mean_of = [&](auto function) {
    double sum = 0;
    for (std::size_t i = 0; i < totals.size(); ++i) {
      if (weights[i] > 0) sum += weights[i] * function(rate * (totals[i] - anchor));
    }
    return sum / weight;
  };
  // The first form keeps its digits for a large tolerance, and the second for a rare, huge loss.
  const double less_one = mean_of([](double x) { return std::expm1(x); });
  return anchor +
         ((less_one > -0.9 ? std::log1p(less_one) : std::log(mean_of([](double x) { return std::exp(x); }))) /
          rate);
}

double Utility::average(std::span<const double> weights, std::span<const double> totals) {
  const double weight = sum_of(weights);
  const double weighted = dot(weights, totals);
  if (std::isnan(weighted + tolerance_) || tolerance_ == 0) return withheld;
  if (!(weight > 0)) return 0;
  if (!preference_.has_utility()) return weighted / weight;

  const double sign = preference_.sign();
  double worst = sign * std::numeric_limits<double>::max();
  double best = -worst;
  for (std::size_t i = 0; i < totals.size(); ++i) {
    if (weights[i] > 0 && sign * totals[i] < sign * worst) worst = totals[i];
    if (weights[i] > 0 && sign * totals[i] > sign * best) best = totals[i];
  }
  if (preference_.attitude == Attitude::exponential)
    return exponential(weights, totals, weight, tolerance_ > 0 ? worst : best);

  double utility = 0;
  for (std::size_t i = 0; i < totals.size(); ++i) {
    if (weights[i] > 0) utility += weights[i] / weight * of(totals[i]);
  }
  return std::isnan(utility) || -sign * worst > ruinous ? -sign * 10 * ruinous
                                                        : inverse(utility, worst, best);
}

double Utility::equivalent(std::span<const double> weights, std::span<const double> totals) {
  if (!preference_.ignores_chances()) return average(weights, totals);
  const double direction =
      preference_.attitude == Attitude::best_case ? preference_.sign() : -preference_.sign();
  double extreme = direction * totals.front();
  for (const double total : totals) extreme = larger(extreme, direction * total);
  return direction * extreme;
}

double Utility::buying_price(const std::function<double(double)>& informed, double uninformed) const {
  const auto gain = [&](double fee) { return preference_.sign() * clean_sum(informed(fee), -uninformed); };
  const double free = larger(gain(0), 0);
  // Only under a formula does what a gamble is worth depend on what has been paid.
  if (preference_.attitude != Attitude::formula || !(free > 0)) return free;
  double enough = free;
  for (int doublings = 0; doublings < 200 && gain(enough) > 0; ++doublings) enough *= 2;
  return find_root([&](double fee) { return std::min(-gain(fee), 4 * enough); }, 0, enough);
}

std::optional<Message> Utility::fault_over(std::vector<double> totals) {
  constexpr int points = 64;
  constexpr std::size_t most_totals = 200;
  std::erase_if(totals, [](double total) { return std::isnan(total); });
  if (totals.empty() || std::isnan(tolerance_)) return std::nullopt;
  const double sign = preference_.sign();
  for (double& total : totals) total *= sign;
  const auto [least, most] = std::ranges::minmax(totals);
  totals.resize(std::min(totals.size(), most_totals));
  for (int i = 0; i <= points; ++i) totals.push_back(std::lerp(least, most, static_cast<double>(i) / points));
  std::ranges::sort(totals);

  double last = of(sign * least);
  for (const double gain : totals) {
    const double utility = of(sign * gain);
    const bool is_level = gain == most && most > least && utility == of(sign * least);
    if (std::isnan(utility) || clean_sum(utility, -last) < 0 || is_level)
      return Message{std::isnan(utility) ? Msg::utility_undefined : Msg::utility_not_rising,
                     {{"x", format_number(gain, 6)}}};
    last = utility;
  }
  return std::nullopt;
}

}  // namespace forkwise

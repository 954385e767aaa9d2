#include "core/risks/solve.hpp"

#include <unordered_map>

#include "core/limits.hpp"
#include "core/text/unicode.hpp"

namespace forkwise {
namespace {

Index tier_of(double overall, const std::array<double, 3>& from) {
  if (std::isnan(overall + from[1] + from[2])) return none;
  const auto reaches = [&](double least) { return (Sum::of(overall) - Sum::of(least)).value() >= 0; };
  if (reaches(from[2])) return 2;
  return reaches(from[1]) ? 1 : 0;
}

/// Sets each cause's rank by one figure, and returns the order.
std::vector<Index> rank_by(std::span<RankedCause> causes, double RankedCause::* figure,
                           Index RankedCause::* rank) {
  std::vector<Index> order;
  for (Index i = 0; i < causes.size(); ++i) {
    if (!std::isnan(causes[i].*figure)) order.push_back(i);
  }
  std::ranges::sort(order, [&](Index a, Index b) { return causes[a].*figure > causes[b].*figure; });
  for (Index place = 0; place < order.size(); ++place) {
    RankedCause& cause = causes[order[place]];
    const RankedCause* above = place > 0 ? &causes[order[place - 1]] : nullptr;
    cause.*rank =
        above != nullptr && ties(Sum::of(cause.*figure), Sum::of(above->*figure)) ? above->*rank : place + 1;
  }
  std::ranges::sort(
      order, [&](Index a, Index b) { return std::pair(causes[a].*rank, a) < std::pair(causes[b].*rank, b); });
  return order;
}

/// P(A or B) for independent events, in a form that keeps tiny probabilities.
double either(double a, double b) { return a + (b * (1 - a)); }

void weigh_group(RiskGroup& group, const RegisterPlan& plan, std::span<const double> slots,
                 std::span<RankedCause> causes) {
  std::vector<double> later(group.causes.size() + 1);
  for (std::size_t i = group.causes.size(); i-- > 0;) {
    later[i] = either(causes[group.causes[i]].chance, later[i + 1]);
    group.total_chance += causes[group.causes[i]].chance;
  }
  group.probability = later.front();
  double earlier = 0;
  for (std::size_t i = 0; i < group.causes.size(); ++i) {
    const Index row = group.causes[i];
    RankedCause& cause = causes[row];
    cause.risk_given_cause = either(slots[plan.slot(row, Rating::likelihood)], either(earlier, later[i + 1]));
    cause.posterior =
        smaller(slots[plan.slot(row, Rating::probability)] * cause.risk_given_cause / group.probability, 1);
    cause.share = cause.chance / group.total_chance;
    cause.score = cause.share * cause.severity;
    earlier = either(earlier, cause.chance);
  }
}

}  // namespace

Loss expected_loss(const RegisterPlan& plan, Index cause, double chance, const Batch& batch,
                   std::size_t lane) {
  const auto value = [&](Rating rating) { return batch[plan.slot(cause, rating)][lane]; };
  const double cost = (value(Rating::cost_low) + value(Rating::cost) + value(Rating::cost_high)) / 3;
  const double delay = (value(Rating::delay_low) + value(Rating::delay) + value(Rating::delay_high)) / 3;
  return {chance * (cost + (delay * batch[plan.delay_cost][lane])), chance * delay};
}

RegisterSolution solve(const RegisterPlan& plan, std::span<const double> slots) {
  RegisterSolution solution{.tier_from = {0, slots[plan.tier_from[1]], slots[plan.tier_from[2]]}};
  std::unordered_map<std::string, Index> group_named;
  std::vector<Offer> offers;
  const Batch batch(slots);
  for (Index row = 0; row < plan.ratings.size(); ++row) {
    const auto value = [&](Rating rating) { return slots[plan.slot(row, rating)]; };
    const std::string& group_name = plan.risks->causes[row]->group;
    const auto [group, is_new] =
        group_named.emplace(folded(trimmed(group_name)), static_cast<Index>(solution.groups.size()));
    if (is_new) solution.groups.push_back({.name = group_name});
    solution.groups[group->second].causes.push_back(row);

    RankedCause& cause = solution.causes.emplace_back(group->second);
    cause.chance = value(Rating::probability) * value(Rating::likelihood);
    cause.severity = value(Rating::severity);
    cause.overall = cause.chance * cause.severity;
    cause.exposure = value(Rating::probability) * cause.severity * value(Rating::controllability);
    cause.chance_after = value(Rating::probability_after) * value(Rating::likelihood);
    cause.severity_after = value(Rating::severity_after);
    cause.overall_after = cause.chance_after * cause.severity_after;
    cause.loss = expected_loss(plan, row, cause.chance, batch, 0);
    cause.saving =
        clean_sum(cause.loss.cost,
                  -expected_loss(plan, row, cause.chance_after * value(Rating::impact_after), batch, 0).cost);
    solution.loss = {solution.loss.cost + cause.loss.cost, solution.loss.delay + cause.loss.delay};
    if (!(*plan.risks->causes[row])[Rating::price].is_blank())
      offers.push_back({row, value(Rating::price), clean_sum(cause.saving, -value(Rating::price))});
    cause.tier = tier_of(cause.overall, solution.tier_from);
    cause.tier_after = tier_of(cause.overall_after, solution.tier_from);
  }
  solution.mitigations =
      best_portfolio(std::move(offers), plan.budget ? slots[*plan.budget] : limits::amount);
  for (RiskGroup& group : solution.groups) weigh_group(group, plan, slots, solution.causes);
  rank_by(solution.causes, &RankedCause::exposure, &RankedCause::exposure_rank);
  solution.ranking = rank_by(solution.causes, &RankedCause::overall, &RankedCause::rank);
  return solution;
}

}  // namespace forkwise

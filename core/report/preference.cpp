// What an Answer adds for a risk attitude, and for costs against effects.
#include <algorithm>
#include <ranges>

#include "core/analysis/frontier.hpp"
#include "core/analysis/premium.hpp"
#include "core/report/kinds.hpp"

namespace forkwise {

void write_attitude(ReportWriter& out, const Plan& plan, std::span<const double> slots) {
  const Words& words = out.words;
  if (plan.preference.ignores_chances())
    return out.aside(plan.preference.attitude == Attitude::worst_case ? Msg::how_worst_case
                                                                      : Msg::how_best_case);
  const auto choices = plan.preference.has_utility() ? plan.choices(slots) : nullptr;
  if (!choices || !*choices) return;
  const std::vector<Premium> premiums = premiums_of(**choices, slots);
  out.heading(Msg::price_of_risk);
  out.listing(
      {words(Msg::option), words(Msg::expected), words(Msg::certainty_equivalent), words(Msg::risk_premium)},
      premiums.size(), [&](std::size_t i) {
        return std::vector<Entry>{{(*choices)->option_name(static_cast<Index>(i), words)},
                                  out.amount(premiums[i].expected),
                                  out.amount(premiums[i].equivalent),
                                  out.amount(premiums[i].premium)};
      });
  out.aside(Msg::how_equivalent);
}

void write_utility(ReportWriter& out, const Preference& preference, const Objective& objective,
                   std::span<const double> slots) {
  if (!preference.has_utility()) return;
  out.heading(Msg::utility);
  const std::string tolerance = out.term(slots[preference.tolerance]);
  const std::string exponential =
      slots[preference.tolerance] > 0 ? "1 − exp(−x / " + tolerance + ")" : "exp(−x / " + tolerance + ") − 1";
  out.report.add(Steps{{"u(x) = " + (objective.utility.empty() ? exponential : objective.utility)}});
  out.aside(preference.goal == Goal::maximize ? Msg::how_utility : Msg::how_utility_cost);
}

std::string mixture(const ReportWriter& out, const Preference& preference, std::span<const double> weights,
                    std::span<const double> values, double result) {
  const std::string total = out.words.number(result);
  if (preference.is_neutral())
    return out.series(weights.size(), [&](std::size_t i) { return out.times(weights[i], values[i]); }) +
           " = " + total;
  if (preference.ignores_chances()) {
    const bool takes_most =
        (preference.attitude == Attitude::best_case) == (preference.goal == Goal::maximize);
    return (takes_most ? "max(" : "min(") +
           out.series(
               values.size(), [&](std::size_t i) { return out.words.number(values[i]); }, "; ") +
           ") = " + total;
  }
  const auto utility = [&](double value) {
    return "u(" + out.words.number(0 + (preference.sign() * value)) + ")";
  };
  return out.series(weights.size(),
                    [&](std::size_t i) {
                      return out.words.probability(weights[i]) + "\u00a0×\u00a0" + utility(values[i]);
                    }) +
         " = " + utility(result);
}

std::string net_benefit_step(const ReportWriter& out, const Preference& preference, double price,
                             double effect, double money, double result) {
  return out.words.number(price) + "\u00a0×\u00a0" + out.term(effect) +
         (preference.payoffs_are_costs ? " − " : " + ") + out.term(money) + " = " + out.words.number(result);
}

Axis effect_axis(const Words& words, const Preference& preference) {
  return {preference.effect_unit.empty() ? words(Msg::effect)
                                         : words(Msg::effect_in, {{"unit", preference.effect_unit}})};
}

void write_frontier(ReportWriter& out, const Plan& plan, std::span<const double> slots) {
  const Words& words = out.words;
  const auto made = plan.preference.willingness ? plan.choices(slots) : nullptr;
  if (!made || !*made) return;
  const Choices& choices = **made;
  const auto [strategies, order] = frontier_of(choices, slots);
  XyChart plane{effect_axis(words, plan.preference), axis_of(words, {Msg::cost})};
  Listing data{.header = {words(Msg::option), words(Msg::cost), plane.across.title}};

  out.heading(Msg::cost_and_effect);
  out.listing(
      {words(Msg::option), words(Msg::cost), plane.across.title, words(Msg::icer)}, order.size(),
      [&](std::size_t i) {
        const Strategy& each = strategies[order[i]];
        Entry icer = out.amount(each.icer);
        if (each.status != Strategy::Status::frontier)
          icer = {words(each.status == Strategy::Status::dominated ? Msg::dominated : Msg::dominated_by_mix),
                  withheld, Ink::text};
        return std::vector<Entry>{
            {choices.option_name(order[i], words)}, out.amount(each.cost), out.number(each.effect), icer};
      });
  out.aside(Msg::how_icer, {{"price", words.amount(slots[plan.preference.willingness.value_or(0)])}});
  if (std::ranges::contains(choices.decisions, Decision::Kind::later, &Decision::kind))
    out.aside(Msg::frontier_later_choices);
  if (order.size() < 2) return;

  plane.series.push_back({.ink = Ink::accent, .width = 1.5F});
  for (const Index option : order | std::views::take(out.detail.rows)) {
    const Strategy& each = strategies[option];
    const bool is_efficient = each.status == Strategy::Status::frontier;
    plane.series.push_back({choices.option_name(option, words),
                            {each.effect},
                            {each.cost},
                            is_efficient ? Ink::accent : Ink::line,
                            Series::Look::dot});
    data.rows.push_back({{plane.series.back().name}, out.amount(each.cost), out.number(each.effect)});
    if (!is_efficient) continue;
    plane.series.front().xs.push_back(each.effect);
    plane.series.front().ys.push_back(each.cost);
  }
  plane.fit(&XyChart::across);
  // The cheapest option's name goes below it, clear of the frontier.
  const double least = strategies[order.front()].cost;
  plane.fit(&XyChart::up, least - ((strategies[order.back()].cost - least) / 8));
  out.chart(words(Msg::cost_effect_plane), std::move(plane), std::move(data));
}

}  // namespace forkwise

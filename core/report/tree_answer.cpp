#include "core/math/steps.hpp"
#include "core/report/kinds.hpp"
#include "core/scene/tree_diagram.hpp"

namespace forkwise {
namespace {

struct FirstChoice {
  std::vector<std::string> names;
  std::vector<Sum> values;
  Best best;
};

FirstChoice first_choice(const SolvedTree& tree) {
  FirstChoice choice;
  const std::vector<Index> chosen = choices_at(*tree.plan, tree.solution, 0);
  for (const Index branch : tree.plan->branches(0)) {
    if (std::ranges::binary_search(chosen, branch)) choice.best.push_back(choice.names.size());
    choice.names.push_back(tree.plan->node(branch).name);
    choice.values.push_back(tree.solution.steps[branch].before + tree.solution.steps[branch].worth);
  }
  return choice;
}

std::string choice_names(const Words& words, const SolvedTree& tree, Index decision) {
  std::vector<std::string> names;
  for (const Index branch : choices_at(*tree.plan, tree.solution, decision))
    names.push_back(words.name(tree.plan->node(branch).name));
  return words.list(names);
}

Verdict verdict(const Words& words, const SolvedTree& tree, std::span<const Index> decisions) {
  constexpr std::size_t most_spelled_out = 4;
  const TreePlan& plan = *tree.plan;
  const Argument measure = measure_of(words, plan.preference);
  const Argument value{"value", words.amount(tree.solution.value())};
  const std::string plain = words(Msg::value_sentence, {measure, value});
  Verdict result;
  if (plan.steps[0].type != NodeType::decision) {
    result = {words(Msg::value_title, {measure, value}),
              words(decisions.empty() ? Msg::nothing_to_decide : Msg::nothing_to_decide_yet),
              !decisions.empty()};
  } else if (plan.steps[0].forced != none) {
    result = {words(Msg::forced_title, {{"name", choice_names(words, tree, 0)}}), plain};
  } else {
    const FirstChoice choice = first_choice(tree);
    result = verdict_on(words, plan.preference, choice.names, choice.values, choice.best);
  }
  for (const Index decision : decisions.first(decisions.size() > most_spelled_out ? 0 : decisions.size())) {
    if (decision == 0) continue;
    const bool tied = choices_at(plan, tree.solution, decision).size() > 1;
    result.text += " " + words(tied ? Msg::after_outcome_tie : Msg::after_outcome_choose,
                               {{"outcome", words.name(plan.node(decision).name)},
                                {"action", choice_names(words, tree, decision)}});
  }
  if (plan.has_forced) {
    const double loss = std::abs(clean_sum(tree.solution.free_value, -tree.solution.value()));
    result.text += " " + words(Msg::freedom_worth, {{"worth", words.amount(loss)},
                                                    {"value", words.amount(tree.solution.free_value)}});
  }
  return result;
}

void write_policy(ReportWriter& out, const SolvedTree& tree, std::span<const Index> decisions) {
  if (decisions.empty() || decisions.back() == 0) return;
  const TreePlan& plan = *tree.plan;
  out.heading(Msg::best_policy);
  out.listing({out.words(Msg::at_decision), out.words(Msg::choose), out.words(Msg::probability)},
              decisions.size(), [&](std::size_t i) {
                const Index step = decisions[i];
                std::string choice = choice_names(out.words, tree, step);
                if (plan.steps[step].forced != none)
                  choice = out.words(Msg::forced_title, {{"name", choice}});
                if (choices_at(plan, tree.solution, step).size() > 1)
                  choice = out.words(Msg::tie_title, {{"names", choice}});
                return std::vector<Entry>{
                    out.name(step == 0 ? plan.node(0).name : path_to(*plan.tree, plan.steps[step].id)),
                    out.name(choice, true), out.percent(tree.solution.steps[step].reach)};
              });
}

/// Too many different payoffs to list are gathered into equal ranges.
void write_risk_profile(ReportWriter& out, const SolvedTree& tree) {
  constexpr std::size_t ranges = 10;
  const Words& words = out.words;
  const Profile& profile = tree.solution.risk_profile;
  const std::vector<std::string> header{words(tree.plan->preference.total_name()), words(Msg::probability)};
  const auto bar = [&](std::string label, double chance) {
    return Bar{std::move(label), chance, words.percent(chance), Ink::accent};
  };
  if (profile.size() <= out.detail.columns) {
    return out.bars(Msg::what_can_happen, header, profile.size(), [&](std::size_t i) {
      const PayoffChance& end = profile[profile.size() - 1 - i];
      return bar(words.amount(end.payoff), end.probability);
    });
  }
  const double step = round_step((profile.back().payoff - profile.front().payoff) / ranges);
  const auto range_of = [&](const PayoffChance& end) { return std::floor(end.payoff / step); };
  const double first = range_of(profile.front());
  std::vector<double> chances(static_cast<std::size_t>(range_of(profile.back()) - first) + 1);
  for (const PayoffChance& end : profile)
    chances[static_cast<std::size_t>(range_of(end) - first)] += end.probability;
  out.bars(Msg::what_can_happen, header, chances.size(), [&](std::size_t i) {
    const std::size_t range = chances.size() - 1 - i;
    const double low = first + static_cast<double>(range);
    return bar(
        words(Msg::from_to, {{"from", words.amount(low * step)}, {"to", words.amount((low + 1) * step)}}),
        chances[range]);
  });
}

void write_information(ReportWriter& out, const SolvedTree& tree) {
  const std::vector<EventValue>& events = tree.solution.information;
  if (events.empty()) return;
  out.heading(Msg::worth_finding_out);
  out.listing({out.words(Msg::uncertainty), out.words(Msg::pay_at_most)}, events.size(), [&](std::size_t i) {
    return std::vector<Entry>{out.name(events[i].name), out.amount(events[i].evpi)};
  });
  out.aside(Msg::assumes_perfect);
  for (const EventValue& event : std::span(events).first(std::min(events.size(), out.detail.rows))) {
    if (event.why_not)
      out.aside(Msg::event_no_value, {{"name", event.name}, {"reason", out.words(*event.why_not)}});
  }
}

}  // namespace

void write_inputs(ReportWriter& out, const Result& result, const SolvedTree& tree) {
  out.report.add(Figure{.title = out.words.name(tree.plan->node(0).name),
                        .draw = [result, words = out.words](float /*width*/, const Measure& measure) {
                          return whole_tree(result, words, measure);
                        }});
}

void write_answer(ReportWriter& out, const SolvedTree& tree) {
  const TreePlan& plan = *tree.plan;
  if (plan.is_blank()) {
    return out.report.add(Verdict{out.words(Msg::tree_empty_title), out.words(Msg::tree_empty), false});
  }
  const std::vector<Index> decisions = policy_decisions(plan, tree.solution);
  const bool lacks_effects =
      plan.preference.willingness &&
      std::ranges::all_of(plan.steps, [&](const Step& step) { return tree.slots[step.effect] == 0; });
  out.report.add(lacks_effects
                     ? Verdict{out.words(Msg::no_effects_title), out.words(Msg::no_effects_tree), false}
                     : verdict(out.words, tree, decisions));
  if (plan.is_discounted)
    out.aside(Msg::present_values, {{"rate", out.words.percent(tree.slots[plan.discount_rate])}});
  if (plan.steps[0].type == NodeType::decision) {
    const FirstChoice choice = first_choice(tree);
    write_options(out, Msg::options, plan.preference, choice.names, choice.values, choice.best);
  }
  write_attitude(out, plan, tree.slots);
  if (!lacks_effects) write_frontier(out, plan, tree.slots);
  write_risk_profile(out, tree);
  write_information(out, tree);
  write_policy(out, tree, decisions);
}

}  // namespace forkwise

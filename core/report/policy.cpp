// An influence diagram's answer: what to do, and what is worth observing.
#include <algorithm>
#include <map>
#include <ranges>

#include "core/report/kinds.hpp"
#include "core/report/network_words.hpp"

namespace forkwise {
namespace {

/// For each combination of what a decision goes by that can come about: the choice, and the chance of it.
struct Rules {
  std::vector<std::size_t> columns;  // places among NodePolicy::known
  std::map<std::vector<Index>, std::pair<Index, double>> rows;
};

/// None if the choice needs more than these columns.
std::optional<Rules> rules_by(const Network& network, const NodePolicy& policy,
                              std::vector<std::size_t> columns) {
  Rules rules{std::move(columns)};
  for (std::size_t row = 0; row < policy.choices.size(); ++row) {
    if (policy.chances[row] == 0) continue;
    const std::vector<Index> states = combination(*network.nodes, policy.known, row);
    std::vector<Index> key;
    for (const std::size_t column : rules.columns) key.push_back(states[column]);
    auto& [choice, chance] = rules.rows.try_emplace(std::move(key), policy.choices[row], 0).first->second;
    if (choice != policy.choices[row]) return std::nullopt;
    chance += policy.chances[row];
  }
  return rules;
}

/// Without what makes no difference to the choice.
Rules shortest_rules(const Network& network, const NodePolicy& policy) {
  Rules rules =
      rules_by(network, policy,
               std::views::iota(std::size_t{0}, policy.known.size()) | std::ranges::to<std::vector>())
          .value_or(Rules());
  for (std::size_t column = 0; column < policy.known.size(); ++column) {
    std::vector<std::size_t> fewer = rules.columns;
    std::erase(fewer, column);
    if (std::optional<Rules> shorter = rules_by(network, policy, std::move(fewer)))
      rules = std::move(*shorter);
  }
  return rules;
}

void write_rules(ReportWriter& out, const Network& network, const NodePolicy& policy) {
  const NetworkNode& decision = network[policy.decision];
  const Rules rules = shortest_rules(network, policy);
  out.heading(Msg::at_the_decision, {{"name", decision.title()}});
  if (rules.columns.empty())
    return out.say(Msg::choose_in_any_case, {{"name", decision.states[rules.rows.begin()->second.first]}});
  std::vector<std::string> header;
  for (const std::size_t column : rules.columns)
    header.push_back(out.words(Msg::if_node, {{"name", network[policy.known[column]].title()}}));
  header.insert(header.end(), {out.words(Msg::choose), out.words(Msg::probability)});
  out.listing(std::move(header), rules.rows.size(),
              [&, next = rules.rows.begin()](std::size_t /*row*/) mutable {
                const auto& [states, outcome] = *next++;
                std::vector<Entry> row;
                for (const auto& [column, state] : std::views::zip(rules.columns, states))
                  row.push_back({network[policy.known[column]].states[state]});
                row.insert(row.end(),
                           {out.name(decision.states[outcome.first], true), out.probability(outcome.second)});
                return row;
              });
}

void write_worth(ReportWriter& out, const Network& network, const Explanation& explanation) {
  if (explanation.leads.empty()) return;
  out.heading(Msg::worth_observing);
  out.listing({out.words(Msg::node), out.words(Msg::before), out.words(Msg::pay_at_most)},
              explanation.leads.size(), [&](std::size_t i) {
                const Lead& lead = explanation.leads[i];
                return std::vector<Entry>{
                    {network[lead.node].title()}, {network[lead.before].title()}, out.amount(lead.worth)};
              });
  out.aside(Msg::how_worth_observing);
}

}  // namespace

void write_policy(ReportWriter& out, const SolvedNetwork& solved) {
  const Words& words = out.words;
  const Network& network = *solved.plan->network;
  const Preference& preference = solved.plan->preference;
  const Course& course = solved.solution->course;
  const auto announce = [&](Verdict verdict) {
    if (!network.findings.empty()) verdict.text += " " + given_text(words, network);
    out.report.add(std::move(verdict));
    if (preference.attitude == Attitude::exponential)
      out.aside(Msg::at_tolerance, {{"value", words.amount(solved.slots[preference.tolerance])}});
  };
  if (course.starts_with_choice()) {
    const NetworkNode& first = network[course.policies.front().decision];
    const std::vector<Sum> values = course.option_values();
    const Best best = best_of(values, preference.sign());
    std::vector<std::string> names;
    for (const std::string& state : first.states) names.push_back(first.title() + ": " + state);
    announce(verdict_on(words, preference, names, values, best));
    write_options(out, Msg::options, preference, first.states, values, best);
  } else {
    announce(Verdict{
        words(Msg::value_title, {measure_of(words, preference), {"value", words.amount(course.value)}}),
        words(course.policies.empty() ? Msg::all_decided : Msg::follow_the_policy),
        !course.policies.empty()});
  }
  for (const NodePolicy& policy : course.policies | std::views::drop(course.starts_with_choice() ? 1 : 0) |
                                      std::views::take(out.detail.rows))
    write_rules(out, network, policy);
  std::vector<std::string> order;
  bool is_assumed = false;
  for (std::size_t i = 0; i < course.policies.size(); ++i) {
    order.push_back(network[course.policies[i].decision].title());
    is_assumed = is_assumed || (i > 0 && !leads_to(*network.nodes, course.policies[i - 1].decision,
                                                   course.policies[i].decision));
  }
  if (is_assumed) out.aside(Msg::order_assumed, {{"order", join(order, " → ")}});
  write_worth(out, network, solved.solution->explanation);
  write_explanation_state(out, *solved.solution);
}

}  // namespace forkwise

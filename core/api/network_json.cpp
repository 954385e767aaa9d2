#include "core/api/network_json.hpp"

#include <cmath>
#include <ranges>

#include "core/api/result_json.hpp"
#include "core/io/workbook_file.hpp"

namespace forkwise {
namespace {

using Layout = JsonText::Layout;

void write_by_node(JsonText& out, std::string_view key, const Network& network,
                   std::span<const std::vector<double>> values) {
  out.key(key).open_object(Layout::line_each);
  for (Index node = 0; node < network.size(); ++node) {
    if (network[node].kind == NodeKind::utility) continue;
    out.key(network[node].name).open_object(Layout::one_line);
    for (const auto& [state, value] : std::views::zip(network[node].states, values[node]))
      out.key(state).number(value);
    out.close();
  }
  out.close();
}

void write_states(JsonText& out, std::string_view key, const Network& network, std::span<const Index> nodes,
                  std::span<const Index> states) {
  out.key(key).open_object(Layout::one_line);
  for (const auto& [node, state] : std::views::zip(nodes, states))
    out.key(network[node].name).text(network[node].states[state]);
  out.close();
}

void write_course(JsonText& out, const SolvedNetwork& solved) {
  const Network& network = *solved.plan->network;
  const Course& course = solved.solution->course;
  out.key("value").number(course.value);
  std::vector<std::string> names;
  std::vector<std::string> best;
  const std::vector<Sum> values = course.option_values();
  if (course.starts_with_choice()) {
    names = network[course.policies.front().decision].states;
    for (const std::size_t option : best_of(values, solved.plan->preference.sign()))
      best.push_back(names[option]);
  }
  write_best(out, best);
  out.objects("options", std::views::zip(names, values), [&](const auto& option) {
    out.key("name").text(std::get<0>(option));
    out.key("value").number(std::get<1>(option).value());
  });
  const auto write_policy = [&](const NodePolicy& policy) {
    const auto can_come_about = [&](std::size_t row) { return policy.chances[row] > 0; };
    std::vector<std::size_t> rows;
    std::ranges::copy_if(std::views::iota(std::size_t{0}, policy.choices.size()), std::back_inserter(rows),
                         can_come_about);
    out.key("decision").text(network[policy.decision].name);
    out.objects("rules", rows, [&](std::size_t row) {
      write_states(out, "if", network, policy.known, combination(*network.nodes, policy.known, row));
      out.key("choose").text(network[policy.decision].states[policy.choices[row]]);
      out.key("probability").number(policy.chances[row]);
    });
  };
  out.objects("policy", course.policies, write_policy, Layout::line_each);
}

void write_explanation(JsonText& out, const Network& network, const Explanation& explanation) {
  out.key("explanation_complete").flag(explanation.is_whole);
  out.objects(network.decides() ? "information" : "observe_next", explanation.leads, [&](const Lead& lead) {
    out.key("name").text(network[lead.node].name);
    out.key(network.decides() ? "evpi" : "bits").number(lead.worth);
    if (lead.before != none) out.key("before").text(network[lead.before].name);
  });
  if (network.decides()) return;
  if (const Index asked = network.asked(); asked != none) {
    out.key("target").text(network[asked].name);
    out.key("target_state").text(network[asked].states[network.asked_state()]);
  }
  out.objects("drivers", explanation.drivers, [&](const Driver& driver) {
    out.key("name").text(network[driver.node].name);
    out.key("without").number(driver.without);
  });
  if (explanation.likeliest.empty()) return;
  out.key("most_probable").open_object(Layout::line_each);
  out.key("log_probability").number(explanation.log_likeliest);
  write_states(out, "states", network,
               std::views::iota(Index{0}, network.size()) | std::ranges::to<std::vector>(),
               explanation.likeliest);
  out.close();
}

}  // namespace

void write_result(JsonText& out, const SolvedNetwork& solved) {
  const Network& network = *solved.plan->network;
  const NetworkSolution& solution = *solved.solution;
  if (network.decides()) write_course(out, solved);
  out.key("method").text(spelling::methods.at(static_cast<std::size_t>(solution.method)));
  out.key("exact").flag(solution.is_exact);
  if (solution.method == Method::message_passing) out.key("converged").flag(solution.has_settled);
  if (solution.method == Method::sampling) out.key("effective_draws").number(solution.effective_draws);
  out.key("log_probability_of_evidence").number(solution.beliefs.log_evidence);
  write_by_node(out, "posteriors", network, solution.beliefs.shares);
  if (!solution.errors.empty()) write_by_node(out, "standard_errors", network, solution.errors);
  if (solution.explained == NetworkSolution::Outcome::solved)
    write_explanation(out, network, solution.explanation);
}

}  // namespace forkwise

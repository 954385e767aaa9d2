#include "core/report/network_words.hpp"

#include <cmath>
#include <numbers>
#include <ranges>

namespace forkwise {

std::string finding_text(const Words& words, const Network& network, Index node) {
  const Index state = network.observed(node);
  return state == none ? words(Msg::soft_finding, {{"node", network[node].title()}})
                       : network[node].title() + " = " + network[node].states[state];
}

std::string given_text(const Words& words, const Network& network) {
  std::vector<std::string> findings;
  for (const Finding& finding : network.findings)
    findings.push_back(finding_text(words, network, finding.node));
  return words(Msg::given_findings, {{"findings", words.list(findings)}});
}

std::string row_label(const Words& words, const Network& network, Index node, std::size_t row) {
  const NetworkNode& own = network[node];
  if (own.kind == NodeKind::noisy) {
    const auto [place, state] = cause_of(*network.nodes, own, row);
    if (place == own.parents.size()) return words(Msg::leak);
    return network[own.parents[place]].title() + " = " + network[own.parents[place]].states[state];
  }
  if (own.parents.empty()) return words(own.kind == NodeKind::utility ? Msg::always : Msg::probability);
  std::vector<std::string> states;
  for (const auto& [parent, state] :
       std::views::zip(own.parents, combination(*network.nodes, own.parents, row)))
    states.push_back(network[parent].states[state]);
  return join(states, " · ");
}

std::string rows_heading(const Words& words, const Network& network, Index node) {
  if (network[node].kind == NodeKind::noisy) return words(Msg::cause_alone);
  if (network[node].kind == NodeKind::decision) return words(Msg::options);
  std::vector<std::string> names;
  for (const Index parent : network[node].parents) names.push_back(network[parent].title());
  return names.empty() ? words(Msg::states) : join(names, " · ");
}

Msg kind_name(const NetworkNode& node) {
  const Msg noisy = node.states.size() > 2 ? Msg::noisy_max_node : Msg::noisy_or_node;
  return std::array{Msg::chance_node, Msg::deterministic_node, noisy, Msg::decision_node, Msg::utility_node}
      .at(static_cast<std::size_t>(node.kind));
}

std::string chance_text(const Words& words, double logarithm) {
  if (std::abs(logarithm) < 600)
    return logarithm > 0 ? words.number(std::exp(logarithm)) : words.probability(std::exp(logarithm));
  const double power = std::floor(logarithm / std::numbers::ln10);
  return words.number(std::exp(logarithm - (power * std::numbers::ln10))) + "e" + format_exact(power);
}

}  // namespace forkwise

#include <algorithm>
#include <ranges>

#include "core/report/kinds.hpp"
#include "core/report/network_words.hpp"

namespace forkwise {
namespace {

void write_factors(ReportWriter& out, const Network& network) {
  std::vector<Index> order = parents_first(*network.nodes);
  std::erase_if(order, [&](Index node) { return !network[node].is_random(); });
  if (order.empty()) return;
  out.heading(Msg::joint_distribution);
  out.say(Msg::how_joint);
  const auto factor = [&](std::size_t i) {
    std::vector<std::string> parents;
    for (const Index parent : network[order[i]].parents) parents.push_back(network[parent].title());
    return "P(" + network[order[i]].title() + (parents.empty() ? "" : " | " + join(parents, ", ")) + ")";
  };
  out.steps(1, [&](std::size_t /*line*/) { return out.series(order.size(), factor, " × "); });
}

/// The likelihoods are recovered from the prior and the posterior, which were worked out apart.
void write_revision(ReportWriter& out, const Network& network, const NetworkSolution& solution) {
  const Words& words = out.words;
  const std::vector<double>& prior = solution.explanation.prior;
  if (prior.empty() || network.findings.empty()) return;
  const NetworkNode& asked = network[network.asked()];
  const std::vector<double>& posterior = solution.beliefs.shares[network.asked()];
  const double log_evidence = solution.beliefs.log_evidence;
  const auto joint = [&](std::size_t state, double divisor = 1) {
    return posterior[state] == 0 ? "0"
                                 : chance_text(words, log_evidence + std::log(posterior[state] / divisor));
  };
  out.heading(Msg::revising, {{"node", asked.title()}});
  out.say(Msg::how_revising);
  out.steps(prior.size(), [&](std::size_t state) {
    return asked.states[state] + ": " +
           (prior[state] == 0 ? "0"
                              : words.probability(prior[state]) + " × " + joint(state, prior[state]) + " = " +
                                    joint(state));
  });
  out.say(Msg::how_normalizing);
  out.steps(prior.size() + 1, [&](std::size_t line) {
    const std::string total = chance_text(words, log_evidence);
    if (line == 0)
      return out.series(prior.size(), [&](std::size_t state) { return joint(state); }) + " = " + total;
    return asked.states[line - 1] + ": " + joint(line - 1) + " / " + total + " = " +
           words.probability(posterior[line - 1]);
  });
}

void write_method(ReportWriter& out, const Network& network, const NetworkSolution& solution) {
  const Words& words = out.words;
  const InferenceCost& cost = solution.cost;
  out.heading(Msg::method);
  if (solution.method == Method::sampling)
    return out.say(Msg::how_sampling, {{"draws", words.count(network.draws)}});
  if (solution.method == Method::message_passing)
    return out.say(solution.is_exact ? Msg::how_passing_tree : Msg::how_passing,
                   {{"rounds", words.count(solution.rounds)}});
  out.say(network.decides() ? Msg::how_eliminating : Msg::how_junction_tree,
          {{"entries", words.number(cost.largest_clique)},
           {"megabytes", words.number(std::ceil((cost.bytes + 1) / 1e6))}});
  std::vector<std::string> cutset;
  for (const Index variable : cost.cutset)
    cutset.push_back(words.name(variable < network.size() ? network[variable].title() : ""));
  if (!cutset.empty()) out.say(Msg::how_cutset, {{"nodes", words.list(cutset)}});
}

void write_worths(ReportWriter& out, const Network& network, const NodePolicy& policy) {
  const NetworkNode& decision = network[policy.decision];
  std::vector<std::string> known;
  for (const Index node : policy.known) known.push_back(network[node].title());
  std::vector<std::string> header{join(known, " · ")};
  header.insert(header.end(), decision.states.begin(), decision.states.end());
  out.heading(Msg::at_the_decision, {{"name", decision.title()}});
  out.listing(std::move(header), policy.choices.size(), [&](std::size_t row) {
    std::vector<std::string> states;
    for (const auto& [node, state] :
         std::views::zip(policy.known, combination(*network.nodes, policy.known, row)))
      states.push_back(network[node].states[state]);
    std::vector<Entry> entries{{states.empty() ? out.words(Msg::always) : join(states, " · ")}};
    for (Index option = 0; option < decision.states.size(); ++option) {
      const double worth = policy.worth[(row * decision.states.size()) + option];
      entries.push_back(out.amount(policy.is_possible[row] != 0 ? worth : withheld,
                                   policy.is_possible[row] != 0 && option == policy.choices[row]));
    }
    return entries;
  });
}

void write_tables(ReportWriter& out, const SolvedNetwork& solved) {
  const Network& network = *solved.plan->network;
  std::size_t written = 0;
  for (Index index = 0; index < network.size(); ++index) {
    const NetworkNode& node = network[index];
    const std::size_t rows = shape_of(*network.nodes, node).rows;
    if (rows == 0) continue;
    if (written > out.detail.rows)
      return out.aside(Msg::tables_left_out, {{"count", out.words.count(network.size() - index)}});
    written += rows + 2;
    std::vector<std::string> header{rows_heading(out.words, network, index)};
    header.insert(header.end(), node.states.begin(), node.states.end());
    if (node.states.empty()) header.push_back(out.words(solved.plan->preference.total_name()));
    out.heading(Msg::table_of, {{"name", node.title()}});
    out.listing(header, rows, [&](std::size_t row) {
      std::vector<Entry> entries{{row_label(out.words, network, index, row)}};
      for (std::size_t column = 0; column + 1 < header.size(); ++column) {
        const double value = solved.plan->entry(index, row, column, solved.slots);
        entries.push_back(node.is_random() ? out.probability(value) : out.amount(value));
      }
      return entries;
    });
  }
}

}  // namespace

void write_working(ReportWriter& out, const SolvedNetwork& solved) {
  const Network& network = *solved.plan->network;
  const NetworkSolution& solution = *solved.solution;
  if (!solution.is_solved()) return write_answer(out, solved);
  if (network.decides()) {
    write_utility(out, solved.plan->preference, network.objective, solved.slots);
    out.say(Msg::how_backward, {measure_of(out.words, solved.plan->preference)});
    for (const NodePolicy& policy :
         solution.course.policies | std::views::reverse | std::views::take(out.detail.rows))
      write_worths(out, network, policy);
  }
  write_factors(out, network);
  write_revision(out, network, solution);
  write_method(out, network, solution);
  write_tables(out, solved);
}

}  // namespace forkwise

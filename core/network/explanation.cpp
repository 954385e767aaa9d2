#include "core/network/explanation.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/network/survey.hpp"

namespace forkwise {
namespace {

constexpr Budget modest{.work = limits::explanation_work};

/// The belief in one node under other evidence, if it can be had within what is left to spend.
std::optional<std::vector<double>> belief_in(const Situation& situation, Index node, const Evidence& evidence,
                                             double& left) {
  if (left <= 0) return std::nullopt;
  const Inference inference(situation.plan.structure(), evidence, {node}, {.work = left});
  left -= inference.cost().work + inference.cost().planning();
  if (!inference.is_feasible()) return std::nullopt;
  return inference.beliefs(situation.tables, evidence).shares.at(0);
}

bool find_drivers(const Situation& situation, double belief, Explanation& out) {
  const Index asked = situation.network.asked();
  double left = modest.work;
  const auto prior = belief_in(situation, asked, {std::vector(situation.evidence.states.size(), none)}, left);
  if (!prior) return false;
  out.prior = *prior;
  std::vector<Driver> drivers;
  for (const Finding& finding : situation.network.findings) {
    Evidence others = situation.evidence;
    others.retract(finding.node);
    const auto without = belief_in(situation, asked, others, left);
    if (!without) return false;
    drivers.push_back({finding.node, (*without)[situation.network.asked_state()]});
  }
  std::ranges::sort(drivers, {}, [&](const Driver& each) {
    return std::pair(-std::abs(each.without - belief), each.node);
  });
  out.drivers = std::move(drivers);
  return true;
}

/// The mutual information, from one run for each state of the node that is asked about.
bool find_leads(const Situation& situation, const Beliefs& posteriors, double work, Explanation& out) {
  const Index asked = situation.network.asked();
  const std::vector<double>& belief = posteriors.shares[asked];
  if (situation.evidence.states[asked] != none) return true;
  if (work * static_cast<double>(belief.size()) > modest.work) return false;
  Evidence supposed = situation.evidence;
  supposed.retract(asked);
  supposed.states[asked] = 0;
  const Survey survey(situation.plan.structure(), supposed, situation.network.size(), modest);
  if (!survey.is_feasible()) return false;
  std::vector<double> bits(situation.network.size());
  for (Index state = 0; state < belief.size(); ++state) {
    if (belief[state] == 0) continue;
    supposed.states[asked] = state;
    const Beliefs given = survey.beliefs(situation.tables, supposed);
    for (const auto& [gain, with, without] : std::views::zip(bits, given.shares, posteriors.shares)) {
      for (std::size_t i = 0; i < with.size(); ++i)
        gain += with[i] > 0 && without[i] > 0
                    ? belief[state] * with[i] * (std::log2(with[i]) - std::log2(without[i]))
                    : 0;
    }
  }
  for (Index node = 0; node < bits.size(); ++node) {
    if (node != asked && situation.evidence.states[node] == none)
      out.leads.push_back({node, without_noise(bits[node], 1e-13)});
  }
  return true;
}

/// Hidden variables would have to be summed out first, which comes to expanding the noisy nodes.
bool find_likeliest(const Situation& situation, double log_evidence, Explanation& out) {
  const Nodes& nodes = *situation.network.nodes;
  const Structure structure(nodes, false);
  if (!structure.fits()) return false;
  Tables tables = situation.tables;
  for (Index node = 0; node < nodes.size(); ++node) {
    if (nodes[node]->kind == NodeKind::noisy)
      set_tables(tables, structure, nodes, node,
                 Conditional::owning(situation.plan.numbers(node, situation.batch)));
  }
  Evidence evidence = situation.evidence;
  evidence.states.resize(nodes.size());
  const Inference inference(structure, evidence, situation.every_node(), modest);
  if (!inference.is_feasible()) return false;
  Configuration best = inference.most_probable(tables, evidence);
  out.likeliest = std::move(best.states);
  out.log_likeliest = std::min(best.log_probability - log_evidence, 0.0);
  return true;
}

void rank_leads(Explanation& out) {
  std::ranges::sort(out.leads, {}, [](const Lead& each) { return std::pair(-each.worth, each.node); });
}

}  // namespace

void Situation::use_lane(std::size_t lane) {
  plan.refresh(tables, batch, lane);
  if (!evidence.likelihoods.empty()) evidence = plan.evidence(batch, lane);
  utility.use_lane(batch, lane);
}

std::vector<Index> Situation::every_node() const {
  return std::views::iota(Index{0}, network.size()) | std::ranges::to<std::vector>();
}

Explanation explain(const Situation& situation, const Beliefs& posteriors, double work) {
  Explanation out;
  out.is_whole = find_likeliest(situation, posteriors.log_evidence, out);
  if (const Index asked = situation.network.asked(); asked != none) {
    out.is_whole &= find_drivers(situation, posteriors.shares[asked][situation.network.asked_state()], out);
    out.is_whole &= find_leads(situation, posteriors, work, out);
  }
  rank_leads(out);
  return out;
}

Explanation value_observations(Situation& situation, double value) {
  const Nodes& nodes = *situation.network.nodes;
  const Structure& structure = situation.plan.structure();
  Timeline timeline(nodes, structure, situation.evidence);
  Explanation out;
  double left = modest.work;
  for (Index node = 0; node < nodes.size(); ++node) {
    Index turn = timeline.follows[node];
    while (turn < timeline.decisions.size() && situation.evidence.states[timeline.decisions[turn]] != none)
      ++turn;
    if (!nodes[node]->is_random() || situation.evidence.states[node] != none ||
        turn >= timeline.known_at[node])
      continue;
    const Index known_at = std::exchange(timeline.known_at[node], turn);
    const Influence informed(nodes, structure, situation.evidence, timeline, situation.plan.preference);
    timeline.known_at[node] = known_at;
    if (!informed.is_feasible({.work = left})) {
      out.is_whole = false;
      continue;
    }
    const auto value_at = [&](double fee) {
      left -= informed.cost().work + informed.cost().planning();
      const double gained =
          informed.solve(situation.tables, situation.evidence, situation.utility, fee).value;
      return ties(rounded_worth(gained), rounded_worth(value)) ? value : gained;
    };
    out.leads.push_back({node, situation.utility.buying_price(value_at, value), timeline.decisions[turn]});
  }
  rank_leads(out);
  return out;
}

/// Each round finds the shortest run of the rest that clashes with those found so far. Its last is needed.
std::vector<Index> clashing_findings(const Situation& situation) {
  constexpr std::size_t most_sought = 12;
  std::vector<Index> rest = situation.evidence.variables();
  std::vector<Index> needed;
  const auto clashes = [&](std::size_t count) {
    Evidence some{std::vector(situation.evidence.states.size(), none)};
    std::vector<bool> is_in(some.states.size());
    for (const std::span<const Index> part : {std::span(needed), std::span(rest).first(count)}) {
      for (const Index node : part) {
        some.states[node] = situation.evidence.states[node];
        is_in[node] = true;
      }
    }
    for (const auto& each : situation.evidence.likelihoods) {
      if (is_in[each.first]) some.likelihoods.push_back(each);
    }
    const Inference inference(situation.plan.structure(), some, {}, modest);
    return inference.is_feasible() && !inference.beliefs(situation.tables, some).is_possible();
  };
  while (!rest.empty() && needed.size() < most_sought) {
    std::size_t shortest = rest.size();
    for (std::size_t from = 0; from < shortest;) {
      const std::size_t middle = (from + shortest) / 2;
      if (clashes(middle)) {
        shortest = middle;
      } else {
        from = middle + 1;
      }
    }
    if (shortest > 0) needed.push_back(rest[shortest - 1]);
    rest.resize(std::max<std::size_t>(shortest, 1) - 1);
  }
  needed.insert(needed.end(), rest.begin(), rest.end());
  std::ranges::sort(needed);
  return needed;
}

}  // namespace forkwise

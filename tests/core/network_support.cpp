#include "tests/core/network_support.hpp"

#include <cmath>

namespace forkwise {
namespace {

void fill_table(Random& random, const Nodes& nodes, NetworkNode& node) {
  const auto [rows, columns] = shape_of(nodes, node);
  std::vector<double> numbers;
  for (std::size_t row = 0; row < rows; ++row) {
    if (node.kind == NodeKind::utility) numbers.push_back(random.whole(-20, 20));
    if (node.kind == NodeKind::deterministic) numbers.push_back(random.below(node.states.size()));
    if (node.kind == NodeKind::chance || node.kind == NodeKind::noisy)
      std::ranges::copy(random.shares(columns), std::back_inserter(numbers));
  }
  node.table = CellTable{numbers};
}

/// That every cause, and the leak, brings about this state or a later one.
double noisy_tail(const Network& network, const NetworkNode& node, std::span<const Index> states,
                  Index from) {
  const std::size_t columns = node.states.size();
  const auto tail = [&](std::size_t row) {
    double sum = 0;
    for (std::size_t state = from; state < columns; ++state)
      sum += node.table->numbers[(row * columns) + state];
    return sum;
  };
  double product = 1;
  std::size_t first = 0;
  for (const Index parent : node.parents) {
    product *= tail(first + states[parent]);
    first += network[parent].states.size();
  }
  return product * tail(first);
}

}  // namespace

Network random_network(Random& random, NetworkRecipe recipe) {
  std::vector<NodeKind> kinds;
  for (Index i = 0; i < recipe.nodes; ++i)
    kinds.push_back(random.pick(std::array{NodeKind::chance, NodeKind::chance, NodeKind::chance,
                                           NodeKind::noisy, NodeKind::deterministic}));
  for (Index i = 0; i < recipe.decisions; ++i)
    kinds.insert(kinds.begin() + random.below(kinds.size()), NodeKind::decision);
  const auto sources = static_cast<Index>(kinds.size());
  kinds.insert(kinds.end(), recipe.decisions, NodeKind::utility);

  Nodes nodes;
  std::vector<Index> island;
  Index last_decision = none;
  for (const NodeKind kind : kinds) {
    const auto index = static_cast<Index>(nodes.size());
    NetworkNode node{.name = "N" + std::to_string(index), .kind = kind};
    for (Index count = random.pick(std::array{1, 2, 2, 2, 3, 3});
         kind != NodeKind::utility && node.states.size() < count;)
      node.states.push_back("s" + std::to_string(node.states.size()));
    island.push_back(index);
    if (kind == NodeKind::decision && std::exchange(last_decision, index) != none)
      node.parents.push_back(static_cast<Index>(
          std::ranges::find(nodes.rbegin(), nodes.rend(), kind, [](const auto& each) { return each->kind; })
              .base() -
          nodes.begin() - 1));
    for (Index tries = random.below(kind == NodeKind::decision ? 3 : 4) + (kind == NodeKind::utility ? 1 : 0);
         tries > 0 && index > 0; --tries) {
      const Index parent = random.below(std::min(index, sources));
      if (std::ranges::contains(node.parents, parent) || (recipe.is_polytree && island[parent] == index))
        continue;
      node.parents.push_back(parent);
      std::ranges::replace(island, Index{island[parent]}, index);
    }
    fill_table(random, nodes, node);
    nodes.emplace_back(std::move(node));
  }
  return {.nodes = nodes};
}

void observe_at_random(Random& random, Network& network) {
  for (Index node = 0; node < network.size(); ++node) {
    if (!network[node].is_random() || !random.one_in(4)) continue;
    Finding& finding = network.findings.emplace_back(node, random.below(network[node].states.size()));
    if (!random.one_in(3)) continue;
    for (Index state = 0; state < network[node].states.size(); ++state)
      finding.likelihoods.emplace_back(random.whole(state == finding.state ? 1 : 0, 3));
    finding.state = none;
  }
}

double chance_of(const Network& network, Index node, std::span<const Index> states) {
  const NetworkNode& own = network[node];
  if (!own.is_random()) return 1;
  if (own.kind == NodeKind::noisy)
    return noisy_tail(network, own, states, states[node]) -
           noisy_tail(network, own, states, states[node] + 1);
  const std::size_t row = row_of(*network.nodes, own.parents, states);
  if (own.kind == NodeKind::deterministic) return own.table->numbers[row] == states[node] ? 1 : 0;
  return own.table->numbers[(row * own.states.size()) + states[node]];
}

void for_each_world(const Network& network, const std::function<void(std::span<const Index>, double)>& use) {
  std::vector<Index> states(network.size());
  for (Index carried = 0; carried < network.size();) {
    double weight = 1;
    for (const Finding& each : network.findings)
      weight *= each.state == none ? *each.likelihoods[states[each.node]].number()
                                   : (each.state == states[each.node] ? 1 : 0);
    for (Index node = 0; node < network.size() && weight > 0; ++node)
      weight *= chance_of(network, node, states);
    if (weight > 0) use(states, weight);
    for (carried = 0; carried < network.size() && ++states[carried] >= network[carried].states.size();
         ++carried)
      states[carried] = 0;
  }
}

Beliefs enumerate(const Network& network) {
  Beliefs beliefs;
  for (const auto& node : *network.nodes) beliefs.shares.emplace_back(node->states.size());
  double total = 0;
  for_each_world(network, [&](std::span<const Index> states, double weight) {
    total += weight;
    for (Index node = 0; node < network.size(); ++node) beliefs.shares[node][states[node]] += weight;
  });
  for (std::vector<double>& shares : beliefs.shares) {
    for (double& share : shares) share /= total;
  }
  beliefs.log_evidence = std::log(total);
  return beliefs;
}

void check_same(const Beliefs& found, const Beliefs& expected, double tolerance) {
  REQUIRE(found.is_possible() == expected.is_possible());
  if (!expected.is_possible()) return;
  CHECK(std::abs(found.log_evidence - expected.log_evidence) < tolerance);
  REQUIRE(found.shares.size() == expected.shares.size());
  double worst = 0;
  for (std::size_t node = 0; node < found.shares.size(); ++node) {
    for (std::size_t state = 0; state < expected.shares[node].size(); ++state)
      worst = larger(worst, std::abs(found.shares[node].at(state) - expected.shares[node][state]));
  }
  CHECK(worst < tolerance);
}

NetworkSolution network_solution(const Workbook& workbook, Effort effort) {
  return *std::get<SolvedNetwork>(Solver().solve(workbook, workbook.models.at(0), effort)->solved).solution;
}

NetworkSolution network_solution(const Network& network, Effort effort) {
  return network_solution(book_of(network), effort);
}

Network network_of(const std::string& members) {
  return *book(R"({"kind": "network", )" + members + "}").models.at(0).as<Network>();
}

}  // namespace forkwise

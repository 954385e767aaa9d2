#include <cmath>
#include <map>
#include <set>

#include "core/network/message_passing.hpp"
#include "tests/core/network_support.hpp"

namespace forkwise {
namespace {

using Outcome = NetworkSolution::Outcome;

Network observed_network(Random& random, NetworkRecipe recipe = {}) {
  Network network = random_network(random, recipe);
  observe_at_random(random, network);
  return network;
}

NetworkNode binary(const std::string& name, std::vector<Index> parents, std::vector<double> numbers,
                   NodeKind kind = NodeKind::chance) {
  return {.name = name,
          .kind = kind,
          .states = {"yes", "no"},
          .parents = std::move(parents),
          .table = CellTable{std::move(numbers)}};
}

TEST_CASE("A returned item was defective with probability 0.679739") {
  // Bidyuk and Kuznetsova (2007). P(returned) = 0.3 (0.05 x 0.9 + 0.95 x 0.5) + 0.7 (0.05 x 0.2 + 0.95 x
  // 0.1).
  const Network network{
      .nodes = Nodes{binary("Defective", {}, {0.3, 0.7}), binary("Damaged", {}, {0.05, 0.95}),
                     binary("Returned", {0, 1}, {0.9, 0.1, 0.5, 0.5, 0.2, 0.8, 0.1, 0.9})},
      .findings = {{2, 0}}};
  const NetworkSolution solution = network_solution(network);
  CHECK(std::exp(solution.beliefs.log_evidence) == near(0.2295));
  CHECK(solution.beliefs.shares[0][0] == near(0.156 / 0.2295));
  CHECK(solution.explanation.prior[0] == near(0.3));
}

TEST_CASE("The junction tree agrees with enumeration, with and without a cutset") {
  Random random(1);
  int conditioned = 0;
  for (int run = 0; run < 150; ++run) {
    const Network network = observed_network(random, {.nodes = 1 + random.below(9)});
    const Beliefs expected = enumerate(network);
    const NetworkPlan plan(network, 1, {});
    const std::vector<double> slots = plan.evaluate({}, 1).slots;
    const Batch batch(slots);
    const Situation situation(plan, batch);
    for (const double bytes : {1e9, 400.0, 0.0}) {
      const Inference inference(plan.structure(), situation.evidence, situation.every_node(),
                                {.bytes = bytes});
      conditioned += inference.cost().cutset.empty() ? 0 : 1;
      check_same(inference.beliefs(situation.tables, situation.evidence), expected);
    }
    const Index one = random.below(network.size());
    check_same(
        Inference(plan.structure(), situation.evidence, {one}).beliefs(situation.tables, situation.evidence),
        {expected.log_evidence, {expected.shares[one]}});
  }
  CHECK(conditioned > 40);
}

TEST_CASE("A grid, whose tree is worth improving, keeps its answer and its memory estimate under a cutset") {
  // Each cell copies the one above or the one to its left, so all agree with the corner.
  constexpr Index side = 11;
  Nodes nodes{binary("corner", {}, {0.25, 0.75})};
  for (Index i = 1; i < side * side; ++i) {
    const std::string name = std::to_string(i);
    nodes.emplace_back(i < side || i % side == 0
                           ? binary(name, {i < side ? i - 1 : i - side}, {1, 0, 0, 1})
                           : binary(name, {i - 1, i - side}, {1, 0, 0.5, 0.5, 0.5, 0.5, 0, 1}));
  }
  const NetworkPlan plan(Network{.nodes = nodes}, 1, {});
  const std::vector<double> slots = plan.evaluate({}, 1).slots;
  const Batch batch(slots);
  const Situation situation(plan, batch);
  const double whole = Inference(plan.structure(), situation.evidence, situation.every_node()).cost().bytes;
  const Inference inference(plan.structure(), situation.evidence, situation.every_node(),
                            {.bytes = whole * 0.7});
  CHECK(!inference.cost().cutset.empty());
  CHECK(inference.cost().bytes <= whole * 0.7);
  check_same(inference.beliefs(situation.tables, situation.evidence),
             {0, std::vector(nodes.size(), std::vector{0.25, 0.75})});
  CHECK(
      !Inference(plan.structure(), situation.evidence, situation.every_node(), {.work = 1e4}).is_feasible());
}

TEST_CASE("Many effects of many causes are solved apart, where one tree would never do") {
  constexpr Index causes = 110;
  Random random(13);
  Nodes nodes;
  for (Index i = 0; i < causes; ++i) nodes.emplace_back(binary(std::to_string(i), {}, {0.5, 0.5}));
  // Each effect is the AND of four causes.
  std::vector<double> conjunction(16, 1);
  conjunction[0] = 0;
  while (nodes.size() < 400) {
    std::set<Index> parents;
    while (parents.size() < 4) parents.insert(random.below(causes));
    nodes.emplace_back(binary(std::to_string(nodes.size()), {parents.begin(), parents.end()}, conjunction,
                              NodeKind::deterministic));
  }
  const Network network{.nodes = nodes, .findings = {{causes, 0}}};
  const NetworkPlan plan(network, 1, {});
  const std::vector<double> slots = plan.evaluate({}, 1).slots;
  const Batch batch(slots);
  const Situation situation(plan, batch);
  CHECK(
      !Inference(plan.structure(), situation.evidence, situation.every_node(), {.search = 0}).is_feasible());

  Beliefs expected{std::log(1.0 / 16)};
  for (Index node = 0; node < network.size(); ++node) {
    double yes = 1;
    for (const Index cause : node < causes ? std::vector{node} : network[node].parents)
      yes *= std::ranges::contains(network[causes].parents, cause) ? 1 : 0.5;
    expected.shares.push_back({yes, 1 - yes});
  }
  check_same(network_solution(network, {}).beliefs, expected);
}

TEST_CASE("Explanations agree with enumeration") {
  Random random(2);
  int explained = 0;
  for (int run = 0; run < 80; ++run) {
    const Network network = observed_network(random, {.nodes = 6});
    const NetworkSolution solution = network_solution(network);
    const Index asked = network.asked();
    if (!solution.is_solved() || asked == none) continue;
    ++explained;
    const Explanation& why = solution.explanation;
    const Beliefs beliefs = enumerate(network);
    const double total = std::exp(beliefs.log_evidence);
    double most = 0;
    double of_likeliest = 0;
    std::map<std::array<Index, 3>, double> pairs;
    for_each_world(network, [&](std::span<const Index> states, double weight) {
      most = std::max(most, weight);
      if (std::ranges::equal(states, why.likeliest)) of_likeliest = weight;
      for (Index node = 0; node < network.size(); ++node)
        pairs[{node, states[node], states[asked]}] += weight / total;
    });
    CHECK(of_likeliest == near(most));
    CHECK(std::exp(why.log_likeliest) == near(most / total));
    std::vector<double> bits(network.size());
    for (const auto& [key, joint] : pairs)
      bits[key[0]] +=
          joint * std::log2(joint / beliefs.shares[key[0]][key[1]] / beliefs.shares[asked][key[2]]);
    for (const Lead& lead : why.leads) CHECK(lead.worth == near(bits[lead.node]));
    CHECK(why.drivers.size() == network.findings.size());
    for (const Driver& driver : why.drivers) {
      Network others = network;
      std::erase_if(others.findings, [&](const Finding& each) { return each.node == driver.node; });
      CHECK(driver.without == near(enumerate(others).shares[asked][0]));
    }
  }
  CHECK(explained > 30);
}

TEST_CASE("Impossible evidence names findings that clash, none of which could be spared") {
  Random random(3);
  int clashes = 0;
  for (int run = 0; run < 200; ++run) {
    Network network = observed_network(random, {.nodes = 6});
    if (enumerate(network).is_possible()) continue;
    ++clashes;
    network.method = static_cast<Method>(run % 3);
    network.draws = 10;
    const NetworkSolution solution = network_solution(network);
    REQUIRE(solution.outcome == Outcome::impossible);
    std::erase_if(network.findings,
                  [&](const Finding& each) { return !std::ranges::contains(solution.culprits, each.node); });
    CHECK(!enumerate(network).is_possible());
    for (const Index spared : solution.culprits) {
      Network fewer = network;
      std::erase_if(fewer.findings, [&](const Finding& each) { return each.node == spared; });
      CHECK(enumerate(fewer).is_possible());
    }
  }
  CHECK(clashes > 15);
}

TEST_CASE("A false and C true clash where C is A and B") {
  const Network network{.nodes = Nodes{binary("A", {}, {0.5, 0.5}), binary("B", {}, {0.5, 0.5}),
                                       binary("C", {0, 1}, {0, 1, 1, 1}, NodeKind::deterministic)},
                        .findings = {{0, 1}, {1, 0}, {2, 0}}};
  CHECK(Words{}(result_of(book_of(network)).problems.at(0).cause).contains("together: A = no, C = yes."));
}

TEST_CASE("Message passing is exact on a polytree, and says when it is not") {
  Random random(4);
  int estimates = 0;
  for (int run = 0; run < 120; ++run) {
    Network network = observed_network(random, {.is_polytree = run % 2 == 0});
    network.method = Method::message_passing;
    const NetworkSolution solution = network_solution(network);
    if (!solution.is_solved()) continue;
    if (run % 2 == 0) CHECK(solution.is_exact);
    if (solution.is_exact) check_same(solution.beliefs, enumerate(network));
    estimates += solution.is_exact ? 0 : 1;
  }
  CHECK(estimates > 10);
}

TEST_CASE("Sampling falls within its standard errors of enumeration") {
  Random random(5);
  double squares = 0;
  double count = 0;
  for (int run = 0; run < 40; ++run) {
    Network network = observed_network(random);
    network.method = Method::sampling;
    network.draws = 2000;
    const Beliefs expected = enumerate(network);
    if (!expected.is_possible()) continue;
    const NetworkSolution solution = network_solution(network);
    CHECK(!solution.is_exact);
    check_same(solution.beliefs, expected, 0.1);
    for (Index node = 0; node < network.size(); ++node) {
      if (expected.shares[node][0] < 0.05 || expected.shares[node][0] > 0.95) continue;
      squares += std::pow(
          (solution.beliefs.shares[node][0] - expected.shares[node][0]) / solution.errors[node][0], 2);
      ++count;
    }
  }
  CHECK(count > 50);
  CHECK(squares / count > 0.4);
  CHECK(squares / count < 2);
}

TEST_CASE("Thousands of findings do not underflow, even where half pull each way") {
  // Every pair of a yes and a no cancels, and the one yes that is left multiplies the odds by 99.
  constexpr Index each_way = 700;
  Nodes nodes{binary("cause", {}, {0.5, 0.5})};
  Network network;
  for (Index i = 1; i <= (2 * each_way) + 1; ++i) {
    nodes.emplace_back(binary(std::to_string(i), {0}, {0.99, 0.01, 0.01, 0.99}));
    network.findings.push_back({i, i <= each_way ? 1U : 0U});
  }
  network.nodes = nodes;
  network.draws = 20;
  for (const Method method : {Method::exact, Method::message_passing, Method::sampling}) {
    network.method = method;
    const Beliefs beliefs = network_solution(network, {}).beliefs;
    CHECK(beliefs.log_evidence == near((each_way * std::log(0.99 * 0.01)) + std::log(0.5)));
    if (method != Method::sampling) CHECK(beliefs.shares.at(0)[0] == near(0.99));
  }
}

TEST_CASE("A noisy-OR of 40 parents is solved without its table") {
  constexpr Index causes = 40;
  Nodes nodes;
  NetworkNode effect = binary("effect", {}, {}, NodeKind::noisy);
  std::vector<double> rows;
  for (Index i = 0; i < causes; ++i) {
    nodes.emplace_back(binary(std::to_string(i), {}, {0.1, 0.9}));
    effect.parents.push_back(i);
    rows.insert(rows.end(), {0.3, 0.7, 0, 1});
  }
  rows.insert(rows.end(), {0.01, 0.99});
  effect.table = CellTable{rows};
  nodes.emplace_back(effect);
  const NetworkSolution solution = network_solution(Network{.nodes = nodes, .findings = {{causes, 0}}});
  const double occurs = 1 - (0.99 * std::pow(0.97, causes));
  CHECK(std::exp(solution.beliefs.log_evidence) == near(occurs));
  CHECK(solution.beliefs.shares[17][0] ==
        near(0.1 * (1 - (0.99 * 0.7 * std::pow(0.97, causes - 1))) / occurs));
  CHECK(!solution.explanation.is_whole);
}

}  // namespace

}  // namespace forkwise

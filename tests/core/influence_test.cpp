#include <cmath>

#include "core/api/book.hpp"
#include "core/api/worker.hpp"
#include "core/convert/network_to_tree.hpp"
#include "tests/core/network_support.hpp"

namespace forkwise {
namespace {

struct World {
  std::vector<Index> states;
  double weight;
  double total;
};

/// The best sum of weight x utility over these worlds: split them by what is seen, then try each option.
double best_sum(const Network& network, std::span<const Index> decisions, const std::vector<World>& worlds,
                const std::function<double(double)>& utility) {
  double sum = 0;
  if (decisions.empty()) {
    for (const World& world : worlds) sum += world.weight * utility(world.total);
    return sum;
  }
  std::map<std::size_t, std::map<Index, std::vector<World>>> parts;
  for (const World& world : worlds)
    parts[row_of(*network.nodes, network[decisions[0]].parents, world.states)][world.states[decisions[0]]]
        .push_back(world);
  for (const auto& [seen, options] : parts) {
    double best = withheld;
    for (const auto& [option, part] : options)
      best = std::fmax(best, best_sum(network, decisions.subspan(1), part, utility));
    sum += best;
  }
  return sum;
}

/// The best expected utility, by brute force.
double best_utility(const Network& network, const std::function<double(double)>& utility) {
  std::vector<Index> decisions;
  for (Index node = 0; node < network.size(); ++node) {
    if (network[node].kind == NodeKind::decision) decisions.push_back(node);
  }
  std::vector<World> worlds;
  for_each_world(network, [&](std::span<const Index> states, double weight) {
    World& world = worlds.emplace_back(std::vector(states.begin(), states.end()), weight, 0);
    for (const auto& node : *network.nodes)
      world.total += node->kind == NodeKind::utility
                         ? node->table->numbers[row_of(*network.nodes, node->parents, states)]
                         : 0;
  });
  return best_sum(network, decisions, worlds, utility) /
         best_sum(network, decisions, worlds, [](double /*total*/) { return 1; });
}

constexpr auto as_it_is = [](double total) { return total; };

Workbook wildcatter_diagram() {
  return book(
      R"({"kind": "network", "name": "Oil", "nodes": [
    {"name": "Test", "type": "decision", "states": ["yes", "no"]},
    {"name": "Oil", "states": ["dry", "wet", "soaking"], "table": [[0.5, 0.3, "#"]]},
    {"name": "Result", "states": ["none", "open", "closed"], "parents": ["Test", "Oil"],
     "table": [[0.6, 0.3, 0.1], [0.3, 0.4, 0.3], [0.1, 0.4, 0.5], [1, 0, 0], [1, 0, 0], [1, 0, 0]]},
    {"name": "Drill", "type": "decision", "states": ["yes", "no"], "parents": ["Result"]},
    {"name": "Fee", "type": "utility", "parents": ["Test"], "table": ["-fee", 0]},
    {"name": "Profit", "type": "utility", "parents": ["Drill", "Oil"], "table": [-70, 50, 200, 0, 0, 0]}]})",
      R"json({"name": "fee", "value": 10, "low": 0, "high": 25, "distribution": "uniform(0, 20)"})json");
}

TEST_CASE("Raiffa's wildcatter tests first, for 22.5, and would pay 32.5 more to know the oil") {
  // Raiffa (1968): 20 without the test, and 55 with perfect information.
  const NetworkSolution solution = network_solution(wildcatter_diagram());
  CHECK(solution.course.value == near(22.5));
  CHECK(solution.course.option_values().at(1).total == near(20));
  CHECK(solution.explanation.leads.at(0).worth == near(55 - 22.5));
  // Without the test, only the first result can come.
  CHECK(solution.course.policies.at(1).is_possible == std::vector<std::uint8_t>{1, 1, 1, 1, 0, 0});
  CHECK(solution.beliefs.shares[3][0] == near(0.35 + 0.24));
  CHECK(solution.beliefs.shares[5][0] == near(32.5));
}

TEST_CASE("What if and Simulate work on an influence diagram") {
  Book opened = must(Book::open(write_workbook(wildcatter_diagram()), "oil.fw.json"));
  // The test adds 32.5 - 20 before its fee.
  const auto sensitivity = must(opened.sensitivity({}, {}));
  sensitivity->finish();
  CHECK(sensitivity->json().contains(R"("at": 12.5,)"));

  SimulationJob job = must(opened.simulate({}, {.draws = 1500}));
  Worker worker;
  worker.load(*job.text());
  while (const auto task = job.next_task()) job.simulation.accept(must(worker.work(*task)));
  const Summary summary = must(job.conclusion());
  CHECK(std::abs(summary.outputs.at(0).mean - 22.5) < 4 * summary.outputs[0].standard_error);
  // The fee is over 12.5 with probability 0.375, and then by 3.75 on average.
  CHECK(summary.evpi == doctest::Approx(0.375 * 3.75).epsilon(0.1));
}

TEST_CASE("A finding that depends on an open decision is refused, and counts once that is fixed") {
  Workbook workbook = forkwise::apply(wildcatter_diagram(), SetOption{{Field::net_finding, 2, 2}, 2});
  CHECK(fault_of(workbook) == Msg::finding_premature);
  workbook = forkwise::apply(workbook, SetOption{{Field::net_finding, 2, 0}, 0});
  CHECK(network_solution(workbook).course.value == near((((5 * -70) + (9 * 50) + (10 * 200)) / 24.0) - 10));
}

TEST_CASE("An influence diagram's value, under each attitude, is that of brute force and of its tree") {
  Random random(6);
  int solved = 0;
  for (int run = 0; run < 160; ++run) {
    Network network = random_network(random, {.nodes = 4, .decisions = 1 + random.below(3)});
    if (run % 3 == 0) observe_at_random(random, network);
    const std::array<std::function<double(double)>, 4> utilities{as_it_is, [](double x) { return -x; },
                                                                 [](double x) { return -std::exp(-x / 15); },
                                                                 [](double x) { return std::log(x + 70); }};
    network.objective =
        std::array<Objective, 4>{
            {{}, {.goal = Goal::minimize}, {.risk_tolerance = 15}, {.utility = "ln(x + 70)"}}}
            .at(run % 4);
    const auto result = Solver().solve(book_of(network), book_of(network).models[0]);
    if (!result->problems.empty()) continue;
    ++solved;
    const auto& diagram = std::get<SolvedNetwork>(result->solved);
    const double value = diagram.solution->course.value;
    CHECK(utilities.at(run % 4)(value) == near(best_utility(network, utilities.at(run % 4))));
    const Tree tree = must(to_tree(*diagram.plan, diagram.slots));
    const Subject subject = subject_of(book_of(tree));
    const Batch batch(subject.slots());
    const auto rolled_back = subject.choices->free_run(batch);
    rolled_back->run();
    CHECK(rolled_back->value(0) == near(value));
    if (run % 4 >= 2) continue;
    double expected = 0;
    for (Index node = 0; node < network.size(); ++node)
      expected += network[node].kind == NodeKind::utility ? diagram.solution->beliefs.shares[node][0] : 0;
    CHECK(expected == near(value));
  }
  CHECK(solved > 110);
}

TEST_CASE("The worth of observing a node is the fee that leaves an arc from it worth nothing") {
  Random random(7);
  int worthwhile = 0;
  for (int run = 0; run < 120; ++run) {
    Network network = random_network(random, {.nodes = 4, .decisions = 2});
    if (run % 2 == 1) network.objective.utility = "ln(x + 90)";
    const auto utility = [&](double total) { return run % 2 == 1 ? std::log(total + 90) : total; };
    const NetworkSolution solution = network_solution(network);
    for (const Lead& lead : solution.explanation.leads) {
      Nodes nodes = *network.nodes;
      change(nodes[lead.before], [&](NetworkNode& node) { node.parents.push_back(lead.node); });
      CHECK(best_utility({.nodes = nodes}, [&](double total) { return utility(total - lead.worth); }) ==
            near(utility(solution.course.value)));
      worthwhile += lead.worth > 0 ? 1 : 0;
    }
  }
  CHECK(worthwhile > 10);
}

}  // namespace

}  // namespace forkwise

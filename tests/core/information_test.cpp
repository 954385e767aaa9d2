#include "core/tree/information.hpp"
#include "tests/core/support.hpp"

namespace forkwise {
namespace {

constexpr Index event_count = 3;

/// A weight for each combination of three two-way events. Bit `e` of a world is the outcome of event `e`.
using Worlds = std::vector<double>;

Worlds given(Worlds worlds, Index event, Index outcome) {
  for (Index world = 0; world < worlds.size(); ++world) {
    if (((world >> event) & 1U) != outcome) worlds[world] = 0;
  }
  return worlds;
}

double mass(const Worlds& worlds) { return std::ranges::fold_left(worlds, 0.0, std::plus()); }

/// Observes events in a random order, with choices between them. Unless `complete`, paths may stop early.
void grow(Tree& tree, Id id, const Worlds& worlds, std::vector<Index> unseen, bool complete, Random& random) {
  if (unseen.empty() || (!complete && random.one_in(4))) return;
  if (random.one_in(4)) {
    tree.change_node(id, [](Node& node) { node.type = NodeType::decision; });
    tree.add(id, {.name = "Stop", .payoff = random.whole(-9, 9)});
    id = tree.add(id, {.name = "Go on"});
  }
  const Index event = random.pick(unseen);
  std::erase(unseen, event);
  tree.change_node(id, [&](Node& node) {
    node.type = NodeType::chance;
    node.event = std::to_string(event);
  });
  const Index first = random.below(2);
  for (const Index outcome : {first, 1 - first}) {
    const Worlds after = given(worlds, event, outcome);
    const Id branch = tree.add(id, {.name = std::to_string(outcome),
                                    .probability = mass(worlds) > 0 ? mass(after) / mass(worlds) : 0.5,
                                    .payoff = random.whole(-20, 20)});
    grow(tree, branch, after, unseen, complete, random);
  }
}

/// The best total of weight x gain over the worlds, without a look at the tree's probabilities.
double best_total(const Tree& tree, Id id, const Worlds& worlds) {
  const Node& node = tree[id];
  double total = node.type == NodeType::decision ? -1e9 : 0;
  for (const Id child : node.children) {
    total = node.type == NodeType::decision
                ? std::max(total, best_total(tree, child, worlds))
                : total + best_total(tree, child,
                                     given(worlds, std::stoi(node.event), std::stoi(tree[child].name)));
  }
  if (node.payoff.is_blank()) return total;
  return total + (sign_of(tree.objective.goal) * *node.payoff.number() * mass(worlds));
}

TEST_CASE("The value of knowing an event agrees with brute force over the joint distribution") {
  Random random(6);
  for (int trial = 0; trial < 200; ++trial) {
    CAPTURE(trial);
    Worlds worlds = random.shares(1U << event_count);
    if (random.one_in(3)) {  // the last event is independent of the others
      const std::vector<double> others = random.shares(4);
      for (Index world = 0; world < worlds.size(); ++world)
        worlds[world] = others[world % 4] * (world < 4 ? 0.3 : 0.7);
    }
    Tree tree{.objective = {.goal = random.one_in(2) ? Goal::maximize : Goal::minimize}};
    tree.add(none, {.type = NodeType::decision});
    const Index complete = random.below(3);  // one option must show the whole joint
    for (Index option = 0; option < 3; ++option)
      grow(tree, tree.add(tree.root, {}), worlds, {0, 1, 2}, option == complete, random);

    const TreeSolution solution = tree_solution(book_of(tree));
    REQUIRE(solution.information.size() == event_count);
    for (const EventValue& event : solution.information) {
      double informed = 0;
      for (const Index outcome : {0, 1})
        informed += best_total(tree, tree.root, given(worlds, std::stoi(event.name), outcome));
      REQUIRE(event.evpi == near(informed - best_total(tree, tree.root, worlds)));
    }
  }
}

TEST_CASE("An event that a choice affects has no value but a reason, and spoils no other") {
  const TreeSolution solution = tree_solution(book_of(tree_of(R"(
    Start
      Advertise | event: Demand
        High | probability: 0.7 | payoff: 10
        Low | probability: #
      Do not | event: Demand
        High | probability: 0.4 | payoff: 10
        Low | probability: #
      Farm | event: Weather
        Sun | probability: 0.5 | payoff: 12
        Rain | probability: #)")));
  REQUIRE(solution.information.size() == 2);
  CHECK(std::isnan(solution.information[0].evpi));
  CHECK(solution.information[0].why_not.value_or(Message{}).id == Msg::event_disagrees);
  CHECK(solution.information[1].evpi == near((0.5 * 12) + (0.5 * 7) - 7));
}

TEST_CASE("An event with too many outcomes to try gets a reason, and the others still get values") {
  std::string outline = "Start\n Lottery | event: Ticket\n";
  for (int ticket = 0; ticket < 6000; ++ticket)
    outline += "  " + std::to_string(ticket) + " | probability: #\n";
  outline +=
      " Bet | event: Coin\n  Heads | probability: 0.5 | payoff: 2\n  Tails | probability: # | payoff: -2\n";
  const TreeSolution solution = tree_solution(book_of(tree_of(outline)));
  CHECK(solution.information.at(0).why_not.value_or(Message{}).id == Msg::events_too_costly);
  CHECK(solution.information.at(1).evpi == near(0.5 * 2));
}

TEST_CASE("A chance node with no event name stays uncertain") {
  const TreeSolution solution = tree_solution(book_of(tree_of(R"(
    Start
      Stay
      Toss
        Heads | probability: 0.5 | event: Market
          Up | probability: 0.5 | payoff: 40
          Down | probability: # | payoff: -20
        Tails | probability: # | payoff: -4)")));
  // Tossing is worth 20 - 2 if the market is up, and 5 - 2 unseen.
  CHECK(solution.information.at(0).evpi == near((0.5 * 18) - 3));
}

}  // namespace
}  // namespace forkwise

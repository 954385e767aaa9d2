#include "core/analysis/frontier.hpp"

#include <algorithm>
#include <ranges>

namespace forkwise {

std::vector<Index> find_frontier(std::span<Strategy> strategies) {
  const auto more = [&](double Strategy::* what, Index a, Index b) {
    return (Sum::of(strategies[a].*what) - Sum::of(strategies[b].*what)).value();
  };
  const auto ratio = [&](Index a, Index b) {
    return more(&Strategy::cost, a, b) / more(&Strategy::effect, a, b);
  };
  std::vector order(std::from_range, std::views::iota(Index{0}, static_cast<Index>(strategies.size())));
  std::ranges::sort(order, {}, [&](Index i) {
    return std::tuple(round_to_digits(strategies[i].cost, 13), -strategies[i].effect, i);
  });

  std::vector<Index> hull;
  std::vector<std::pair<Index, Index>> twins;
  for (const Index i : order) {
    if (!hull.empty() && more(&Strategy::effect, i, hull.back()) <= 0) {
      if (more(&Strategy::effect, i, hull.back()) == 0 && more(&Strategy::cost, i, hull.back()) == 0)
        twins.emplace_back(i, hull.back());
      strategies[i].status = Strategy::Status::dominated;
      strategies[i].against = hull.back();
      continue;
    }
    while (hull.size() > 1 && strategies[hull.back()].icer > ratio(i, hull.back()) * (1 + 1e-12)) {
      Strategy& beaten = strategies[hull.back()];
      beaten = {beaten.cost, beaten.effect, Strategy::Status::extended};
      hull.pop_back();
    }
    if (!hull.empty()) strategies[i].icer = ratio(i, strategies[i].against = hull.back());
    hull.push_back(i);
  }
  for (const auto& [twin, first] : twins) strategies[twin] = strategies[first];
  return order;
}

Frontier frontier_of(const Choices& choices, std::span<const double> slots) {
  const Batch batch(slots);
  const auto run = choices.held_run(batch, choices.base_policy(slots));
  run->run(Stream(0, ""), 0);

  Frontier frontier;
  for (Index option = 0; option < choices.options; ++option)
    frontier.strategies.push_back({0 + run->costs[option][0], run->effects[option][0]});
  frontier.order = find_frontier(frontier.strategies);
  return frontier;
}

}  // namespace forkwise

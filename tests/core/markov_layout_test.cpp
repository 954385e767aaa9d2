#include "core/scene/markov_layout.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "tests/core/support.hpp"

namespace forkwise {
namespace {

StateGraph random_state_graph(Random& random, float width) {
  StateGraph graph{.states = 1 + random.below(12), .radii = {44, 30}, .width = width};
  const auto in_ten = 1 + random.below(10);
  for (Index from = 0; from < graph.states; ++from) {
    for (Index to = 0; to < graph.states; ++to) {
      if (from == to || random.below(10) < in_ten) graph.arrows.push_back({from, to});
    }
  }
  return graph;
}

TEST_CASE(
    "States stand apart within the room, and each arrow runs from the edge of one to the edge of another") {
  Random random(7);
  for (int trial = 0; trial < 60; ++trial) {
    const StateGraph graph = random_state_graph(random, trial % 2 == 0 ? 780 : 340);
    const StateLayout layout = lay_out(graph);
    CAPTURE(trial);
    REQUIRE(layout.states.size() == graph.states);
    for (const Box& state : layout.states) {
      CHECK(
          (state.x >= 0 && state.right() <= graph.width && state.y >= 0 && state.bottom() <= layout.height));
      CHECK(std::ranges::count_if(layout.states, [&](const Box& other) { return other.overlaps(state); }) ==
            1);
    }
    for (std::size_t i = 0; i < graph.arrows.size(); ++i) {
      const std::vector<Point>& points = layout.routes[i].points;
      const float start = radii_from(layout.states[graph.arrows[i].from], points.front());
      const float end = radii_from(layout.states[graph.arrows[i].to], points.back());
      CHECK((start >= 1 && start < 1.2F && end >= 1 && end < 1.2F));
    }
  }
}

TEST_CASE("Stages of an illness stand in a row above death, and no label covers another") {
  const StateLayout layout = lay_out(
      StateGraph{4,
                 {{0, 0}, {0, 1}, {0, 2}, {0, 3}, {1, 0}, {1, 1}, {1, 2}, {1, 3}, {2, 2}, {2, 3}, {3, 3}},
                 {48, 34},
                 780});
  CHECK(layout.states[0].y == layout.states[2].y);
  CHECK(layout.states[3].y > layout.states[1].bottom());
  for (const ArrowRoute& route : layout.routes)
    CHECK(std::ranges::count_if(layout.routes, [&](const ArrowRoute& other) {
            return other.label.overlaps(route.label);
          }) == 1);
}

}  // namespace
}  // namespace forkwise

// Where the states of a chain go, and the arrows between them.
#pragma once

#include "core/model/ref.hpp"
#include "core/scene/scene.hpp"

namespace forkwise {

/// From one state to another, or to itself.
struct StateArrow {
  Index from = 0;
  Index to = 0;

  auto operator<=>(const StateArrow&) const = default;
};

/// All that a layout depends on, so that nothing moves when only a number changes.
struct StateGraph {
  Index states = 0;
  std::vector<StateArrow> arrows;  // in order
  Point radii;                     // of each state's ellipse
  float width = 0;                 // of the room

  /// Whether there are too many arrows for all to have labels.
  [[nodiscard]] bool is_crowded() const { return arrows.size() > std::size_t{states} + 34; }

  bool operator==(const StateGraph&) const = default;
};

struct ArrowRoute {
  std::vector<Point> points;  // from edge to edge
  Box label;
};

struct StateLayout {
  std::vector<Box> states;
  std::vector<ArrowRoute> routes;  // by arrow
  float height = 0;
};

/// A line of states beside those that nothing leaves, a ring, or a ring round the busiest state: whichever
/// has the fewest crossings. For a dozen states or so.
[[nodiscard]] StateLayout lay_out(const StateGraph& graph);

/// Below 1 within the ellipse that fills the box, and 1 on its edge.
[[nodiscard]] float radii_from(const Box& ellipse, Point point);

}  // namespace forkwise

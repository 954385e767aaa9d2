// Where a network's cards and arcs go.
#pragma once

#include "core/network/network.hpp"
#include "core/scene/scene.hpp"

namespace forkwise {

namespace card {
inline constexpr float width = 168;
inline constexpr float head = 30;
inline constexpr float row = 19;
inline constexpr float foot = 6;
/// Of more states than this, only the likeliest are shown.
inline constexpr std::size_t most_rows = 8;
}  // namespace card

struct Arc {
  Index from = 0;
  Index to = 0;
  std::vector<Point> points;  // from edge to edge
};

struct NetworkLayout {
  std::vector<Position> positions;
  std::vector<Box> cards;
  std::vector<Arc> arcs;
  Box bounds;
};

/// In layers from the top down, each node below its parents and near its neighbors.
[[nodiscard]] std::vector<Position> layered(const Nodes& nodes);

/// Another program's positions, spread out so that cards do not overlap; or none, if that would take too
/// much.
[[nodiscard]] std::vector<Position> spread_out(const Nodes& nodes, std::vector<Position> positions);

/// In a small network, arcs bend around the cards that are in their way.
[[nodiscard]] NetworkLayout lay_out(const Nodes& nodes, std::vector<Position> positions);

}  // namespace forkwise

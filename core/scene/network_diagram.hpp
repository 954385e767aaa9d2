// Drawing the part of a network that is in view: a card for each node, with its beliefs as bars.
#pragma once

#include "core/scene/network_layout.hpp"
#include "core/scene/viewport.hpp"
#include "core/workbook/solver.hpp"

namespace forkwise {

[[nodiscard]] Box in_view(const Box& box, const Viewport& view);

/// The states on a node's card, from the top.
[[nodiscard]] std::vector<Index> shown_states(const SolvedNetwork& solved, Index node);
[[nodiscard]] Box row_of_card(const Box& card, std::size_t row);

/// Withheld while there is no answer.
[[nodiscard]] double belief_in(const SolvedNetwork& solved, Index node, Index state);

void add_arrow(Scene& scene, std::vector<Point> points, Ink ink, float width, float head,
               bool dashed = false);

struct NetworkDiagram {
  Scene scene;
  std::vector<Index> shown;  // the nodes in view
};

[[nodiscard]] NetworkDiagram draw_network(const Result& result, const NetworkLayout& layout,
                                          const Viewport& view, const Words& words, const Measure& measure);

/// All of it, for export.
[[nodiscard]] Scene whole_network(const Result& result, const Words& words, const Measure& measure);

}  // namespace forkwise

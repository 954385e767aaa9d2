// Drawing the part of a tree that is in view.
#pragma once

#include "core/scene/tree_layout.hpp"
#include "core/scene/viewport.hpp"
#include "core/workbook/solver.hpp"

namespace forkwise {

/// The parts of one node and its branch, in the viewport's pixels.
struct NodeSpots {
  Box shape;
  Box branch;  // the whole level part, with its labels
  Box name;
  Box payoff;
  Box probability;
  Box unfold;  // empty unless it is folded
};

[[nodiscard]] NodeSpots spots_of(const TreePlan& plan, const TreeLayout& layout, const Viewport& view,
                                 Index step);

struct TreeDiagram {
  Scene scene;
  std::vector<Index> shown;  // the steps in view, in order
};

/// Takes time in proportion to what is in view.
[[nodiscard]] TreeDiagram draw_tree(const Result& result, const TreeLayout& layout, const Viewport& view,
                                    const Words& words, const Measure& measure);

/// All of it, for export. A very large tree is folded to 2,000 rows.
[[nodiscard]] Scene whole_tree(const Result& result, const Words& words, const Measure& measure);

}  // namespace forkwise

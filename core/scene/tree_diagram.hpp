// Drawing the part of a tree that is in view.
#pragma once

#include "core/scene/tree_layout.hpp"
#include "core/workbook/solver.hpp"

namespace forkwise {

/// A window on a layout. Doubles, since a large tree is taller than a float can place a pixel in.
struct Viewport {
  double left = 0;  // in the layout's units
  double top = 0;
  double zoom = 1;
  double least_zoom_x = 0;  // lets a very tall tree keep its width when it is zoomed far out
  float width = 0;          // in pixels
  float height = 0;

  [[nodiscard]] double zoom_x() const { return std::max(zoom, least_zoom_x); }
  [[nodiscard]] float x(double layout_x) const { return static_cast<float>((layout_x - left) * zoom_x()); }
  [[nodiscard]] float y(double layout_y) const { return static_cast<float>((layout_y - top) * zoom); }

  /// Labels are left out when they would be too small to read.
  [[nodiscard]] bool shows_text() const { return zoom >= 0.5; }
};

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

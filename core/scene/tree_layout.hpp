// Where each node of a tree goes. Every end has a row of its own and every level a column that is as wide as
// its labels, so nothing can overlap.
#pragma once

#include <set>

#include "core/scene/scene.hpp"
#include "core/text/words.hpp"
#include "core/tree/solve.hpp"

namespace forkwise {

namespace tree_metrics {
inline constexpr float row = 62;
inline constexpr float elbow = 28;  // from a node to where its branches level out
inline constexpr float radius = 10;
inline constexpr float gap = 8;
inline constexpr float widest_name = 260;
inline constexpr float top = 44;  // above the first row, for the headings of the end columns
}  // namespace tree_metrics

/// Nodes whose branches are hidden.
using Folds = std::set<Id>;

struct PlacedNode {
  double y = 0;
  double top = 0;  // the first and last rows of its subtree
  double bottom = 0;
  Index level = none;  // `none` inside a fold
  bool folded = false;
};

/// Does not depend on the values, beyond the room that they need, so it stands while a slider is dragged.
struct TreeLayout {
  std::vector<PlacedNode> nodes;  // by step
  std::vector<double> level_x;    // the centers of the nodes at each level
  float value_width = 0;
  float total_width = 0;  // of the column of the ends' totals
  double width = 0;
  double height = 0;

  /// Where the level part of a branch begins.
  [[nodiscard]] double branch_x(Index level) const {
    return level == 0 ? 0 : level_x[level - 1] + tree_metrics::elbow;
  }
};

/// Room for the widest figure that is shown: measured in a small tree, and a bound in a large one.
[[nodiscard]] float room_for_values(const TreePlan& plan, const TreeSolution& solution,
                                    std::span<const double> slots, const Words& words,
                                    const Measure& measure);

[[nodiscard]] TreeLayout lay_out(const TreePlan& plan, const Folds& folds, float value_width,
                                 const Words& words, const Measure& measure);

/// Folds that leave at most `rows` rows, opening the best policy first. None if the whole tree fits.
[[nodiscard]] Folds folds_to_fit(const TreePlan& plan, const TreeSolution& solution, std::size_t rows);

/// What stands after the probability, below a branch: its effect, its duration, and whether it is forced.
[[nodiscard]] std::string branch_remark(const Node& node, double effect, const Words& words);

[[nodiscard]] inline bool has_remark(const Node& node) {
  return node.forced || !node.duration.is_blank() || !node.effect.is_blank();
}

}  // namespace forkwise

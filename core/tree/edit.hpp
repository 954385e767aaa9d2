// Changing a tree's shape and text.
#pragma once

#include <expected>

#include "core/tree/tree.hpp"

namespace forkwise {

/// A new node takes the next Id, which is the size of `tree.nodes` before the edit.
void apply(Tree& tree, const ModelEdit& edit);
void change_cells(Tree& tree, const CellChange& changed);

using TreeOrRefusal = std::expected<Tree, Message>;

/// Puts a new node of `type` halfway along the branch that leads to `id`. It takes the next Id, and the
/// branch's name and numbers; `id` becomes its one branch.
[[nodiscard]] TreeOrRefusal with_node_before(Tree tree, Id id, NodeType type);

/// Moves a node and all below it to `place` among the branches of `parent`, counted before the move.
[[nodiscard]] TreeOrRefusal with_node_moved(Tree tree, Id id, Id parent, Index place);

/// Adds a copy of each branch of `source`'s root to `parent`.
[[nodiscard]] TreeOrRefusal with_branches_of(Tree tree, Id parent, const Tree& source);

/// The tree, unless it is deeper or larger than a file may be.
[[nodiscard]] TreeOrRefusal within_limits(Tree tree);

}  // namespace forkwise

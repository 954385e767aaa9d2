// A junction tree in binary form (Shenoy 1997): each join multiplies two tables, and keeps only the variables
// that the rest of the tree still needs. Its cliques are never stored.
#pragma once

#include "core/network/triangulation.hpp"

namespace forkwise {

struct Join {
  Index left = none;  // `none` for a leaf
  Index right = none;
  Scope scope;  // of its message
};

struct JoinTree {
  std::vector<Join> joins;   // first a leaf for each table, in their order
  std::vector<Index> order;  // those that are not leaves, each after its two; the last is the root
  double work = 0;           // multiplications in one pass; infinite for a tree that is beyond all use
  double entries = 0;        // of the messages, which are all held at once
  double largest_clique = 0;

  /// Works out the three figures, as if the variables had these sizes.
  void measure(std::span<const Index> sizes);
};

/// For at least two tables. The search for a good tree takes a share of the time that using it would, but no
/// longer than `patience` multiplications do. The same input gives the same tree.
[[nodiscard]] JoinTree join_tree(std::span<const Scope> scopes, std::span<const Index> sizes,
                                 double patience);

}  // namespace forkwise

// Keeping what was typed in a node's table when its parents, its states or its kind change.
#pragma once

#include <algorithm>

#include "core/network/network.hpp"

namespace forkwise {

/// One node's states were rearranged: `from` gives the old place of each, or `none`.
struct Restating {
  Index node = none;
  std::vector<Index> from;

  [[nodiscard]] Index old(Index of, Index state) const { return of == node ? from[state] : state; }
  [[nodiscard]] Index now(Index state) const {
    const auto found = std::ranges::find(from, state);
    return found == from.end() ? none : static_cast<Index>(found - from.begin());
  }
};

/// Every chance is shared equally, no cause has any effect yet, and payoffs are blank.
[[nodiscard]] CellTable fresh_table(const Nodes& nodes, const NetworkNode& node);

/// Gives one node of `after` the table that it had `before`, in its new shape.
void carry(const Nodes& before, Nodes& after, Index index, const Restating& restating);

/// Keeps the meaning where the new kind can.
[[nodiscard]] CellTable converted(const Nodes& nodes, const NetworkNode& old, const NetworkNode& now);

}  // namespace forkwise

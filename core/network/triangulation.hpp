#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/model/ref.hpp"

namespace forkwise {

/// Variables, in rising order.
using Scope = std::vector<Index>;

[[nodiscard]] double entries_in(std::span<const Index> scope, std::span<const Index> sizes);

/// An order in which to sum out the scopes' variables: next, always the one that ties the fewest others
/// together for the first time. Variables of a lower stage go first.
/// None if it comes to a table that is beyond all use.
[[nodiscard]] std::optional<std::vector<Index>> elimination_order(std::span<const Scope> scopes,
                                                                  std::span<const Index> sizes,

                                                                  std::span<const Index> stages = {});

}  // namespace forkwise

#pragma once

#include <expected>

#include "core/model/edit.hpp"
#include "core/network/plan.hpp"

namespace forkwise {

/// An edit that would break what a Network promises changes nothing. A name that is taken gets a number.
void apply(Network& network, const ModelEdit& edit);
void change_cells(Network& network, const CellChange& changed);

/// Why an edit of the nodes would change nothing: an arc that closes a cycle, or a table that grows too
/// large.
[[nodiscard]] std::optional<Message> fault_in_edit(const Network& network, const ModelEdit& edit);

/// Turns an arc between random nodes round and keeps the joint distribution (Shachter 1986): each takes on
/// the other's parents. Formulas stay formulas. For values without problems.
[[nodiscard]] std::expected<Network, Message> with_arc_reversed(const NetworkPlan& plan,
                                                                std::span<const double> slots, Index from,
                                                                Index to);

}  // namespace forkwise

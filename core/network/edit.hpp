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

struct KindChange {
  Network network;
  bool is_exact = false;  // whether it means just what it did, for every value of the variables
};

/// Carries a table over at the values that its formulas have now.
[[nodiscard]] std::expected<KindChange, Message> with_kind(const NetworkPlan& plan,
                                                           std::span<const double> slots, Index node,
                                                           NodeKind kind);

/// With a copy of the node after the others: the same parents, and no children.
[[nodiscard]] std::expected<Network, Message> with_duplicate(Network network, Index node);

/// Each row of plain numbers divided by its sum.
[[nodiscard]] CellTable normalized(CellTable table, std::size_t columns);

/// Turns an arc between random nodes round and keeps the joint distribution (Shachter 1986): each takes on
/// the other's parents. Formulas stay formulas. For values without problems.
[[nodiscard]] std::expected<Network, Message> with_arc_reversed(const NetworkPlan& plan,
                                                                std::span<const double> slots, Index from,
                                                                Index to);

}  // namespace forkwise

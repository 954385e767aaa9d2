// The named uncertainties of a tree, and which of them depend on each other.
#pragma once

#include <string_view>
#include <vector>

#include "core/tree/plan.hpp"

namespace forkwise {

struct Event {
  std::string_view name;
  std::vector<std::string_view> outcomes;  // the branch names of all its nodes
  std::vector<Index> nodes;                // as steps
};

struct Events {
  std::vector<Event> all;
  std::vector<Index> event_of;    // by step: the event of a named chance node, or `none`
  std::vector<Index> outcome_of;  // by step: which outcome of its parent's event it is

  explicit Events(const TreePlan& plan);

  /// Takes an event out of account. Its nodes then keep their probabilities, as unnamed ones do.
  void forget(Index event);

  /// Groups that are independent of each other. An event whose nodes all have the same probabilities
  /// depends on nothing; any other may depend on every event above one of its nodes.
  [[nodiscard]] std::vector<std::vector<Index>> dependent_groups(const TreePlan& plan,
                                                                 std::span<const double> slots) const;
};

}  // namespace forkwise

// The value of knowing an event before the first decision.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/tree/plan.hpp"

namespace forkwise {

struct KnownOutcome {
  std::string name;
  double probability = 0;
  double value = 0;     // of the whole tree, to one who knows this outcome
  Index choice = none;  // the step that they would take first, if the root is a decision
};

struct EventValue {
  std::string name;
  double evpi = withheld;
  double informed_value = withheld;
  std::vector<KnownOutcome> outcomes;  // those that can happen
  std::optional<Message> why_not;      // if `evpi` is withheld
};

/// In the order in which the events first appear. The tree must be sound. Under a utility, the worth is a
/// buying price.
[[nodiscard]] std::vector<EventValue> value_events(const TreePlan& plan, std::span<const double> slots);

}  // namespace forkwise

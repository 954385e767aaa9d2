#include "core/tree/events.hpp"

#include <unordered_map>

namespace forkwise {
namespace {

bool is_alike_everywhere(const Events& events, const Event& event, const TreePlan& plan,
                         std::span<const double> slots) {
  std::vector<double> first(event.outcomes.size());
  for (const Index node : event.nodes) {
    for (const Index branch : plan.branches(node)) {
      const double probability = slots[plan.steps[branch].probability];
      double& usual = first[events.outcome_of[branch]];
      if (node == event.nodes.front()) usual = probability;
      if (std::abs(usual - probability) > slack_for(probability)) return false;
    }
  }
  return true;
}

}  // namespace

Events::Events(const TreePlan& plan)
    : event_of(plan.steps.size(), none), outcome_of(plan.steps.size(), none) {
  using Numbering = std::unordered_map<std::string_view, Index>;
  Numbering by_name;
  std::vector<Numbering> outcomes_by_name;
  for (Index step = 0; step < plan.steps.size(); ++step) {
    if (!plan.steps[step].has_event) continue;
    const auto [named, is_new] = by_name.emplace(plan.node(step).event, static_cast<Index>(all.size()));
    if (is_new) {
      all.push_back({.name = named->first});
      outcomes_by_name.emplace_back();
    }
    Event& event = all[event_of[step] = named->second];
    event.nodes.push_back(step);
    for (const Index branch : plan.branches(step)) {
      const auto [outcome, is_first] = outcomes_by_name[named->second].emplace(
          plan.node(branch).name, static_cast<Index>(event.outcomes.size()));
      if (is_first) event.outcomes.push_back(outcome->first);
      outcome_of[branch] = outcome->second;
    }
  }
}

void Events::forget(Index event) {
  for (const Index node : all[event].nodes) event_of[node] = none;
  all[event].nodes.clear();
}

std::vector<std::vector<Index>> Events::dependent_groups(const TreePlan& plan,
                                                         std::span<const double> slots) const {
  std::vector<Index> leader(all.size());
  for (Index e = 0; e < all.size(); ++e) leader[e] = e;
  const auto find = [&](Index e) {
    while (leader[e] != e) e = leader[e] = leader[leader[e]];
    return e;
  };
  // By step: an event that is already joined with every event from that step up to the root.
  std::vector<Index> joined_above(plan.steps.size(), none);
  std::vector<Index> named_above(plan.steps.size(), none);
  for (Index step = 1; step < plan.steps.size(); ++step) {
    const Index parent = plan.steps[step].parent;
    named_above[step] = event_of[parent] != none ? parent : named_above[parent];
  }
  for (Index e = 0; e < all.size(); ++e) {
    if (is_alike_everywhere(*this, all[e], plan, slots)) continue;
    for (const Index node : all[e].nodes) {
      for (Index above = named_above[node]; above != none; above = named_above[above]) {
        leader[find(event_of[above])] = find(e);
        if (std::exchange(joined_above[above], e) != none) break;
      }
    }
  }
  std::vector<std::vector<Index>> groups(all.size());
  for (Index e = 0; e < all.size(); ++e) {
    if (!all[e].nodes.empty()) groups[find(e)].push_back(e);
  }
  std::erase_if(groups, [](const auto& group) { return group.empty(); });
  return groups;
}

}  // namespace forkwise

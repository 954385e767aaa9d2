// The joint distribution of a group of events that depend on each other.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "core/tree/events.hpp"

namespace forkwise {

/// Outcomes for some of a group's events.
struct Findings {
  std::uint32_t known = 0;  // a bit per member
  std::uint32_t world = 0;  // in mixed radix, with 0 for members that are not known
  bool contradictory = false;
};

/// A step that is, or leads to, a node of the group.
struct SpineStep {
  Index step = 0;
  Index parent = none;  // within the spine
  Index member = none;  // the place in the group of the event that it observes
  Findings above;
};

class Joint {
 public:
  /// Whether the group has few enough combinations of outcomes to be tabulated.
  [[nodiscard]] static bool fits(const Events& events, std::span<const Index> group);

  /// By the chain rule, from the branch that observes most of the events. Those that it misses are taken
  /// from other branches, as independent of the rest given the events that the two branches share.
  Joint(const TreePlan& plan, std::span<const double> slots, const Events& events,
        std::span<const Index> group);

  /// Each step before its children.
  [[nodiscard]] std::span<const SpineStep> spine() const { return spine_; }

  [[nodiscard]] Findings with(Findings findings, Index member, Index outcome) const;
  [[nodiscard]] double probability(Findings findings);

 private:
  using Members = std::uint32_t;

  [[nodiscard]] Index outcome_in(std::size_t world, Index member) const {
    return static_cast<Index>(world / stride_[member] % sizes_[member]);
  }
  void find_spine(std::span<const Index> group);
  [[nodiscard]] std::vector<Index> choose_branch(Members wanted, Members& observed) const;
  [[nodiscard]] std::vector<double> table_of_branch(std::span<const Index> taken, Members observed) const;
  void extend(std::vector<double> branch, Members observed, Members settled);
  [[nodiscard]] std::size_t packed(std::size_t world, Members members) const;
  const std::vector<double>& marginal(Members members);

  const TreePlan& plan_;
  std::span<const double> slots_;
  const Events& events_;
  std::vector<std::size_t> sizes_;
  std::vector<std::size_t> stride_;
  std::size_t worlds_ = 1;
  std::vector<SpineStep> spine_;
  std::vector<double> table_;
  std::unordered_map<Members, std::vector<double>> marginals_;  // indexed by packed()
};

}  // namespace forkwise

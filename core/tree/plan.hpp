#pragma once

#include <span>

#include "core/model/plan.hpp"
#include "core/tree/tree.hpp"

namespace forkwise {

/// A node in a TreePlan. Steps come each before its children, so a subtree is a run of them.
struct Step {
  Id id = 0;
  Index parent = none;
  Index end = 0;        // one past its subtree, and so its next sibling if it has one
  Index forced = none;  // the branch that a decision must take
  Slot typed_payoff = 0;
  Slot payoff = 0;       // discounted
  Slot probability = 0;  // 1, unless the parent is a chance node
  Slot total = 0;        // of a chance node's branches: 1, or withheld
  NodeType type = NodeType::end;
  bool has_event = false;
};

/// The indexes of a step's branches.
class Branches {
 public:
  struct Iterator {
    std::span<const Step> steps;
    Index at;

    Index operator*() const { return at; }
    void operator++() { at = steps[at].end; }
    bool operator==(const Iterator& other) const { return at == other.at; }
  };

  Branches(std::span<const Step> steps, Index parent) : steps_(steps), parent_(parent) {}
  [[nodiscard]] Iterator begin() const { return {steps_, parent_ + 1}; }
  [[nodiscard]] Iterator end() const { return {steps_, steps_[parent_].end}; }

 private:
  std::span<const Step> steps_;
  Index parent_;
};

enum class Forcing : std::uint8_t { obeyed, ignored };

class TreePlan final : public Plan {
 public:
  TreePlan(Shared<Tree> source, Id model, std::span<const Variable> variables);

  [[nodiscard]] std::vector<Decision> decisions() const override;
  [[nodiscard]] std::vector<OptionGains> evaluate(const Batch& batch) const override;

  [[nodiscard]] Branches branches(Index step) const { return {steps, step}; }
  [[nodiscard]] const Node& node(Index step) const { return (*tree)[steps[step].id]; }
  [[nodiscard]] bool is_blank() const { return steps.size() == 1 && node(0).payoff.is_blank(); }
  [[nodiscard]] double sign() const { return sign_of(tree->objective.goal); }

  /// What each step is worth, with its own payoff and the best choices after it: `batch.width()` lanes each.
  [[nodiscard]] std::vector<Sum> roll_back(const Batch& batch, Forcing forcing = Forcing::obeyed) const;

  /// Works out one step again from its branches.
  void roll_step(Index step, const Batch& batch, std::span<Sum> worth,
                 Forcing forcing = Forcing::obeyed) const;

  Shared<Tree> tree;
  std::vector<Step> steps;
  std::vector<Index> step_of;  // by Id; `none` for a removed node
  Slot discount_rate = 0;
  bool has_forced = false;
  bool has_events = false;
  bool is_discounted = false;
};

}  // namespace forkwise

// Decisions and chances as one flat list, which is how a tree is compiled and how a table is analyzed.
#pragma once

#include <span>
#include <vector>

#include "core/formula/tape.hpp"
#include "core/math/compare.hpp"
#include "core/model/ref.hpp"

namespace forkwise {

enum class NodeType : std::uint8_t { decision, chance, end };

/// Steps come each before its children, so a subtree is a run of them.
struct Step {
  Id id = 0;
  Index parent = none;
  Index end = 0;        // one past its subtree, and so its next sibling if it has one
  Index forced = none;  // the branch that a decision must take
  Slot typed_payoff = 0;
  Slot money = 0;        // the payoff, discounted
  Slot effect = 0;       // likewise
  Slot payoff = 0;       // what the two come to together
  Slot probability = 0;  // 1, unless the parent is a chance node
  Slot total = 0;        // of a chance node's branches: 1, or withheld
  NodeType type = NodeType::end;
  bool has_event = false;
};

/// Sets each step's `end` from the parents.
inline void find_ends(std::span<Step> steps) {
  for (auto i = static_cast<Index>(steps.size()); i-- > 0;) {
    steps[i].end = std::max(steps[i].end, i + 1);
    if (i > 0) steps[steps[i].parent].end = std::max(steps[steps[i].parent].end, steps[i].end);
  }
}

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

}  // namespace forkwise

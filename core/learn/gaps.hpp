// A row's unseen nodes, split into groups that are independent given what is seen.
#pragma once

#include "core/learn/cases.hpp"

namespace forkwise::network_learner {

struct Gap {
  std::vector<Index> members;   // unseen, parents first
  std::vector<Index> families;  // the nodes whose tables hold a member, parents first

  auto operator<=>(const Gap&) const = default;
};

class GapFinder {
 public:
  /// The parents must outlive it.
  explicit GapFinder(const Parents& parents);

  /// They last until the next call. An unseen node with nothing seen below it is in none, since it sums to 1.
  [[nodiscard]] std::span<const Gap> split(std::span<const Code> states);
  /// Each node after its parents.
  [[nodiscard]] std::span<const Index> order() const { return order_; }

 private:
  [[nodiscard]] Index leader_of(Index node);

  const Parents& parents_;
  std::vector<Index> order_;
  std::vector<Index> leaders_;  // by node: toward the one that stands for its gap; `none` outside any
  std::vector<Index> touched_;  // by node: a member that its table holds, or `none`
  std::vector<Index> places_;   // by leader
  std::vector<Gap> gaps_;
};

/// The seen nodes that a gap's tables hold, sorted.
[[nodiscard]] std::vector<Index> blanket_of(const Gap& gap, const Parents& parents);

}  // namespace forkwise::network_learner

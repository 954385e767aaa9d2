// The posterior of one gap: by listing its combinations if they are few, and otherwise by a junction tree.
#pragma once

#include "core/learn/gaps.hpp"
#include "core/network/inference.hpp"

namespace forkwise::network_learner {

/// A network with no entry of 0, so that no row is impossible.
class PositiveNetwork {
 public:
  PositiveNetwork(std::span<const Index> node_sizes, const Parents& node_parents, FamilyTables numbers);
  PositiveNetwork(const PositiveNetwork&) = delete;
  PositiveNetwork& operator=(const PositiveNetwork&) = delete;

  /// Where the row for its parents' states starts in a node's table.
  [[nodiscard]] std::size_t row_start(Index node, std::span<const Code> states) const {
    std::size_t row = 0;
    for (const Index parent : parents[node]) row = (row * sizes[parent]) + states[parent];
    return row * sizes[node];
  }

  std::span<const Index> sizes;
  const Parents& parents;
  FamilyTables tables;
  Tables conditionals;  // of those tables
};

/// Its functions take every node's state, and may change those of the gap's members.
class ListedGap {
 public:
  explicit ListedGap(const PositiveNetwork& network) : network_(network) {}

  [[nodiscard]] static bool suits(const Gap& gap, const Cases& cases) {
    return cases.combinations(gap.members) <= 1024;
  }

  /// The gap must outlive the calls that follow.
  void plan(const Gap& gap);
  /// For one solution, in multiplications.
  [[nodiscard]] double work() const {
    return static_cast<double>((2 * offsets_.size()) + (10 * starts_.size()));
  }
  /// Returns the logarithm of what the gap's tables give to the row's probability.
  double solve(std::span<Code> states);

  // These follow `solve`.
  void add_counts(double weight, FamilyTables& counts) const;
  [[nodiscard]] std::span<const double> shares() const { return shares_; }
  void set_combination(Index combination, std::span<Code> states) const;

 private:
  const PositiveNetwork& network_;
  const Gap* gap_ = nullptr;
  std::vector<Index> offsets_;  // by family and combination: what the members add to the place in its table
  std::vector<std::size_t> starts_;  // by family: what the seen nodes add
  std::vector<double> shares_;       // by combination, with the first member varying fastest
};

/// Inference on just the tables that the gap touches.
class InferredGap {
 public:
  InferredGap(const PositiveNetwork& network, const Gap& gap);
  InferredGap(const InferredGap&) = delete;
  InferredGap& operator=(const InferredGap&) = delete;

  /// If not, it must not be solved.
  [[nodiscard]] bool is_feasible() const { return inference_.is_feasible(); }
  [[nodiscard]] double work() const { return inference_.cost().work + inference_.cost().planning(); }
  double solve(std::span<const Code> states);

  // These follow `solve`.
  void add_counts(double weight, FamilyTables& counts) const;
  /// The posterior of one of the gap's families, by its place among them.
  [[nodiscard]] std::span<const double> shares(std::size_t family) const { return beliefs_.shares[family]; }

 private:
  /// Sets all that comes before `inference_`.
  [[nodiscard]] Inference planned(const PositiveNetwork& network);

  const Gap& gap_;
  std::vector<Index> nodes_;  // by variable: the gap's families, and then their other parents
  Structure structure_;
  Tables tables_;
  Evidence evidence_;
  Inference inference_;
  Beliefs beliefs_;
};

}  // namespace forkwise::network_learner

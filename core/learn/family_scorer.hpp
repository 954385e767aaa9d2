// Scores a node's parents together with every set of parents that is one change away.
#pragma once

#include <array>
#include <limits>
#include <map>

#include "core/learn/scoring.hpp"

namespace forkwise::network_learner {

inline constexpr double ruled_out = -std::numeric_limits<double>::infinity();

/// Every score is a multiple of 2^-16, so sums are exact and equivalent networks tie on every platform.
struct Neighborhood {
  double score = 0;
  std::vector<double> toggled;  // by node: with it put in or taken out; `ruled_out` if the table is too large
};

/// One pass over the rows counts a set of nodes against 64 states of the others at once.
class FamilyScorer {
 public:
  /// The cases must be complete, and outlive it.
  FamilyScorer(const Cases& cases, Scoring scoring);

  /// The parents must be sorted. If they are already too many, the score is 0 and no change is open.
  [[nodiscard]] Neighborhood family(Index node, std::span<const Index> parents);
  /// Of a sorted set that is not too large. It lasts until the next call of either function.
  [[nodiscard]] const Neighborhood& set(const std::vector<Index>& members);

  [[nodiscard]] const Cases& cases() const { return cases_; }
  /// What each entry of a set's table costs.
  [[nodiscard]] double charge() const { return charge_; }
  /// So far, in units of about a nanosecond.
  [[nodiscard]] double work() const { return work_; }

 private:
  static constexpr Index slots = 64;
  using Bytes = std::uint16_t __attribute__((vector_size(16)));  // two counts in each lane
  using Tally = std::array<Bytes, slots / sizeof(Bytes)>;

  /// Some nodes, with a slot for each state but the first, and a bit for each slot in each row.
  struct Block {
    std::vector<Index> nodes;
    Index used = 0;
    std::vector<std::uint64_t> bits;
  };
  /// Scoring::of_count for one size of table, remembered for small counts.
  struct Terms {
    double entries = 0;
    std::vector<double> known;
  };

  void pack(Index node);
  [[nodiscard]] Terms& terms_for(std::size_t entries);
  [[nodiscard]] double term(Terms& terms, Index count) const;
  [[nodiscard]] double score_of(std::span<const Index> table);
  void count_set(std::span<const Index> members);
  void count_block(const Block& block);
  void spill(std::size_t cell);
  [[nodiscard]] double score_in_block(Index node, Index first_slot);
  [[nodiscard]] double score_alone(Index node);

  const Cases& cases_;
  Scoring scoring_;
  double charge_;
  std::size_t most_entries_;
  double work_ = 0;
  std::vector<Block> blocks_;
  std::vector<Index> unpacked_;  // nodes with too many states to gain from a block
  std::map<std::size_t, Terms> terms_;
  std::map<std::vector<Index>, Neighborhood> sets_;

  // For the set in hand. A cell is one combination of its states.
  std::vector<std::uint16_t> cells_;  // by row
  std::vector<Index> totals_;         // by cell
  std::vector<Index> occupied_;
  std::vector<Tally> tallies_;  // by cell, a byte for each slot
  std::vector<Index> loads_;    // by cell: the weight in its tally
  std::vector<Index> counts_;   // by cell and slot
};

/// Whether the table is small enough for a search to choose it.
[[nodiscard]] bool searches_family(const Cases& cases, Index node, std::span<const Index> parents);

/// A sorted set with one node put in or taken out.
[[nodiscard]] std::vector<Index> toggled(std::span<const Index> members, Index node);

}  // namespace forkwise::network_learner

// Records as small whole numbers, with equal rows held once.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/model/ref.hpp"

namespace forkwise::network_learner {

using Code = std::uint8_t;
inline constexpr Code unseen = 255;

/// By node, laid out as a chance node's table is. They hold probabilities or counts.
using FamilyTables = std::vector<std::vector<double>>;
/// By node.
using Parents = std::vector<std::vector<Index>>;

struct Cases {
  std::vector<Index> sizes;                // by node
  std::vector<std::vector<Code>> columns;  // by node, and then by row: a state, or `unseen`
  std::vector<std::uint8_t> weights;       // by row; a commoner row than this can say stands several times
  Index copies = 1;                        // the weight of one record

  [[nodiscard]] Index nodes() const { return static_cast<Index>(sizes.size()); }
  [[nodiscard]] std::size_t rows() const { return weights.size(); }
  [[nodiscard]] double records() const;
  /// Of the cells in the rows, whatever their weights.
  [[nodiscard]] double share_seen() const;
  [[nodiscard]] bool is_complete() const { return share_seen() == 1; }
  /// Each row, as often as its weight says.
  [[nodiscard]] std::vector<Index> spelled_out() const;
  /// These rows, each with a weight of 1.
  [[nodiscard]] Cases selected(std::span<const Index> wanted) const;
  /// The combinations of these nodes' states.
  [[nodiscard]] double combinations(std::span<const Index> of) const;
};

/// Every weight must be 1.
[[nodiscard]] Cases grouped(const Cases& cases);

/// Of the records in which the node and all its parents are seen.
[[nodiscard]] FamilyTables seen_counts(const Cases& cases, const Parents& parents);

}  // namespace forkwise::network_learner

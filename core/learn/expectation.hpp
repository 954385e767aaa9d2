// EM's first step: the counts that incomplete cases are expected to hold.
#pragma once

#include <expected>

#include "core/learn/gaps.hpp"
#include "core/math/progress.hpp"
#include "core/text/message.hpp"

namespace forkwise::network_learner {

struct Expected {
  FamilyTables counts;  // a row counts for nothing in a table with nothing seen at or below it
  double log_likelihood = 0;
  double work = 0;  // in multiplications
};

/// Solves a gap once for all the rows that have it and agree on its blanket.
class Expectation {
 public:
  /// Both must outlive it.
  Expectation(const Cases& cases, const Parents& parents, Progress progress);

  [[nodiscard]] std::expected<Expected, Message> under(const FamilyTables& tables, Progress progress) const;
  /// Those that need no inference.
  [[nodiscard]] const FamilyTables& seen() const { return seen_; }
  [[nodiscard]] bool has_gaps() const { return !patterns_.empty(); }

 private:
  struct Pattern {
    Gap gap;
    std::vector<Index> blanket;
    std::vector<Code> states;    // of the blanket, for each of its combinations that occurs
    std::vector<Index> weights;  // likewise
  };

  void add_pattern(Gap gap, std::span<const Index> rows);

  const Cases& cases_;
  const Parents& parents_;
  FamilyTables seen_;
  std::vector<Pattern> patterns_;
  std::size_t solutions_ = 0;
};

}  // namespace forkwise::network_learner

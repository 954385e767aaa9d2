// What is believed of the tables before the records are seen.
#pragma once

#include "core/learn/cases.hpp"

namespace forkwise::network_learner {

/// An expert's table for one node.
struct Opinion {
  std::vector<Index> parents;
  std::vector<double> table;  // empty if there is none; a row of zeros where the expert gave no distribution
};

struct TablePrior {
  /// Each row of an expert's table counts as so many records. Any other table shares them among its entries.
  double rows = 1;
  std::vector<Opinion> opinions;  // by node

  /// The expert's table, if it is for these parents.
  [[nodiscard]] std::span<const double> opinion(Index node, std::span<const Index> parents) const;
  /// Puts parents in the expert's order, wherever they are the same ones.
  void arrange(Parents& parents) const;

  struct Estimate {
    FamilyTables tables;
    double log_density = 0;  // the prior's part in what EM raises
  };
  /// The posterior means. A row with neither counts nor prior is the expert's, or else even.
  [[nodiscard]] Estimate estimate(FamilyTables counts, const Parents& parents,
                                  std::span<const Index> sizes) const;
};

}  // namespace forkwise::network_learner

// Tables for given arcs: by counting, and by expectation-maximization where some states are unseen.
#pragma once

#include "core/learn/expectation.hpp"
#include "core/learn/prior.hpp"
#include "core/math/random.hpp"

namespace forkwise::network_learner {

struct TableFit {
  FamilyTables tables;
  FamilyTables counts;  // expected under them
  double log_likelihood = 0;
  double objective = 0;  // with the prior's part; no round lowers it
  Index rounds = 0;
  bool has_settled = false;
};

using TableFitOrFault = std::expected<TableFit, Message>;

struct Patience {
  Index rounds = 1'000;
  double tolerance = 1e-8;  // the least gain that is worth another round, for each record
  double work = 5e9;        // past this it stops, once it has done a few rounds
};

class TableFitter {
 public:
  /// Both must outlive it.
  TableFitter(const Cases& cases, const Parents& parents, Progress progress)
      : cases_(cases), parents_(parents), expectation_(cases, parents, progress) {}

  /// From what is seen, and from several random starts if a hidden node's states have no meaning yet.
  [[nodiscard]] TableFitOrFault fit(const TablePrior& prior, Patience patience, Stream stream,
                                    Progress progress) const;
  /// From these tables.
  [[nodiscard]] TableFitOrFault refine(FamilyTables tables, const TablePrior& prior, Patience patience,
                                       Progress progress) const;

 private:
  [[nodiscard]] std::vector<Index> undecided_tables(const TablePrior& prior) const;

  const Cases& cases_;
  const Parents& parents_;
  Expectation expectation_;
};

}  // namespace forkwise::network_learner

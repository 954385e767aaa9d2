// Why a network believes what it does, and what would be worth finding out.
#pragma once

#include "core/network/influence.hpp"
#include "core/network/plan.hpp"

namespace forkwise {

/// A node that has not been observed, and what observing it would bring.
struct Lead {
  Index node = 0;
  double worth = 0;  // bits of information on the node that is asked about; with decisions, the most to pay
  Index before = none;  // the first decision that it could come before
};

/// The belief in the asked state as it would be without one finding.
struct Driver {
  Index node = 0;
  double without = 0;
};

/// A part that would take more than limits::explanation_work is left empty.
struct Explanation {
  std::vector<double> prior;     // of the node that is asked about
  std::vector<Driver> drivers;   // the greatest change first
  std::vector<Lead> leads;       // the best first
  std::vector<Index> likeliest;  // the most probable state of every node at once
  double log_likeliest = 0;      // given the findings
  bool is_whole = true;
};

/// A network's numbers at one lane of a batch.
struct Situation {
  Situation(const NetworkPlan& source, const Batch& values)
      : plan(source),
        network(*plan.network),
        batch(values),
        tables(plan.tables(batch)),
        evidence(plan.evidence(batch)),
        utility(plan.preference, batch) {}

  void use_lane(std::size_t lane);
  [[nodiscard]] std::vector<Index> every_node() const;

  const NetworkPlan& plan;
  const Network& network;
  const Batch& batch;
  Tables tables;
  Evidence evidence;
  Utility utility;
};

/// `posteriors` are by node, and one run for all of them takes `work`.
[[nodiscard]] Explanation explain(const Situation& situation, const Beliefs& posteriors, double work);
[[nodiscard]] Explanation value_observations(Situation& situation, double value);

/// Some findings that cannot hold together, of evidence that is impossible. Where they are few, none of them
/// could be spared.
[[nodiscard]] std::vector<Index> clashing_findings(const Situation& situation);

}  // namespace forkwise

// Ranking the causes of a register.
#pragma once

#include "core/risks/plan.hpp"
#include "core/risks/portfolio.hpp"

namespace forkwise {

/// What is expected of a cause, which may not strike.
struct Loss {
  double cost = 0;  // with the cost of its delay
  double delay = 0;
};

/// `chance` is that of its striking.
[[nodiscard]] Loss expected_loss(const RegisterPlan& plan, Index cause, double chance, const Batch& batch,
                                 std::size_t lane);

struct RankedCause {
  Index group = 0;
  double chance = 0;  // that it happens and brings about its group's risk: P(X) P(Y | X)
  double severity = 0;
  double overall = 0;           // chance x severity
  double share = 0;             // of its group's chances; withheld if they are all 0
  double score = 0;             // share x severity
  double risk_given_cause = 0;  // P(Y | X), counting the other causes
  double posterior = 0;         // P(X | Y), with independent causes combined by noisy-OR
  double exposure = 0;          // P(X) x severity x controllability
  double chance_after = 0;
  double severity_after = 0;
  double overall_after = 0;
  Loss loss;
  double saving = 0;  // what the response takes off the expected cost

  // Ranks count from 1, and ties share one. Each of these is `none` where its figure is withheld.
  Index rank = none;
  Index exposure_rank = none;
  Index tier = none;
  Index tier_after = none;
};

struct RiskGroup {
  std::string name;
  std::vector<Index> causes;
  double total_chance = 0;
  double probability = 0;  // P(Y)
};

struct RegisterSolution {
  std::vector<RankedCause> causes;  // in the register's order
  std::vector<Index> ranking;       // those that have an overall figure, worst first
  std::vector<RiskGroup> groups;
  std::array<double, 3> tier_from{};
  Loss loss;  // of all the causes, before any response
  Portfolio
      mitigations;  // the causes whose responses gain most within the budget, of those that have a price
};

[[nodiscard]] RegisterSolution solve(const RegisterPlan& plan, std::span<const double> slots);

}  // namespace forkwise

// Solving an influence diagram by eliminating its variables from the future backward (Jensen, Jensen and
// Dittmer 1994). A decision knows its parents, and all earlier decisions with all that they knew.
#pragma once

#include "core/model/preference.hpp"
#include "core/network/inference.hpp"

namespace forkwise {

/// What to do at one decision.
struct NodePolicy {
  Index decision = 0;
  std::vector<Index> known;               // what it can depend on; there is a row for each combination
  std::vector<double> worth;              // by row and option, leaving out what the choice cannot change
  std::vector<Index> choices;             // by row
  std::vector<std::uint8_t> is_possible;  // by row: 0 where no policy could lead to it
  std::vector<double> chances;            // of each row, if the best policy is followed
};

struct Course {
  double value = 0;                  // withheld if the evidence is impossible
  std::vector<NodePolicy> policies;  // for the decisions that are not fixed, in their order

  /// Whether the first choice is made with nothing more to go on.
  [[nodiscard]] bool starts_with_choice() const {
    return !policies.empty() && policies.front().known.empty();
  }
  /// Those of that choice, or else just the value.
  [[nodiscard]] std::vector<Sum> option_values() const;
};

/// Worth as a Sum, so that what differs only by rounding ties.
[[nodiscard]] inline Sum rounded_worth(double worth) { return {worth, 16 * std::abs(worth)}; }

/// When each thing is learned or decided.
struct Timeline {
  std::vector<Index> decisions;  // where the arcs leave their order open, that of the nodes
  std::vector<Index> known_at;   // by variable: the first of them that knows it; past the last if none does
  std::vector<Index> follows;    // by variable: how many of them must be made before it can be known

  Timeline(const Nodes& nodes, const Structure& structure, const Evidence& evidence);
};

class Influence {
 public:
  /// All but the timeline must outlive it.
  Influence(const Nodes& nodes, const Structure& structure, const Evidence& evidence,
            const Timeline& timeline, const Preference& preference);

  [[nodiscard]] const InferenceCost& cost() const { return cost_; }
  [[nodiscard]] bool is_feasible(Budget budget) const {
    return cost_.work <= budget.work && cost_.bytes <= budget.bytes;
  }

  /// `fee` is paid whatever happens. With `held`, only a first choice is free.
  [[nodiscard]] Course solve(const Tables& tables, const Evidence& evidence, Utility& utility, double fee = 0,
                             const Course* held = nullptr) const;

 private:
  /// Tables are numbered: the fee, the variables', the likelihoods, and two for each turn.
  struct Turn {
    Index variable = 0;
    std::vector<Index> chances;  // the tables that it takes in
    std::vector<Index> payoffs;
    Scope chance_scope;  // of what it leaves
    Scope payoff_scope;
  };
  class Run;

  const Nodes& nodes_;
  const Structure& structure_;
  std::vector<Index> sizes_;    // 1 for what is observed
  std::vector<Index> sources_;  // the variables whose tables count
  std::vector<Turn> turns_;
  std::vector<Index> last_chances_;  // the plain numbers that are left at the end
  std::vector<Index> last_payoffs_;
  InferenceCost cost_;
};

}  // namespace forkwise

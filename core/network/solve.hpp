#pragma once

#include "core/network/explanation.hpp"

namespace forkwise {

/// How much a network's solver is to do.
struct Effort {
  enum class Explaining : std::uint8_t { never, if_quick, always };

  Explaining explaining = Explaining::never;
  /// What would take more multiplications than this is left pending, for a job to do.
  std::optional<double> patience;

  bool operator==(const Effort&) const = default;
};

struct NetworkSolution {
  enum class Outcome : std::uint8_t {
    withheld,  // the network has problems
    solved,
    pending,
    impossible,  // the `culprits` clash
    premature,   // a finding on the first culprit, which depends on the second, a decision that is still open
    too_large,
    no_fit,  // no draw fitted the findings
  };

  Outcome outcome = Outcome::withheld;
  std::vector<Index> culprits;
  Beliefs beliefs;  // by node. With decisions, under the best policy; a utility has its expected payoff
  InferenceCost cost;
  Course course;  // with decisions

  Method method = Method::exact;
  bool is_exact = true;
  std::vector<std::vector<double>> errors;  // of sampling, by node
  double effective_draws = 0;
  Index rounds = 0;  // of message passing
  bool has_settled = true;

  Outcome explained = Outcome::withheld;  // or solved, or pending
  Explanation explanation;

  [[nodiscard]] bool is_solved() const { return outcome == Outcome::solved; }
  [[nodiscard]] bool is_waiting() const {
    return outcome == Outcome::pending || explained == Outcome::pending;
  }
};

/// For values without problems. An influence diagram is always solved exactly.
[[nodiscard]] NetworkSolution solve(const NetworkPlan& plan, std::span<const double> slots, Effort effort);

/// While there are problems: the beliefs that depend on none of them, nor on an open decision, if they are
/// quickly had. The others are empty.
[[nodiscard]] NetworkSolution solve_sound_part(const NetworkPlan& plan, std::span<const double> slots);

/// Why there is no answer, if that is a fault.
[[nodiscard]] std::optional<Problem> problem_with(const NetworkSolution& solution, const Network& network,
                                                  Id model);

/// Fills in the chance of each row of the policies, and gives the beliefs under them. None if over the
/// budget.
[[nodiscard]] std::optional<Beliefs> play_out(const Situation& situation, Course& course, Budget budget);

}  // namespace forkwise

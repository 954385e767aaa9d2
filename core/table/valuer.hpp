// What acting, or finding out and then acting, is worth under any belief and any attitude to risk.
#pragma once

#include <span>
#include <vector>

#include "core/table/solve.hpp"

namespace forkwise {

[[nodiscard]] Sum weighted(std::span<const double> weights, std::span<const double> values);

/// Bayes' rule. Returns the outcome's probability; if that is 0, the posterior is withheld.
double revise(std::span<const double> prior, const Matrix<double>& likelihood, std::size_t outcome,
              std::vector<double>& posterior);

/// Each value is after `spent` has been paid for information.
class Valuer {
 public:
  Valuer(const TableNumbers& numbers, Utility& utility)
      : numbers_(numbers), utility_(utility), sign_(sign_of(numbers.goal)) {}

  [[nodiscard]] bool has_utility() const { return utility_.preference().has_utility(); }

  [[nodiscard]] Sum action(std::size_t action, std::span<const double> belief, double spent) {
    return gamble(belief, numbers_.payoff[action], spent);
  }
  /// Of seeing an outcome and then taking the best action.
  [[nodiscard]] Sum informed(const Matrix<double>& likelihood, std::span<const double> belief, double spent);

  // Buying prices, under the prior.
  [[nodiscard]] double worth_of(const Matrix<double>& likelihood);
  [[nodiscard]] double worth_of_knowing(std::span<const double> ideal);

  /// Experiments are taken to be independent once the state is given.
  [[nodiscard]] Sequence sequence(Index first);
  [[nodiscard]] SampleSizes sample_sizes(const ExperimentNumbers& trials, double evpi);

 private:
  [[nodiscard]] Sum gamble(std::span<const double> belief, std::span<const double> payoffs, double spent);
  [[nodiscard]] Sum best_action(std::span<const double> belief, double spent);
  /// `after` values each outcome that can happen, given its number and its posterior.
  template <class After>
  [[nodiscard]] Sum over_outcomes(const Matrix<double>& likelihood, std::span<const double> belief,
                                  const After& after);

  const TableNumbers& numbers_;
  Utility& utility_;
  double sign_;
  std::vector<double> totals_;
};

}  // namespace forkwise

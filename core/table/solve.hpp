// Deciding from a table of numbers: Bayes risk, the value of information, and the criteria for ignorance.
#pragma once

#include <array>
#include <vector>

#include "core/math/compare.hpp"
#include "core/math/matrix.hpp"
#include "core/model/parts.hpp"

namespace forkwise {

/// Indexes of everything that ties for best. Empty where the answer is withheld.
using Best = std::vector<std::size_t>;

struct ExperimentNumbers {
  double cost = 0;
  Matrix<double> likelihood;  // [state][outcome]
};

/// A table with its formulas evaluated. Faulty cells are withheld.
struct TableNumbers {
  Goal goal = Goal::maximize;
  double optimism = 0.5;
  std::vector<double> prior;  // withheld throughout, unless it is a sound distribution
  Matrix<double> payoff;      // [action][state]
  std::vector<ExperimentNumbers> experiments;
};

/// The actions compared under one belief about the state.
struct Choice {
  std::vector<Sum> expected;
  std::vector<Sum> risk;  // expected regret
  Best best;

  [[nodiscard]] double value() const { return best.empty() ? withheld : expected[best.front()].value(); }
  [[nodiscard]] Sum least_risk() const { return best.empty() ? Sum::of(withheld) : risk[best.front()]; }
};

struct Revision {
  double probability = 0;         // of the outcome
  std::vector<double> posterior;  // withheld if the outcome cannot happen, and so is the choice
  Choice choice;
};

/// An action for each outcome.
struct DecisionRule {
  std::vector<std::size_t> actions;
  std::vector<double> risk;  // R(state, rule)
  Sum bayes_risk;
};

struct ExperimentSolution {
  std::vector<Revision> outcomes;
  Sum bayes_risk;  // of the best rule
  Sum evsi;
  Sum net_gain;
  double efficiency = 0;            // EVSI over EVPI; withheld if EVPI is 0
  double value = 0;                 // the expected payoff of the best rule, after the cost
  std::vector<DecisionRule> rules;  // none if there are more than limits::listed_rules
};

enum class Criterion : std::uint8_t { maximin, maximax, minimax_regret, laplace, hurwicz };
inline constexpr std::size_t criterion_count = 5;

struct CriterionScores {
  std::vector<Sum> scores;  // one per action
  Best best;
};

struct TableSolution {
  TableNumbers numbers;
  std::vector<double> ideal;  // the best payoff in each state
  Matrix<double> regret;      // [action][state]
  Choice uninformed;
  std::vector<ExperimentSolution> experiments;
  Best purchase;  // 0 is to buy nothing, and 1 the first experiment
  std::array<CriterionScores, criterion_count> criteria;

  [[nodiscard]] double evpi() const { return uninformed.least_risk().value(); }

  /// Buying nothing, then each experiment.
  [[nodiscard]] std::vector<Sum> net_gains() const;

  /// The experiment that is strictly worth buying, or `none`.
  [[nodiscard]] Index best_experiment() const {
    return purchase.empty() || purchase.front() == 0 ? none : static_cast<Index>(purchase.front() - 1);
  }
};

/// The best action and the best purchase, without the criteria or the lists of rules.
[[nodiscard]] TableSolution decide(TableNumbers numbers);

[[nodiscard]] TableSolution solve(TableNumbers numbers);

}  // namespace forkwise

// Deciding from a table of numbers: Bayes risk, the value of information, and the criteria for ignorance.
#pragma once

#include <array>
#include <vector>

#include "core/math/compare.hpp"
#include "core/math/matrix.hpp"
#include "core/model/parts.hpp"
#include "core/model/preference.hpp"

namespace forkwise {

/// Indexes of everything that ties for best. Empty where the answer is withheld.
using Best = std::vector<std::size_t>;

struct ExperimentNumbers {
  double cost = 0;              // in all
  Matrix<double> likelihood;    // [state][outcome]
  std::vector<double> success;  // by state, if it is a sample of trials
  double cost_each = 0;
};

/// A table with its formulas evaluated. Faulty cells are withheld.
struct TableNumbers {
  Goal goal = Goal::maximize;
  double optimism = 0.5;
  std::vector<double> prior;  // withheld throughout, unless it is a sound distribution
  Matrix<double> payoff;      // [action][state]; the net benefit, if there are effects
  std::vector<ExperimentNumbers> experiments;
  bool sequences = false;
};

/// The actions compared under one belief about the state.
struct Choice {
  std::vector<Sum> expected;  // certainty equivalents, under a utility
  std::vector<Sum> risk;      // expected regret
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

/// What a sample of trials would gain at each size.
struct SampleSizes {
  std::vector<double> net_gains;  // from 0 trials up
  std::size_t best = 0;
  bool is_settled = false;  // no larger sample could gain more
};

/// One experiment, and after each of its outcomes another if that pays.
struct Sequence {
  struct FollowUp {
    Index experiment = none;
    double gain = 0;  // over acting at once, after its cost
  };

  std::vector<FollowUp> after;  // by outcome of the first
  double value = 0;
  Sum advantage;  // over buying nothing
};

struct ExperimentSolution {
  std::vector<Revision> outcomes;
  Sum bayes_risk;  // of the best rule
  Sum evsi;        // under a utility, the buying price
  Sum net_gain;
  Sum advantage;          // of `value` over buying nothing: the net gain, except under a utility formula
  double efficiency = 0;  // EVSI over EVPI; withheld if EVPI is 0
  double value = 0;       // the expected payoff of the best rule, after the cost
  std::vector<DecisionRule> rules;  // none if there are more than limits::listed_rules
  SampleSizes sizes;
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
  std::vector<Sequence> sequences;  // one for each experiment, if the table allows them
  Best purchase;                    // among advantages()
  double evpi = withheld;           // under a utility, the buying price
  std::array<CriterionScores, criterion_count> criteria;

  /// Buying nothing, then each experiment, then each sequence.
  [[nodiscard]] std::vector<Sum> advantages() const;

  /// The experiment that is strictly worth buying first, or `none`.
  [[nodiscard]] Index best_experiment() const {
    return purchase.empty() || purchase.front() == 0
               ? none
               : static_cast<Index>((purchase.front() - 1) % experiments.size());
  }
  [[nodiscard]] bool buys_in_sequence() const {
    return !purchase.empty() && purchase.front() > experiments.size();
  }
};

[[nodiscard]] TableSolution solve(TableNumbers numbers, Utility& utility);

}  // namespace forkwise

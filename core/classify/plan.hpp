// A classifier's decision on its case, which is a table of losses under the case's posterior.
#pragma once

#include "core/classify/classifier.hpp"
#include "core/model/plan.hpp"

namespace forkwise {

class ClassifierPlan final : public Plan {
 public:
  ClassifierPlan(Shared<Classifier> model, Id id, const FormulaScope& scope);

  [[nodiscard]] ChoicesOrWhyNot choices(std::span<const double> slots) const override;
  [[nodiscard]] Stakes stakes(std::span<const double> slots) const;

  Shared<Classifier> classifier;
  std::vector<double> values;       // the case
  std::vector<double> likelihoods;  // by class, up to a common factor
  std::vector<Slot> priors;
  std::vector<Slot> posteriors;
  Matrix<Slot> losses;
  Slot zero = 0;
  Slot one = 0;

 private:
  void compile_priors(SheetBuilder& builder, Id id);
};

/// What knowing one attribute did to the odds of the case's likeliest class.
struct Reason {
  Index attribute = 0;
  double odds_ratio = 1;
};

struct ClassifierSolution {
  Stakes stakes;
  std::vector<double> priors;
  std::vector<double> posterior;
  Index likeliest = 0;
  std::vector<Sum> risks;  // by action
  std::vector<std::size_t> best;
  std::vector<Reason> reasons;  // the strongest first

  // The rest is empty while a loss or a prior has a problem.
  std::vector<Judgement> judgements;  // by track record
  Index blind_action = 0;             // the best one to take in every case
  double blind_loss = 0;
  std::vector<Zone> zones;  // of a cut-off
  Judgement fitted;         // likewise, by its curves; the confusion is in shares of all cases

  /// The share of cases that a cut-off puts on the wrong side. Withheld unless its first two actions are the
  /// sides.
  [[nodiscard]] double error() const;
};

[[nodiscard]] ClassifierSolution solve(const ClassifierPlan& plan, std::span<const double> slots);

/// A loss for not deciding at which it would win the closest tenth of cases. The losses must be sound.
[[nodiscard]] double loss_of_doubt(const Learned& learned, const Stakes& stakes);

/// Revises shares that are under the data's priors, in place.
void apply_priors(const Stakes& stakes, std::span<double> shares);

}  // namespace forkwise

#include "core/classify/plan.hpp"

#include <cmath>

#include "core/limits.hpp"
#include "core/model/step_choices.hpp"

namespace forkwise {
namespace {

class ClassifierChoices final : public StepChoices {
 public:
  explicit ClassifierChoices(const ClassifierPlan& plan)
      : StepChoices(plan.preference), classifier_(*plan.classifier) {
    const auto add = [&](Index parent, NodeType type, Slot loss, Slot chance) {
      own_steps_.push_back({.parent = parent,
                            .money = loss,
                            .effect = plan.zero,
                            .payoff = loss,
                            .probability = chance,
                            .total = plan.one,
                            .type = type});
      return static_cast<Index>(own_steps_.size() - 1);
    };
    add(none, NodeType::decision, plan.zero, plan.one);
    std::vector<Index> actions;
    for (std::size_t action = 0; action < plan.losses.rows(); ++action) {
      actions.push_back(add(0, NodeType::chance, plan.zero, plan.one));
      for (std::size_t k = 0; k < plan.losses.columns(); ++k)
        add(actions.back(), NodeType::end, plan.losses[action][k], plan.posteriors[k]);
    }
    find_ends(own_steps_);
    adopt(own_steps_, std::move(actions));
  }

 private:
  [[nodiscard]] std::string label(Index step, const Words& words) const override {
    const std::size_t run = classifier_.learned->classes() + 1;
    const std::size_t action = (step - 1) / run;
    const std::size_t within = (step - 1) % run;
    return within == 0 ? words.name(classifier_.actions[action]->name, Msg::action_number, action)
                       : classifier_.learned->predictor.classes[within - 1];
  }
  [[nodiscard]] std::string place(Index /*step*/, const Words& words) const override {
    return words(Msg::action);
  }

  const Classifier& classifier_;
  std::vector<Step> own_steps_;
};

std::vector<Sum> risks_under(const Matrix<double>& losses, std::span<const double> shares) {
  std::vector<Sum> risks(losses.rows());
  for (std::size_t action = 0; action < risks.size(); ++action) {
    for (std::size_t k = 0; k < shares.size(); ++k) risks[action] += shares[k] * Sum::of(losses[action][k]);
  }
  return risks;
}

std::vector<Reason> reasons_for(const ClassifierPlan& plan, const ClassifierSolution& solution) {
  // Predictors keep shares off 0, so a ratio between odds past this would mean nothing.
  constexpr double certain_odds = 1e15;
  std::vector<double> values = plan.values;
  const auto odds = [&] {
    std::vector<double> shares = plan.classifier->learned->posterior(values);
    apply_priors(solution.stakes, shares);
    const double own = std::exchange(shares[solution.likeliest], 0);
    return std::max(own, 1e-150) / std::max(std::ranges::fold_left(shares, 0.0, std::plus()), 1e-150);
  };
  const double with_all = odds();
  std::vector<Reason> reasons;
  for (Index attribute = 0; attribute < values.size() && reasons.size() < limits::case_reasons; ++attribute) {
    if (std::isnan(values[attribute])) continue;
    values[attribute] = withheld;
    if (const double without = odds(); std::min(with_all, without) < certain_odds)
      reasons.push_back({attribute, with_all / without});
    values[attribute] = plan.values[attribute];
  }
  std::ranges::stable_sort(reasons, {},
                           [](const Reason& each) { return -std::abs(std::log(each.odds_ratio)); });
  return reasons;
}

void add_zones(ClassifierSolution& solution, const Cutoff& cutoff) {
  const Matrix<double>& losses = solution.stakes.losses;
  solution.zones = cutoff.zones(losses, solution.priors);
  solution.fitted.confusion = cutoff.outcomes(solution.zones, losses.rows());
  for (std::size_t k = 0; k < 2; ++k) {
    for (std::size_t action = 0; action < losses.rows(); ++action)
      solution.fitted.loss +=
          (solution.fitted.confusion[k][action] *= solution.priors[k]) * losses[action][k];
  }
}

}  // namespace

ClassifierPlan::ClassifierPlan(Shared<Classifier> model, Id id, const FormulaScope& scope)
    : classifier(std::move(model)), losses(classifier->actions.size(), classifier->learned->classes()) {
  const Learned& learned = *classifier->learned;
  SheetBuilder builder(scope);
  zero = builder.zero();
  one = builder.one();
  preference = builder.preference({.goal = Goal::minimize}, id);
  compile_priors(builder, id);
  for (Index action = 0; action < losses.rows(); ++action) {
    for (Index k = 0; k < losses.columns(); ++k)
      losses[action][k] = builder.cell(classifier->actions[action]->losses[k],
                                       {Field::payoff, id, 0, action, k}, Rule::amount);
  }
  bool is_sound = true;
  for (Index attribute = 0; attribute < classifier->values.size(); ++attribute) {
    const auto value = case_value(learned.predictor.attributes[attribute], classifier->values[attribute]);
    if (!value) builder.report({{Field::case_value, id, 0, attribute}, value.error()});
    is_sound = is_sound && value;
    values.push_back(value.value_or(withheld));
  }
  likelihoods = learned.posterior(values);
  Slot total = zero;
  for (std::size_t k = 0; k < likelihoods.size(); ++k) {
    // The floor keeps a posterior defined where the priors rule out all that the case points to.
    likelihoods[k] = is_sound ? std::max(likelihoods[k], 1e-200) / learned.share(k) : withheld;
    posteriors.push_back(builder.derive(Op::multiply, priors[k], builder.constant(likelihoods[k])));
    total = builder.derive(Op::add, total, posteriors.back());
  }
  for (Slot& joint : posteriors) joint = builder.derive(Op::divide, joint, total);
  sheet = std::move(builder).finish();
}

void ClassifierPlan::compile_priors(SheetBuilder& builder, Id id) {
  const std::vector<Cell>& cells = classifier->priors;
  const auto is_open = [&](Index k) { return cells[k].is_blank() || cells[k].is_rest(); };
  const Ref whole{Field::state_probability, id, 0, 0, none};
  const Cell rest = Cell::rest();
  std::vector<SheetBuilder::Entry> entries;
  double open_share = 0;
  for (Index k = 0; k < cells.size(); ++k) {
    if (is_open(k)) open_share += classifier->learned->share(k);
    if (!is_open(k)) entries.push_back({&cells[k], {Field::state_probability, id, 0, 0, k}});
  }
  const auto typed = static_cast<Slot>(entries.size());
  if (typed < cells.size()) entries.push_back({&rest, whole});
  const Shares shares = builder.probabilities(entries, whole);
  for (Index k = 0, next = 0; k < cells.size(); ++k) {
    const Slot own = is_open(k) ? builder.derive(Op::multiply, shares.first + typed,
                                                 builder.constant(classifier->learned->share(k) / open_share))
                                : shares.first + next++;
    priors.push_back(builder.derive(Op::divide, own, shares.total));
  }
}

Plan::ChoicesOrWhyNot ClassifierPlan::choices(std::span<const double> /*slots*/) const {
  return std::make_shared<ClassifierChoices>(*this);
}

Stakes ClassifierPlan::stakes(std::span<const double> slots) const {
  Stakes found{Matrix<double>(losses.rows(), losses.columns())};
  std::ranges::transform(losses.all(), found.losses.all().begin(), [&](Slot slot) { return slots[slot]; });
  for (std::size_t k = 0; k < priors.size(); ++k)
    found.reweights.push_back(slots[priors[k]] / classifier->learned->share(k));
  return found;
}

void apply_priors(const Stakes& stakes, std::span<double> shares) {
  double total = 0;
  for (std::size_t k = 0; k < shares.size(); ++k)
    total += shares[k] = std::max(shares[k], 1e-200) * stakes.reweights[k];
  for (double& share : shares) share /= total;
}

double loss_of_doubt(const Learned& learned, const Stakes& stakes) {
  std::vector<double> risks;
  const auto add = [&](std::vector<double> shares) {
    apply_priors(stakes, shares);
    risks.push_back(std::ranges::min(risks_under(stakes.losses, shares), {}, &Sum::total).total);
  };
  if (learned.records.empty()) {
    for (int percent = 1; percent < 100; ++percent) {
      std::vector<double> shares(learned.classes(), 100.0 - percent);
      shares.front() = percent;
      add(std::move(shares));
    }
  } else {
    const Matrix<float>& shares = learned.records.front().forecasts.shares;
    for (std::size_t row = 0; row < shares.rows(); ++row) add({shares[row].begin(), shares[row].end()});
  }
  std::ranges::sort(risks);
  // Where nearly every case is clear, the tenth would take clear ones too.
  return round_to_digits(std::max(risks[risks.size() * 9 / 10], risks.back() / 4), 2);
}

double ClassifierSolution::error() const {
  const Matrix<double>& losses = stakes.losses;
  const bool has_sides = losses.rows() > 1 && losses[0][0] < losses[1][0] && losses[1][1] < losses[0][1];
  return has_sides ? fitted.confusion[0][1] + fitted.confusion[1][0] : withheld;
}

ClassifierSolution solve(const ClassifierPlan& plan, std::span<const double> slots) {
  const Learned& learned = *plan.classifier->learned;
  ClassifierSolution solution{plan.stakes(slots)};
  for (const Slot slot : plan.priors) solution.priors.push_back(slots[slot]);
  for (const Slot slot : plan.posteriors) solution.posterior.push_back(slots[slot]);
  solution.risks = risks_under(solution.stakes.losses, solution.posterior);
  solution.best = best_of(solution.risks, -1);
  if (!solution.best.empty()) {
    solution.likeliest =
        static_cast<Index>(std::ranges::max_element(solution.posterior) - solution.posterior.begin());
    solution.reasons = reasons_for(plan, solution);
  }
  const std::vector<Sum> blind = risks_under(solution.stakes.losses, solution.priors);
  const std::vector<std::size_t> best_blind = best_of(blind, -1);
  if (best_blind.empty()) return solution;
  solution.blind_action = static_cast<Index>(best_blind.front());
  solution.blind_loss = blind[solution.blind_action].value();
  for (const TrackRecord& record : learned.records)
    solution.judgements.push_back(judge(solution.stakes, record.forecasts));
  if (learned.cutoff) add_zones(solution, *learned.cutoff);
  return solution;
}

}  // namespace forkwise

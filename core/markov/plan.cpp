#include "core/markov/plan.hpp"

#include <set>

#include "core/model/step_choices.hpp"

namespace forkwise {
namespace {

class MarkovChoices final : public StepChoices {
 public:
  explicit MarkovChoices(const MarkovPlan& plan) : StepChoices(plan.preference), markov_(*plan.markov) {
    if (!plan.has_rewards) yardstick = option_yardstick = {Msg::number_at_end, false};
    const Step plain{.parent = 0,
                     .money = plan.zero,
                     .effect = plan.zero,
                     .payoff = plan.zero,
                     .probability = plan.one,
                     .total = plan.one};
    own_steps_.push_back(plain);
    own_steps_[0].parent = none;
    own_steps_[0].type = NodeType::decision;
    std::vector<Index> strategies;
    for (const MarkovPlan::Outcome& outcome : plan.outcomes) {
      strategies.push_back(static_cast<Index>(own_steps_.size()));
      Step& end = own_steps_.emplace_back(plain);
      end.money = outcome.totals[0];
      end.effect = outcome.totals[1];
      end.payoff = outcome.payoff;
    }
    find_ends(own_steps_);
    adopt(own_steps_, std::move(strategies));
    is_of_state_ = !plan.has_rewards && options == 1;
  }

  /// A strategy's total is one number, not a gamble.
  [[nodiscard]] std::vector<Profile> profiles(std::span<const double> /*slots*/) const override { return {}; }

 private:
  [[nodiscard]] std::string label(Index step, const Words& words) const override {
    return is_of_state_ ? state_name(words, markov_, markov_.watched)
                        : strategy_name(words, markov_, step - 1);
  }
  [[nodiscard]] std::string place(Index /*step*/, const Words& words) const override {
    return words(Msg::strategy_heading);
  }

  const Markov& markov_;
  std::vector<Step> own_steps_;
  bool is_of_state_ = false;
};

}  // namespace

MarkovPlan::MarkovPlan(Shared<Markov> source, Id model, const FormulaScope& scope, Index until)
    : markov(std::move(source)), has_rewards(until == none && markov->has_rewards()), model_(model) {
  SheetBuilder builder(scope);
  zero = builder.zero();
  one = builder.one();
  preference = builder.preference(has_rewards ? markov->objective : Objective{markov->objective.goal}, model);
  compile_markov(*this, model, builder, until);
  sheet = std::move(builder).finish();
}

SheetValues MarkovPlan::evaluate(std::span<const Variable> variables, Id model) const {
  SheetValues values = Plan::evaluate(variables, model);
  std::set<Ref> seen;
  std::vector<Problem> first;
  for (Problem& problem : values.problems) {
    if (!problem.at.is_variable())
      problem.at.part = DetailedPart::of(problem.occasion = problem.at.part).part;
    if (seen.insert(problem.at).second) first.push_back(std::move(problem));
  }
  // Sound cells can still overflow, as under a negative discount rate for long enough.
  const auto lacks_value = [&](const Outcome& each) { return std::isnan(values.slots[each.payoff]); };
  if (std::ranges::all_of(first, &Ref::is_variable, &Problem::at) &&
      std::ranges::any_of(outcomes, lacks_value))
    first.push_back({{Field::discount_rate, model}, {Msg::result_too_large}});
  values.problems = std::move(first);
  return values;
}

Plan::ChoicesOrWhyNot MarkovPlan::choices(std::span<const double> /*slots*/) const {
  return std::make_shared<MarkovChoices>(*this);
}

std::vector<double> MarkovPlan::totals(std::span<const double> slots) const {
  std::vector<double> all;
  for (const Outcome& outcome : outcomes) all.push_back(slots[outcome.payoff]);
  return all;
}

double MarkovPlan::value_at(const Ref& at, std::span<const double> slots, Index strategy, Index cycle) const {
  const auto found = worked_out.find({at, at.field == Field::parameter_value ? at.column : strategy});
  if (found != worked_out.end()) return slots[inputs[found->second.at(std::clamp<Index>(cycle, 1, cycles))]];
  const Cell* cell = cell_at(*markov, at);
  if (cell == nullptr) return withheld;
  return cell->is_blank() ? 0 : plain_number_in(*cell).value_or(withheld);
}

std::optional<Matrix<double>> MarkovPlan::transitions(std::span<const double> slots, Index strategy) const {
  if (!cohort || outcomes[strategy].changes_with_time) return std::nullopt;
  const Stages& stages = cohort->strategies[strategy];
  Matrix<double> chances(cohort->states, cohort->states);
  // Where only rewards change with the length of a stay, every stage of a tunnel moves alike.
  for (const Stages::Move& move : stages.moves) {
    if (move.from == 0 || stages.states[move.from - 1] != stages.states[move.from])
      chances[stages.states[move.from]][stages.states[move.to]] =
          std::max(slots[inputs[move.chance.first]], 0.0);
  }
  return chances;
}

std::vector<double> MarkovPlan::start(std::span<const double> slots, Index strategy) const {
  std::vector<double> shares(markov->states.size());
  const Stages& stages = cohort->strategies[strategy];
  for (const auto [stage, input] : stages.starts) shares[stages.states[stage]] = slots[inputs[input]];
  return shares;
}

std::optional<HiddenChain> MarkovPlan::hidden_chain(std::span<const double> slots) const {
  std::optional<Matrix<double>> chances = markov->symbols.empty() ? std::nullopt : transitions(slots, 0);
  if (!chances) return std::nullopt;
  HiddenChain chain{start(slots, 0), std::move(*chances), {markov->states.size(), markov->symbols.size()}};
  for (Index state = 0; state < markov->states.size(); ++state) {
    for (Index symbol = 0; symbol < markov->symbols.size(); ++symbol)
      chain.emissions[state][symbol] = value_at({Field::emission, model_, 0, state, symbol}, slots, 0);
  }
  return chain;
}

}  // namespace forkwise

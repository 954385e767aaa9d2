// A table laid out as Steps: which information to buy, what it says, and then what to do.
#include "core/limits.hpp"
#include "core/model/step_choices.hpp"
#include "core/table/plan.hpp"

namespace forkwise {
namespace {

class TableChoices final : public StepChoices {
 public:
  explicit TableChoices(const TablePlan& plan)
      : StepChoices(plan.preference), plan_(plan), table_(*plan.table) {
    const bool can_buy = !plan.experiments.empty();
    const Index root = add(none, NodeType::decision, {Part::no_information});
    const Index uninformed = can_buy ? add(root, NodeType::decision, {Part::no_information}) : root;
    std::vector<Index> first = add_actions(uninformed, plan.beliefs);
    for (const Part part : {Part::experiment, Part::sequence}) {
      for (Index e = 0; e < plan.experiments.size() && (part == Part::experiment || plan.has_sequences); ++e)
        first.push_back(add_experiment(root, {part, e}, plan.beliefs));
    }
    find_ends(own_steps_);
    adopt(own_steps_, std::move(first));
    if (!can_buy) return;
    decisions[0].kind = Decision::Kind::purchase;
    if (table_.actions.size() > 1) decisions[1].kind = Decision::Kind::uninformed_action;
  }

 private:
  enum class Part : std::uint8_t { no_information, action, state, experiment, sequence, outcome };

  struct Meaning {
    Part part;
    Index index = 0;
  };

  Index add(Index parent, NodeType type, Meaning meaning) {
    own_steps_.push_back({.parent = parent,
                          .money = plan_.zero,
                          .effect = plan_.zero,
                          .payoff = plan_.zero,
                          .probability = plan_.one,
                          .total = plan_.one,
                          .type = type});
    meanings_.push_back(meaning);
    return static_cast<Index>(own_steps_.size() - 1);
  }

  std::vector<Index> add_actions(Index decision, const TablePlan::Revised& belief) {
    std::vector<Index> added;
    for (Index a = 0; a < plan_.payoffs.rows(); ++a) {
      added.push_back(add(decision, NodeType::chance, {Part::action, a}));
      for (Index s = 0; s < plan_.payoffs.columns(); ++s) {
        Step& end = own_steps_[add(added.back(), NodeType::end, {Part::state, s})];
        end.probability = belief.posterior[s];
        end.payoff = plan_.payoffs[a][s];
        end.money = plan_.typed_payoff(a, s);
        if (preference.willingness) end.effect = plan_.effects[a][s];
      }
    }
    return added;
  }

  Index add_experiment(Index decision, Meaning which, const TablePlan::Revised& belief) {
    const TablePlan::ExperimentSlots& slots = plan_.experiments[which.index];
    const Index chance = add(decision, NodeType::chance, which);
    own_steps_[chance].payoff = preference.goal == Goal::maximize ? slots.minus_cost : slots.cost;
    own_steps_[chance].money = preference.payoffs_are_costs ? slots.cost : slots.minus_cost;
    for (Index o = 0; const TablePlan::Revised& revised : belief.then[which.index]) {
      const Index outcome = add(chance, NodeType::decision, {Part::outcome, o++});
      own_steps_[outcome].probability = revised.probability;
      add_actions(outcome, revised);
      for (Index e = 0; which.part == Part::sequence && e < plan_.experiments.size(); ++e) {
        if (e != which.index) add_experiment(outcome, {Part::experiment, e}, revised);
      }
    }
    return chance;
  }

  [[nodiscard]] std::string label(Index step, const Words& words) const override {
    const auto [part, index] = meanings_[step];
    switch (part) {
      case Part::no_information: return words(Msg::no_information);
      case Part::action: return action_name(words, table_, index);
      case Part::state: return state_name(words, table_, index);
      case Part::outcome: return outcome_name(words, table_, meanings_[steps[step].parent].index, index);
      default: break;
    }
    const std::string name = words.name(table_.experiments[index]->name);
    return part == Part::sequence ? words(Msg::then_more, {{"name", name}}) : name;
  }

  [[nodiscard]] std::string place(Index step, const Words& words) const override {
    if (meanings_[step].part != Part::outcome)
      return words(step == 0 && !plan_.experiments.empty() ? Msg::information : Msg::action);
    std::string path = label(step, words);
    for (Index above = steps[step].parent; above != 0; above = steps[above].parent)
      path.insert(0, label(above, words) + " › ");
    return path;
  }

  const TablePlan& plan_;
  const Table& table_;
  std::vector<Step> own_steps_;
  std::vector<Meaning> meanings_;
};

}  // namespace

Plan::ChoicesOrWhyNot TablePlan::choices(std::span<const double> /*slots*/) const {
  if (!prior) return std::unexpected(Message{Msg::analysis_needs_prior});
  if (beliefs.posterior.empty())
    return std::unexpected(
        Message{Msg::analysis_too_large, {{"limit", format_count(limits::analyzed_steps)}}});
  return std::make_shared<TableChoices>(*this);
}

}  // namespace forkwise

#include "core/tree/information.hpp"

#include <ranges>

#include "core/limits.hpp"
#include "core/model/rollback.hpp"
#include "core/tree/joint.hpp"

namespace forkwise {
namespace {

class Appraiser {
 public:
  Appraiser(const TreePlan& plan, std::span<const double> slots)
      : plan_(plan),
        slots_(slots),
        revised_(slots.begin(), slots.end()),
        batch_(revised_),
        rollback_(plan.steps, plan.preference, batch_),
        utility_(plan.preference, batch_),
        events_(plan) {
    rollback_.run();
    for (const Event& event : events_.all) values_.push_back({.name = std::string(event.name)});
  }

  /// An event that disagrees with the joint is set aside, and the others are tried again without it.
  std::vector<EventValue> run() && {
    std::vector<bool> done(values_.size());
    for (bool again = true; std::exchange(again, false);) {
      for (const std::vector<Index>& group : events_.dependent_groups(plan_, slots_)) {
        if (done[group.front()]) continue;
        if (!appraise(group)) {
          again = true;
          continue;
        }
        for (const Index event : group) done[event] = true;
      }
    }
    return std::move(values_);
  }

 private:
  bool appraise(std::span<const Index> group) {
    const auto give_up = [&](const Message& why) {
      for (const Index event : group) values_[event].why_not = why;
      return true;
    };
    if (!Joint::fits(events_, group))
      return give_up({Msg::events_too_many, {{"limit", format_count(limits::joint_outcomes)}}});
    if (work_ > limits::event_work) return give_up({Msg::events_too_costly});
    Joint joint(plan_, slots_, events_, group);
    if (!can_afford(joint, group)) return give_up({Msg::events_too_costly});
    if (!set_aside_disagreeing(joint, group)) return false;
    for (Index member = 0; member < group.size(); ++member) value_event(joint, member, group[member]);
    return true;
  }

  /// Charges for the joint, and for the rollbacks if there is enough left for them.
  bool can_afford(const Joint& joint, std::span<const Index> group) {
    constexpr double cost_of_finding_a_step = 10;
    double branches = 0;
    double rollbacks = 0;
    for (const SpineStep& here : joint.spine())
      branches += static_cast<double>(plan_.node(here.step).children.size());
    for (const Index event : group) rollbacks += static_cast<double>(events_.all[event].outcomes.size() + 1);
    // A buying price under a formula takes some twenty rollbacks of the whole tree, each with its own
    // searches.
    if (plan_.preference.attitude == Attitude::formula)
      branches = 200 * static_cast<double>(plan_.steps.size());
    work_ += cost_of_finding_a_step * static_cast<double>(joint.spine().size());
    if (work_ + (rollbacks * branches) > limits::event_work) return false;
    work_ += rollbacks * branches;
    return true;
  }

  /// True if every node agrees.
  bool set_aside_disagreeing(Joint& joint, std::span<const Index> group) {
    bool agreed = true;
    for (const SpineStep& here : joint.spine()) {
      if (here.member == none || values_[group[here.member]].why_not) continue;
      const double reached = joint.probability(here.above);
      if (reached == 0) continue;
      for (const Index branch : plan_.branches(here.step)) {
        const double typed = slots_[plan_.steps[branch].probability];
        const double implied =
            joint.probability(joint.with(here.above, here.member, events_.outcome_of[branch])) / reached;
        if (std::abs(typed - implied) <= probability_tolerance) continue;
        values_[group[here.member]].why_not = {Msg::event_disagrees,
                                               {{"path", path_to(*plan_.tree, plan_.steps[branch].id)},
                                                {"typed", format_number(typed, 10)},
                                                {"implied", format_number(implied, 10)}}};
        events_.forget(group[here.member]);
        agreed = false;
        break;
      }
    }
    return agreed;
  }

  void value_event(Joint& joint, Index member, Index event) {
    const Sum uninformed = root();
    EventValue& value = values_[event];
    const Sum informed = knowing(joint, member, event, value.outcomes);
    value.informed_value = informed.value();
    value.evpi = std::max(0.0, plan_.sign() * (informed - uninformed).value());
    if (plan_.preference.attitude != Attitude::formula || value.evpi == 0) return;
    const auto after_paying = [&](double fee) {
      std::vector<KnownOutcome> ignored;
      rollback_.run(Forcing::obeyed, fee_ = fee);
      return knowing(joint, member, event, ignored).total;
    };
    value.evpi = utility_.buying_price(after_paying, uninformed.total);
    rollback_.run(Forcing::obeyed, fee_ = 0);
  }

  /// What the tree is worth, less the fee, to one who will know the event first.
  Sum knowing(Joint& joint, Index member, Index event, std::vector<KnownOutcome>& outcomes) {
    Sum informed;
    std::vector<double> chances;
    std::vector<double> totals;
    for (Index outcome = 0; outcome < events_.all[event].outcomes.size(); ++outcome) {
      const double probability = joint.probability(joint.with({}, member, outcome));
      if (probability == 0) continue;
      roll_spine(joint, [&](const SpineStep& here, Index branch) {
        const Findings known = joint.with(here.above, member, outcome);
        const double reached = joint.probability(known);
        if (reached == 0) return slots_[plan_.steps[branch].probability];
        return joint.probability(joint.with(known, here.member, events_.outcome_of[branch])) / reached;
      });
      informed += probability * root();
      chances.push_back(probability);
      totals.push_back(root().total - (plan_.sign() * fee_));
      outcomes.push_back(
          {std::string(events_.all[event].outcomes[outcome]), probability, root().value(), first_choice()});
    }
    roll_spine(joint,
               [&](const SpineStep&, Index branch) { return slots_[plan_.steps[branch].probability]; });
    if (plan_.preference.has_utility()) informed.total = utility_.average(chances, totals);
    return informed;
  }

  [[nodiscard]] Sum root() const { return rollback_.worth(0)[0]; }

  /// Rolls back only the steps that other probabilities for the group's nodes can change.
  template <class Probability>
  void roll_spine(const Joint& joint, const Probability& probability_of) {
    for (const SpineStep& here : std::views::reverse(joint.spine())) {
      if (here.member != none) {
        for (const Index branch : plan_.branches(here.step)) {
          revised_[plan_.steps[branch].probability] = probability_of(here, branch);
        }
      }
      rollback_.roll(here.step, plan_.steps[here.step].forced);
    }
  }

  [[nodiscard]] Index first_choice() const {
    const Step& top = plan_.steps.front();
    if (top.type != NodeType::decision || top.forced != none) return top.forced;
    for (const Index branch : plan_.branches(0)) {
      if (ties(rollback_.worth(branch)[0] + Sum::of(slots_[top.payoff]), root())) return branch;
    }
    return none;
  }

  const TreePlan& plan_;
  std::span<const double> slots_;
  std::vector<double> revised_;
  Batch batch_;
  Rollback<Sum> rollback_;
  Utility utility_;
  double fee_ = 0;
  Events events_;
  std::vector<EventValue> values_;
  double work_ = 0;
};

}  // namespace

std::vector<EventValue> value_events(const TreePlan& plan, std::span<const double> slots) {
  return Appraiser(plan, slots).run();
}

}  // namespace forkwise

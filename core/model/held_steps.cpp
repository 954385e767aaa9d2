// Steps rolled back with their later choices held, as a simulation needs them.
#include <algorithm>
#include <deque>
#include <ranges>
#include <unordered_map>

#include "core/math/pairs.hpp"
#include "core/model/rollback.hpp"
#include "core/model/step_choices.hpp"

namespace forkwise {
namespace {

using Row = std::span<const double>;

class HeldSteps final : public HeldRun {
 public:
  HeldSteps(const StepChoices& choices, const Batch& batch, const Policy& policy)
      : choices_(choices), steps_(choices.steps), batch_(batch), best_(batch.width()) {
    for (const Index step : std::views::reverse(choices.spine)) held_.emplace_back(step, steps_[step].forced);
    for (Index d = 0; d < policy.size(); ++d) {
      if (choices.decisions[d].kind != Decision::Kind::later) continue;
      std::ranges::lower_bound(held_, choices.decision_steps[d], std::greater(),
                               &std::pair<Index, Index>::first)
          ->second = choices.branch(d, policy[d]);
    }
    best = best_;
    add_measure(choices.preference, &Step::payoff, outputs);
    plan_parts();
    if (choices.preference.attitude == Attitude::formula)
      add_measure(choices.preference, &Step::payoff, free_outputs).is_free = true;
    if (!choices.preference.willingness) return;
    add_measure(neutral_, &Step::money, costs);
    add_measure(neutral_, &Step::effect, effects);
    if (choices.preference.payoffs_are_costs) return;
    for (Row& cost : costs) cost = derive(Op::multiply, cost, {&minus_one_, 0});
  }

  void run(const Stream& /*luck*/, std::uint64_t /*first*/) override {
    for (Measured& each : measures_) {
      each.rollback.run(each.changing);
      if (&each == &measures_.front()) std::ranges::copy(each.rollback.worth(0), best_.begin());
      if (each.is_free) continue;
      for (const auto& [step, taken] : held_) each.rollback.roll(step, taken);
    }
    for (Derived& row : derived_) {
      double* __restrict to = row.values.data();
      const double* from = row.from.data();
      const std::size_t width = row.values.size();
      row.by.read([&](auto by) {
        if (row.op == Op::add) {
          FORKWISE_LANES for (std::size_t i = 0; i < width; ++i) to[i] = from[i] + by(i);
        } else {
          FORKWISE_LANES for (std::size_t i = 0; i < width; ++i) to[i] = from[i] * by(i);
        }
      });
    }
  }

 private:
  struct Measured {
    Rollback<double> rollback;
    std::vector<Index> changing;
    bool is_free = false;
  };

  struct Derived {
    Op op;
    Row from;
    Lanes by;
    std::vector<double> values;
  };

  Row derive(Op op, Row from, Lanes by) {
    if (by.stride == 0 && by[0] == (op == Op::add ? 0 : 1)) return from;
    if (op == Op::add && from.data() == zeros_.data() && by.stride == 1) return {by.values, from.size()};
    if (op == Op::multiply && from.data() == ones_.data() && by.stride == 1) return {by.values, from.size()};
    return derived_.emplace_back(op, from, by, std::vector<double>(from.size())).values;
  }

  Measured& add_measure(const Preference& preference, Slot Step::* amount, Rows& by_option) {
    Measured& added = measures_.emplace_back(Rollback<double>(steps_, preference, batch_, amount));
    // The spine is left as the policy has it, so it too must be worked out again.
    std::ranges::set_union(added.rollback.varying(), std::views::reverse(choices_.spine),
                           std::back_inserter(added.changing), std::greater());
    for (const Index option : choices_.option_steps) {
      Row row = added.rollback.worth(option);
      for (Index above = steps_[option].parent; above != none; above = steps_[above].parent)
        row = derive(Op::add, row, batch_[steps_[above].*amount]);
      by_option.push_back(row);
    }
    return added;
  }

  void plan_parts() {
    struct Way {
      Row paid;  // down to a step, its own payoff included
      Row reach;
    };
    std::unordered_map<Index, Way> ways{{none, {zeros_, ones_}}};
    const auto reach_of = [&](Index step) {
      const Row above = ways[steps_[step].parent].reach;
      return choices_.preference.ignores_chances()
                 ? above
                 : derive(Op::multiply, above, batch_[steps_[step].probability]);
    };
    for (const Index step : choices_.spine) {
      const Way way{derive(Op::add, ways[steps_[step].parent].paid, batch_[steps_[step].payoff]),
                    reach_of(step)};
      ways[step] = way;
    }
    for (const Index step : choices_.part_steps) {
      parts.push_back(derive(Op::add, ways[steps_[step].parent].paid,
                             {measures_.front().rollback.worth(step).data(), 1}));
      weights.push_back(reach_of(step));
    }
  }

  const StepChoices& choices_;
  std::span<const Step> steps_;
  const Batch& batch_;
  const Preference neutral_;
  const double minus_one_ = -1;
  std::vector<double> best_;
  const std::vector<double> zeros_ = std::vector(best_.size(), 0.0);
  const std::vector<double> ones_ = std::vector(best_.size(), 1.0);
  std::vector<std::pair<Index, Index>>
      held_;  // the spine, each after its branches, with the branch that it takes
  std::deque<Measured> measures_;
  std::deque<Derived> derived_;
};

}  // namespace

std::unique_ptr<HeldRun> StepChoices::held_run(const Batch& batch, const Policy& policy) const {
  return std::make_unique<HeldSteps>(*this, batch, policy);
}

}  // namespace forkwise

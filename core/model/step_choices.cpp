#include "core/model/step_choices.hpp"

#include <algorithm>
#include <ranges>

#include "core/model/rollback.hpp"

namespace forkwise {
namespace {

/// The forced branch, or else the first that ties for the best.
template <class Worth>
Index taken_at(std::span<const Step> steps, Index decision, double sign, const Worth& worth) {
  if (steps[decision].forced != none) return steps[decision].forced;
  Sum top = worth(decision + 1);
  for (const Index branch : Branches(steps, decision)) {
    if (sign * worth(branch).total > sign * top.total) top = worth(branch);
  }
  for (const Index branch : Branches(steps, decision)) {
    if (ties(worth(branch), top)) return branch;
  }
  return decision + 1;
}

Sum paid_before(std::span<const Step> steps, Index step, const Batch& batch, std::size_t lane) {
  Sum paid;
  for (Index above = steps[step].parent; above != none; above = steps[above].parent)
    paid += Sum::of(batch[steps[above].payoff][lane]);
  return paid;
}

class FreeSteps final : public FreeRun {
 public:
  FreeSteps(const StepChoices& choices, const Batch& batch)
      : choices_(choices),
        batch_(batch),
        rollback_(choices.steps, choices.preference, batch),
        varying_(rollback_.varying()) {}

  void run() override { rollback_.run(varying_); }

  [[nodiscard]] double value(std::size_t lane) const override {
    const double value = rollback_.worth(0)[lane].value();
    return std::abs(value) < ruinous ? value : withheld;
  }

  [[nodiscard]] Sum option_value(Index option, std::size_t lane) const override {
    const Index step = choices_.option_steps[option];
    return paid_before(choices_.steps, step, batch_, lane) + rollback_.worth(step)[lane];
  }

  [[nodiscard]] std::span<const Sum> worth(Index decision, Index option) const override {
    return rollback_.worth(choices_.branch(decision, option));
  }

  [[nodiscard]] bool varies(Index decision) const override {
    return std::ranges::binary_search(varying_, choices_.decision_steps[decision], std::greater());
  }

  [[nodiscard]] bool is_reached(Index decision, std::size_t lane) const override {
    if (choices_.decisions[decision].kind != Decision::Kind::later) return true;
    const std::span<const Step> steps = choices_.steps;
    const auto worth_of = [&](Index step) { return rollback_.worth(step)[lane]; };
    for (Index step = choices_.decision_steps[decision]; step != 0; step = steps[step].parent) {
      const Index above = steps[step].parent;
      const bool is_taken = steps[above].type == NodeType::chance
                                ? batch_[steps[step].probability][lane] > 0
                                : taken_at(steps, above, choices_.preference.sign(), worth_of) == step;
      if (!is_taken) return false;
    }
    return true;
  }

 private:
  const StepChoices& choices_;
  const Batch& batch_;
  Rollback<Sum> rollback_;
  std::vector<Index> varying_;
};

}  // namespace

void StepChoices::adopt(std::span<const Step> all, std::vector<Index> first_options) {
  steps = all;
  option_steps = std::move(first_options);
  options = static_cast<Index>(option_steps.size());
  outputs.assign(options, yardstick);
  size = steps.size();

  std::vector<bool> is_within_option(steps.size());
  std::vector<bool> is_on_spine(steps.size());
  for (const Index option : option_steps)
    std::fill(is_within_option.begin() + option, is_within_option.begin() + steps[option].end, true);
  for (Index i = 0; i < steps.size(); ++i) {
    if (steps[i].type != NodeType::decision || steps[i].forced != none || steps[i + 1].end == steps[i].end)
      continue;
    first_branch_.push_back(static_cast<Index>(branches_.size()));
    for (const Index each : Branches(steps, i)) branches_.push_back(each);
    decision_steps.push_back(i);
    decisions.push_back({is_within_option[i] ? Decision::Kind::later : Decision::Kind::action,
                         static_cast<Index>(branches_.size()) - first_branch_.back()});
    for (Index above = i; is_within_option[i] && above != none && !is_on_spine[above];
         above = steps[above].parent)
      is_on_spine[above] = true;
  }

  // Only what lies below a later decision can bear on one.
  std::vector<bool> is_below_later(steps.size());
  for (Index d = 0; d < decisions.size(); ++d)
    is_below_later[decision_steps[d]] = decisions[d].kind == Decision::Kind::later;
  for (Index i = 0; i < steps.size(); ++i) {
    const Index parent = steps[i].parent;
    if (is_on_spine[i]) spine.push_back(i);
    if (parent == none || !is_on_spine[parent] || !is_below_later[parent]) continue;
    is_below_later[i] = true;
    if (!is_on_spine[i]) part_steps.push_back(i);
  }
}

std::unique_ptr<FreeRun> StepChoices::free_run(const Batch& batch) const {
  return std::make_unique<FreeSteps>(*this, batch);
}

Policy StepChoices::best_policy(std::span<const double> weights, std::span<const double> parts,
                                Utility& utility) const {
  std::vector<double> weight(steps.size());
  std::vector<double> value(steps.size());
  for (std::size_t i = 0; i < part_steps.size(); ++i) {
    weight[part_steps[i]] = weights[i];
    value[part_steps[i]] = parts[i];
  }
  std::vector<Index> taken(steps.size(), none);
  for (const Index step : std::views::reverse(spine)) {
    if (steps[step].type == NodeType::decision) {
      taken[step] =
          taken_at(steps, step, preference.sign(), [&](Index each) { return Sum::of(value[each]); });
      weight[step] = weight[taken[step]];
      value[step] = value[taken[step]];
      continue;
    }
    std::vector<double> shares;
    std::vector<double> totals;
    for (const Index each : Branches(steps, step)) {
      weight[step] += shares.emplace_back(weight[each]);
      totals.push_back(value[each]);
    }
    value[step] = utility.equivalent(shares, totals);
  }

  Policy wished(decisions.size());
  for (Index d = 0; d < decisions.size(); ++d) {
    for (Index option = 0; option < decisions[d].options; ++option) {
      if (branch(d, option) == taken[decision_steps[d]]) wished[d] = option;
    }
  }
  // Decisions that it never leads to stay at their first option, so that equal policies are equal lists.
  Policy policy(decisions.size());
  for (Index option = 0; option < options; ++option) {
    for (const Index d : reached(wished, option)) policy[d] = wished[d];
  }
  return policy;
}

std::vector<Index> StepChoices::reached(const Policy& policy, Index option) const {
  std::vector<Index> found;
  for (std::vector waiting{option_steps[option]}; !waiting.empty();) {
    const Index step = waiting.back();
    waiting.pop_back();
    if (!std::ranges::binary_search(spine, step)) continue;
    if (const auto at = std::ranges::lower_bound(decision_steps, step);
        at != decision_steps.end() && *at == step) {
      const Index decision = found.emplace_back(static_cast<Index>(at - decision_steps.begin()));
      waiting.push_back(branch(decision, policy[decision]));
      continue;
    }
    for (const Index each : Branches(steps, step)) {
      if (steps[step].forced == none || steps[step].forced == each) waiting.push_back(each);
    }
  }
  std::ranges::sort(found);
  return found;
}

std::vector<Profile> StepChoices::profiles(std::span<const double> slots) const {
  const Batch batch(slots);
  Rollback<Sum> rollback(steps, preference, batch);
  rollback.run();
  struct Path {
    Index step;
    Sum before;
    double probability;
  };
  std::vector<Profile> all;
  for (const Index option : option_steps) {
    std::vector<std::pair<Sum, double>> ends;
    for (std::vector<Path> waiting{{option, paid_before(steps, option, batch, 0), 1}}; !waiting.empty();) {
      const auto [step, before, probability] = waiting.back();
      waiting.pop_back();
      const Sum paid = before + Sum::of(slots[steps[step].payoff]);
      if (steps[step].type == NodeType::decision) {
        waiting.push_back(
            {taken_at(steps, step, preference.sign(), [&](Index each) { return rollback.worth(each)[0]; }),
             paid, probability});
        continue;
      }
      if (steps[step].type == NodeType::end) ends.emplace_back(paid, probability);
      for (const Index each : Branches(steps, step)) {
        if (const double share = slots[steps[each].probability]; share > 0)
          waiting.push_back({each, paid, probability * share});
      }
    }
    all.push_back(profile_of(std::move(ends)));
  }
  return all;
}

}  // namespace forkwise

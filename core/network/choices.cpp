// A network as analyses see it: the belief in one node, or else its decisions. Each lane is one whole
// solution.
#include <algorithm>
#include <ranges>

#include "core/math/matrix.hpp"
#include "core/network/solve.hpp"

namespace forkwise {
namespace {

constexpr Budget lane_budget{.work = limits::analyzed_work};

/// Rows of policies past this many have no thresholds of their own.
constexpr std::size_t most_later_choices = 200;

class NetworkChoices : public Choices {
 public:
  explicit NetworkChoices(const NetworkPlan& source)
      : Choices(source.preference), plan(source), network(*plan.network) {}

  /// One lane's answer.
  struct Figures {
    double value = withheld;
    std::vector<Sum> options;
    Course course;
  };

  /// With `holds`, later choices stay as they are in the base case.
  [[nodiscard]] virtual Figures figures(Situation& situation, bool holds) const = 0;
  [[nodiscard]] virtual Sum worth(const Figures& figures, Index /*decision*/, Index option) const {
    return figures.options[option];
  }
  [[nodiscard]] virtual Index option_of(Index output) const { return output; }
  [[nodiscard]] virtual bool is_reached(Situation& /*situation*/, Index /*decision*/) const { return true; }

  [[nodiscard]] std::unique_ptr<FreeRun> free_run(const Batch& batch) const override;
  [[nodiscard]] std::unique_ptr<HeldRun> held_run(const Batch& batch, const Policy& policy) const override;
  [[nodiscard]] Policy best_policy(std::span<const double> /*weights*/, std::span<const double> /*parts*/,
                                   Utility& /*utility*/) const override {
    return Policy(decisions.size());
  }
  [[nodiscard]] std::vector<Profile> profiles(std::span<const double> /*slots*/) const override { return {}; }

  const NetworkPlan& plan;
  const Network& network;
};

class BeliefChoices final : public NetworkChoices {
 public:
  BeliefChoices(const NetworkPlan& source, const Evidence& evidence)
      : NetworkChoices(source),
        inference(plan.structure(), evidence, {network.asked()}, lane_budget),
        asked_(network[network.asked()]) {
    outputs_are_options = false;
    belief = statement(network.asked_state());
    options = static_cast<Index>(asked_.states.size());
    yardstick = option_yardstick = {Msg::probability, false};
    outputs.assign(options, yardstick);
    if (options > 1) decisions.push_back({Decision::Kind::likeliest_state, options});
    size = static_cast<std::size_t>(std::min(inference.cost().work, lane_budget.work));
  }

  [[nodiscard]] std::string option_name(Index option, const Words& /*words*/) const override {
    return asked_.states[option];
  }
  [[nodiscard]] std::string output_name(Index output, const Words& /*words*/) const override {
    return statement(option_of(output));
  }
  [[nodiscard]] Index option_of(Index output) const override {
    return output == 0 ? network.asked_state() : output - (output <= network.asked_state() ? 1 : 0);
  }
  [[nodiscard]] std::string decision_name(Index /*decision*/, const Words& /*words*/) const override {
    return asked_.title();
  }
  [[nodiscard]] std::string choice_name(Index /*decision*/, Index option,
                                        const Words& /*words*/) const override {
    return statement(option);
  }

  [[nodiscard]] Figures figures(Situation& situation, bool /*holds*/) const override {
    const Beliefs beliefs = inference.beliefs(situation.tables, situation.evidence);
    Figures found;
    for (Index state = 0; state < options; ++state)
      found.options.push_back(rounded_worth(beliefs.is_possible() ? beliefs.shares[0][state] : withheld));
    found.value = found.options[network.asked_state()].total;
    return found;
  }

  Inference inference;

 private:
  [[nodiscard]] std::string statement(Index state) const {
    return asked_.title() + " = " + asked_.states[state];
  }

  const NetworkNode& asked_;
};

class PolicyChoices final : public NetworkChoices {
 public:
  PolicyChoices(const NetworkPlan& source, Situation& situation)
      : NetworkChoices(source),
        influence(*network.nodes, plan.structure(), situation.evidence,
                  Timeline(*network.nodes, plan.structure(), situation.evidence), preference) {
    if (!influence.is_feasible(lane_budget)) return;
    base_ = influence.solve(situation.tables, situation.evidence, situation.utility);
    options = base_.starts_with_choice() ? options_of(base_.policies.front()) : 1;
    outputs.assign(options, yardstick);
    size = static_cast<std::size_t>(influence.cost().work);
    holds_base_case = true;
    for (Index place = 0; place < base_.policies.size(); ++place) {
      const NodePolicy& policy = base_.policies[place];
      const auto kind = place == 0 && policy.known.empty() ? Decision::Kind::action : Decision::Kind::later;
      for (Index row = 0; row < policy.choices.size() && rows_.size() < most_later_choices; ++row) {
        rows_.emplace_back(place, row);
        decisions.push_back({kind, options_of(policy)});
      }
    }
  }

  [[nodiscard]] std::string option_name(Index option, const Words& words) const override {
    return base_.starts_with_choice() ? choice_name(0, option, words) : words(Msg::best_policy);
  }
  [[nodiscard]] std::string decision_name(Index decision, const Words& /*words*/) const override {
    const NodePolicy& policy = base_.policies[rows_[decision].first];
    std::vector<std::string> steps;
    for (const auto& [node, state] :
         std::views::zip(policy.known, combination(*network.nodes, policy.known, rows_[decision].second)))
      steps.push_back(network[node].title() + " = " + network[node].states[state]);
    steps.push_back(network[policy.decision].title());
    return join(steps, " › ");
  }
  [[nodiscard]] std::string choice_name(Index decision, Index option, const Words& /*words*/) const override {
    const NetworkNode& node = network[base_.policies[rows_[decision].first].decision];
    // A later decision is named beside its choice in any case.
    return decisions[decision].kind == Decision::Kind::later ? node.states[option]
                                                             : node.title() + ": " + node.states[option];
  }

  [[nodiscard]] Figures figures(Situation& situation, bool holds) const override {
    Figures found{.course = influence.solve(situation.tables, situation.evidence, situation.utility, 0,
                                            holds ? &base_ : nullptr)};
    if (std::abs(found.course.value) < ruinous) found.value = found.course.value;
    found.options = found.course.option_values();
    return found;
  }
  [[nodiscard]] Sum worth(const Figures& figures, Index decision, Index option) const override {
    const auto [place, row] = rows_[decision];
    return rounded_worth(
        figures.course.policies[place].worth[(std::size_t{row} * decisions[decision].options) + option]);
  }
  [[nodiscard]] bool is_reached(Situation& situation, Index decision) const override {
    const auto [place, row] = rows_[decision];
    Course course = figures(situation, false).course;
    return !std::isnan(course.value) && play_out(situation, course, {}) &&
           course.policies[place].chances[row] > 0;
  }

  Influence influence;

 private:
  [[nodiscard]] Index options_of(const NodePolicy& policy) const {
    return plan.structure().sizes[policy.decision];
  }

  Course base_;
  std::vector<std::pair<Index, Index>> rows_;  // by decision: a policy, and one of its rows
};

class FreeLanes final : public FreeRun {
 public:
  FreeLanes(const NetworkChoices& choices, const Batch& batch)
      : choices_(choices),
        situation_(choices.plan, batch),
        values_(batch.width()),
        options_(choices.options, batch.width()) {
    for (const Decision& decision : choices.decisions) worth_.emplace_back(decision.options, batch.width());
  }

  void run() override {
    for (std::size_t lane = 0; lane < values_.size(); ++lane) {
      situation_.use_lane(lane);
      const NetworkChoices::Figures figures = choices_.figures(situation_, false);
      values_[lane] = figures.value;
      for (Index option = 0; option < choices_.options; ++option)
        options_[option][lane] = figures.options[option];
      for (Index decision = 0; decision < worth_.size(); ++decision) {
        for (Index option = 0; option < worth_[decision].rows(); ++option)
          worth_[decision][option][lane] = choices_.worth(figures, decision, option);
      }
    }
  }

  [[nodiscard]] double value(std::size_t lane) const override { return values_[lane]; }
  [[nodiscard]] Sum option_value(Index option, std::size_t lane) const override {
    return options_[option][lane];
  }
  [[nodiscard]] std::span<const Sum> worth(Index decision, Index option) const override {
    return worth_[decision][option];
  }
  [[nodiscard]] bool varies(Index /*decision*/) const override { return true; }
  [[nodiscard]] bool is_reached(Index decision, std::size_t lane) const override {
    if (choices_.decisions[decision].kind != Decision::Kind::later) return true;
    Situation situation = situation_;
    situation.use_lane(lane);
    return choices_.is_reached(situation, decision);
  }

 private:
  const NetworkChoices& choices_;
  Situation situation_;
  std::vector<double> values_;
  Matrix<Sum> options_;
  std::vector<Matrix<Sum>> worth_;  // by decision
};

class HeldLanes final : public HeldRun {
 public:
  HeldLanes(const NetworkChoices& choices, const Batch& batch)
      : choices_(choices),
        situation_(choices.plan, batch),
        has_later_(std::ranges::contains(choices.decisions, Decision::Kind::later, &Decision::kind)),
        outputs_(choices.options, batch.width()),
        best_(batch.width()) {
    for (Index option = 0; option < choices.options; ++option) outputs.emplace_back(outputs_[option]);
    if (choices.outputs_are_options) best = best_;
    free_outputs = outputs;
  }

  void run(const Stream& /*luck*/, std::uint64_t /*first*/) override {
    for (std::size_t lane = 0; lane < best_.size(); ++lane) {
      situation_.use_lane(lane);
      const NetworkChoices::Figures figures = choices_.figures(situation_, true);
      for (Index output = 0; output < choices_.options; ++output)
        outputs_[output][lane] = figures.options[choices_.option_of(output)].total;
      best_[lane] = has_later_ ? choices_.figures(situation_, false).value : figures.value;
    }
  }

 private:
  const NetworkChoices& choices_;
  Situation situation_;
  bool has_later_;
  Matrix<double> outputs_;
  std::vector<double> best_;
};

std::unique_ptr<FreeRun> NetworkChoices::free_run(const Batch& batch) const {
  return std::make_unique<FreeLanes>(*this, batch);
}

std::unique_ptr<HeldRun> NetworkChoices::held_run(const Batch& batch, const Policy& /*policy*/) const {
  return std::make_unique<HeldLanes>(*this, batch);
}

}  // namespace

Plan::ChoicesOrWhyNot NetworkPlan::choices(std::span<const double> slots) const {
  const Batch batch(slots);
  Situation situation(*this, batch);
  if (network->decides()) {
    auto found = std::make_shared<PolicyChoices>(*this, situation);
    if (found->influence.is_feasible(lane_budget)) return found;
  } else if (network->asked() == none) {
    return std::unexpected(Message{Msg::nothing_asked});
  } else if (auto found = std::make_shared<BeliefChoices>(*this, situation.evidence);
             found->inference.is_feasible()) {
    return found;
  }
  return std::unexpected(Message{Msg::network_too_slow});
}

}  // namespace forkwise

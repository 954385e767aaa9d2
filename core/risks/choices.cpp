// A register as analyses see it: which risk is worst, and what the risks that strike add up to.
#include <algorithm>

#include "core/math/distribution.hpp"
#include "core/math/matrix.hpp"
#include "core/risks/solve.hpp"

namespace forkwise {
namespace {

class RegisterChoices final : public Choices {
 public:
  /// A total that a simulation reports.
  struct Total {
    bool is_delay = false;
    bool is_mitigated = false;
  };

  RegisterChoices(const RegisterPlan& source, std::span<const double> slots)
      : Choices(source.preference),
        plan(source),
        has_losses(plan.risks->has_losses()),
        mitigations(solve(plan, slots).mitigations.items) {
    options = static_cast<Index>(plan.ratings.size());
    option_yardstick = {Msg::overall, false};
    yardstick = has_losses ? Yardstick{Msg::expected_cost} : Yardstick{Msg::total_overall, false};
    if (options > 1) decisions.push_back({Decision::Kind::top_risk, options});
    outputs_are_options = false;
    has_luck = true;
    size = 4 * std::size_t{options};
    if (has_losses) add_total(false);
    if (plan.risks->has_delays()) add_total(true);
  }

  [[nodiscard]] std::string option_name(Index option, const Words& words) const override {
    return words.name(plan.risks->causes[option]->name, Msg::risk_number, option);
  }
  [[nodiscard]] std::string output_name(Index output, const Words& words) const override {
    return words(outputs[output].name);
  }
  [[nodiscard]] std::string decision_name(Index /*decision*/, const Words& words) const override {
    return words(Msg::top_risk);
  }
  [[nodiscard]] std::string choice_name(Index /*decision*/, Index option, const Words& words) const override {
    return option_name(option, words);
  }

  [[nodiscard]] std::unique_ptr<FreeRun> free_run(const Batch& batch) const override;
  [[nodiscard]] std::unique_ptr<HeldRun> held_run(const Batch& batch, const Policy& policy) const override;
  [[nodiscard]] Policy best_policy(std::span<const double> /*weights*/, std::span<const double> /*parts*/,
                                   Utility& /*utility*/) const override {
    return Policy(decisions.size());
  }
  [[nodiscard]] std::vector<Profile> profiles(std::span<const double> /*slots*/) const override { return {}; }

  const RegisterPlan& plan;
  bool has_losses;
  std::vector<Index> mitigations;  // held as the Answer has them
  std::vector<Total> totals;       // by output

 private:
  void add_total(bool is_delay) {
    for (Index cause = 0; cause < options; ++cause)
      components.push_back({static_cast<Index>(totals.size()), cause});
    totals.push_back({is_delay, false});
    outputs.push_back({is_delay ? Msg::delay : Msg::cost, !is_delay});
    if (mitigations.empty()) return;
    totals.push_back({is_delay, true});
    outputs.push_back({is_delay ? Msg::delay_mitigated : Msg::cost_mitigated, !is_delay});
  }
};

class Ranking final : public FreeRun {
 public:
  Ranking(const RegisterChoices& choices, const Batch& batch)
      : choices_(choices), batch_(batch), overall_(choices.options, batch.width()), values_(batch.width()) {}

  void run() override {
    std::ranges::fill(values_, 0);
    for (Index cause = 0; cause < choices_.options; ++cause) {
      const auto rating = [&](Rating which) { return batch_[choices_.plan.slot(cause, which)]; };
      for (std::size_t lane = 0; lane < values_.size(); ++lane) {
        const double chance = rating(Rating::probability)[lane] * rating(Rating::likelihood)[lane];
        overall_[cause][lane] = Sum::of(chance * rating(Rating::severity)[lane]);
        values_[lane] += choices_.has_losses ? expected_loss(choices_.plan, cause, chance, batch_, lane).cost
                                             : overall_[cause][lane].total;
      }
    }
  }

  [[nodiscard]] double value(std::size_t lane) const override { return values_[lane]; }
  [[nodiscard]] Sum option_value(Index option, std::size_t lane) const override {
    return overall_[option][lane];
  }
  [[nodiscard]] std::span<const Sum> worth(Index /*decision*/, Index option) const override {
    return overall_[option];
  }
  [[nodiscard]] bool varies(Index /*decision*/) const override { return true; }
  [[nodiscard]] bool is_reached(Index /*decision*/, std::size_t /*lane*/) const override { return true; }

 private:
  const RegisterChoices& choices_;
  const Batch& batch_;
  Matrix<Sum> overall_;
  std::vector<double> values_;
};

/// Causes strike independently. The totals with and without the mitigations share their luck.
class Strikes final : public HeldRun {
 public:
  Strikes(const RegisterChoices& choices, const Batch& batch)
      : choices_(choices),
        batch_(batch),
        totals_(choices.totals.size(), batch.width()),
        parts_(choices.components.size(), batch.width()) {
    for (std::size_t i = 0; i < totals_.rows(); ++i) outputs.emplace_back(totals_[i]);
    for (std::size_t i = 0; i < parts_.rows(); ++i) components.emplace_back(parts_[i]);
  }

  void run(const Stream& luck, std::uint64_t first) override {
    for (std::size_t i = 0; i < totals_.rows(); ++i) std::ranges::fill(totals_[i], 0);
    for (std::size_t i = 0; i < parts_.rows(); ++i) std::ranges::fill(parts_[i], 0);
    for (Index cause = 0; cause < choices_.options; ++cause) add_cause(cause, luck.branch(cause), first);
  }

 private:
  void add_cause(Index cause, const Stream& luck, std::uint64_t first) {
    const auto rating = [&](Rating which) { return batch_[choices_.plan.slot(cause, which)]; };
    const bool is_mitigated = std::ranges::binary_search(choices_.mitigations, cause);
    const Lanes likelihood = rating(Rating::likelihood);
    const Lanes before = rating(Rating::probability);
    const Lanes after = is_mitigated ? rating(Rating::probability_after) : before;
    for (std::size_t lane = 0; lane < batch_.width(); ++lane) {
      const std::uint64_t position = 3 * (first + lane);
      const double roll = luck.uniform(position);
      const bool strikes = roll < before[lane] * likelihood[lane];
      const bool strikes_after = roll < after[lane] * likelihood[lane];
      if (!strikes && !is_mitigated) continue;
      const auto size = [&](Rating low, Rating mode, Rating high, std::uint64_t offset) {
        return triangular_quantile(rating(low)[lane], rating(mode)[lane], rating(high)[lane],
                                   luck.uniform(position + offset));
      };
      const double delay = size(Rating::delay_low, Rating::delay, Rating::delay_high, 1);
      const double cost = size(Rating::cost_low, Rating::cost, Rating::cost_high, 2) +
                          (delay * batch_[choices_.plan.delay_cost][lane]);
      const double left = is_mitigated ? rating(Rating::impact_after)[lane] : 1;
      for (std::size_t i = 0, part = cause; i < totals_.rows(); ++i) {
        const RegisterChoices::Total& total = choices_.totals[i];
        const double full = total.is_delay ? delay : cost;
        if (total.is_mitigated) {
          totals_[i][lane] += (strikes_after ? left * full : 0) +
                              (is_mitigated && !total.is_delay ? rating(Rating::price)[lane] : 0);
        } else {
          totals_[i][lane] += parts_[part][lane] = strikes ? full : 0;
          part += choices_.options;
        }
      }
    }
  }

  const RegisterChoices& choices_;
  const Batch& batch_;
  Matrix<double> totals_;
  Matrix<double> parts_;
};

std::unique_ptr<FreeRun> RegisterChoices::free_run(const Batch& batch) const {
  return std::make_unique<Ranking>(*this, batch);
}

std::unique_ptr<HeldRun> RegisterChoices::held_run(const Batch& batch, const Policy& /*policy*/) const {
  return std::make_unique<Strikes>(*this, batch);
}

}  // namespace

Plan::ChoicesOrWhyNot RegisterPlan::choices(std::span<const double> slots) const {
  return std::make_shared<RegisterChoices>(*this, slots);
}

}  // namespace forkwise

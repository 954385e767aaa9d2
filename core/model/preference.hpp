// An Objective, compiled, and the arithmetic of its attitude to risk.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/formula/tape.hpp"
#include "core/math/compare.hpp"
#include "core/model/parts.hpp"
#include "core/text/words.hpp"

namespace forkwise {

enum class Attitude : std::uint8_t { neutral, exponential, formula, worst_case, best_case };

/// What a figure measures.
struct Yardstick {
  Msg name = Msg::expected_payoff;
  bool is_amount = true;  // in the workbook's unit

  [[nodiscard]] std::string text(const Words& words, double value) const {
    return is_amount ? words.amount(value) : words.number(value);
  }
};

struct Preference {
  Goal goal = Goal::maximize;  // for the model's values: a net benefit is always maximized
  bool payoffs_are_costs = false;
  Attitude attitude = Attitude::neutral;
  Slot tolerance = 0;               // withheld if the attitude has a problem
  std::optional<Slot> willingness;  // if there are effects
  std::string effect_unit;

  Tape formula;                  // its first slot is x, and the next are the parameters
  std::vector<Slot> parameters;  // where those are in the sheet
  Slot result = 0;

  [[nodiscard]] double sign() const { return sign_of(goal); }
  [[nodiscard]] bool is_neutral() const { return attitude == Attitude::neutral; }
  [[nodiscard]] bool has_utility() const {
    return attitude == Attitude::exponential || attitude == Attitude::formula;
  }
  [[nodiscard]] bool ignores_chances() const { return !is_neutral() && !has_utility(); }
  /// Whether the attitude itself differs between a batch's lanes.
  [[nodiscard]] bool varies(const Batch& batch) const;
  [[nodiscard]] Yardstick yardstick() const;
  /// What one outcome is called.
  [[nodiscard]] Msg total_name() const;
};

/// A gamble that can end where the utility has no value is worth less than minus this.
inline constexpr double ruinous = 1e200;

/// A Preference at one lane of a batch. Totals are in the model's own terms: costs, where it minimizes.
class Utility {
 public:
  Utility(const Preference& preference, const Batch& batch);

  void use_lane(const Batch& batch, std::size_t lane);

  [[nodiscard]] const Preference& preference() const { return preference_; }
  [[nodiscard]] double tolerance() const { return tolerance_; }

  /// The formula's value for a total.
  [[nodiscard]] double of(double total);
  /// The total between `worst` and `best` that has this utility under the formula.
  [[nodiscard]] double inverse(double utility, double worst, double best);

  /// The sure total that has the same utility as a gamble; without a utility, the mean. The weights need not
  /// add up to 1, and if they are all 0 so is the result.
  [[nodiscard]] double average(std::span<const double> weights, std::span<const double> totals);
  /// The same, or the worst or best total where that is the rule.
  [[nodiscard]] double equivalent(std::span<const double> weights, std::span<const double> totals);

  /// The fee at which `informed(fee)`, a total with the fee paid, is no better than `uninformed`. Never
  /// negative.
  [[nodiscard]] double buying_price(const std::function<double(double)>& informed, double uninformed) const;

  /// Why the formula cannot serve over the range of these totals, if it cannot.
  [[nodiscard]] std::optional<Message> fault_over(std::vector<double> totals);

 private:
  [[nodiscard]] double exponential(std::span<const double> weights, std::span<const double> totals,
                                   double weight, double anchor) const;

  const Preference& preference_;
  double tolerance_ = 1;
  std::vector<double> values_;
};

}  // namespace forkwise

// The numbers that What if can vary, and a batch that varies them.
#pragma once

#include <vector>

#include "core/analysis/subject.hpp"
#include "core/workbook/uncertainty.hpp"

namespace forkwise {

struct VariedInput {
  enum class Range : std::uint8_t { typed, percentiles, assumed };

  Ref at;
  Slot slot = 0;
  double value = 0;
  double low = 0;
  double high = 0;
  Range range = Range::typed;
  std::vector<Slot> others;  // probabilities that make room for it, each in proportion
};

/// How far an input without a range is varied, as a share of its value.
inline constexpr double usual_spread = 0.2;

/// The variable at `place`, over the range that it was given; or else from its distribution's 5th percentile
/// to its 95th; or else `spread` to each side.
[[nodiscard]] VariedInput variable_input(const Result& result, Index place, const VariableValue& given,
                                         const Uncertainty& uncertainty, double spread);

/// The variables that have a range, or that do not follow from others.
[[nodiscard]] std::vector<VariedInput> variable_inputs(const Result& result, const Uncertainty& uncertainty,
                                                       double spread);

/// The numbers that are typed into the model itself, up to limits::varied_numbers.
[[nodiscard]] std::vector<VariedInput> number_inputs(const Result& result, double spread);

/// The model evaluated side by side at several values of some inputs, with every choice free.
class Variation {
 public:
  Variation(const Subject& subject, std::vector<VariedInput> inputs, std::size_t width);
  Variation(const Variation&) = delete;
  Variation& operator=(const Variation&) = delete;
  ~Variation() = default;

  [[nodiscard]] std::size_t width() const { return batch_.width(); }
  /// To be filled before run().
  [[nodiscard]] std::span<double> lanes(std::size_t input) { return batch_.input(inputs_[input].slot); }
  void run();

  [[nodiscard]] bool is_valid(std::size_t lane) const {
    return checks_.faults()[lane] == none && !std::isnan(free_->value(lane));
  }
  [[nodiscard]] double value(std::size_t lane) const {
    return is_valid(lane) ? free_->value(lane) : withheld;
  }
  /// The first of the options that tie for the best; `none` where the model is invalid.
  [[nodiscard]] Index best_option(std::size_t lane) const;
  [[nodiscard]] const FreeRun& free() const { return *free_; }

 private:
  void make_room(const VariedInput& input);

  Subject subject_;
  std::vector<VariedInput> inputs_;
  Batch batch_;
  LaneChecks checks_;
  std::unique_ptr<FreeRun> free_;
};

}  // namespace forkwise

// The best option over the ranges of two inputs.
#pragma once

#include <vector>

#include "core/analysis/inputs.hpp"

namespace forkwise {

struct OptionMap {
  static constexpr std::size_t side = 200;

  VariedInput across;
  VariedInput up;
  // Row by row from the low end of `up`, at the middle of each square.
  std::vector<Index> best;  // `none` where the model is invalid
  std::vector<double> values;

  [[nodiscard]] static double middle(const VariedInput& input, std::size_t square) {
    return std::lerp(input.low, input.high, (static_cast<double>(square) + 0.5) / side);
  }
};

class TwoWay final : public Work {
 public:
  TwoWay(const Subject& subject, const VariedInput& across, const VariedInput& up)
      : map{across, up}, variation_(subject, {across, up}, subject.lanes(1, OptionMap::side)) {}

  [[nodiscard]] bool is_done() const override { return map.best.size() == OptionMap::side * OptionMap::side; }
  void step() override;

  OptionMap map;

 private:
  Variation variation_;
  std::vector<std::pair<double, double>> middles_;  // across and up
};

}  // namespace forkwise

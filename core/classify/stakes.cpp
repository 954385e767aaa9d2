#include "core/classify/stakes.hpp"

#include <cmath>
#include "core/math/compare.hpp"

namespace forkwise {

Stakes Stakes::of_errors(std::size_t classes) {
  Stakes stakes{Matrix<double>(classes, classes), std::vector(classes, 1.0)};
  for (std::size_t action = 0; action < classes; ++action) {
    for (std::size_t actual = 0; actual < classes; ++actual)
      stakes.losses[action][actual] = action == actual ? 0 : 1;
  }
  return stakes;
}

Index Stakes::least_risk(std::span<const float> shares) const {
  Index best = 0;
  double least = 0;
  for (Index action = 0; action < losses.rows(); ++action) {
    const std::span<const double> row = losses[action];
    double risk = 0;
    for (std::size_t k = 0; k < shares.size(); ++k) risk += shares[k] * reweights[k] * row[k];
    if (action == 0 || risk < least - (1e-12 * std::abs(least))) {
      best = action;
      least = risk;
    }
  }
  return best;
}

Judgement judge(const Stakes& stakes, const Forecasts& forecasts) {
  Judgement found{Matrix<double>(stakes.losses.columns(), stakes.losses.rows())};
  for (std::size_t row = 0; row < forecasts.truth.size(); ++row)
    ++found.confusion[forecasts.truth[row]][stakes.least_risk(forecasts.shares[row])];
  const auto sum = [&](const auto& term) {
    double total = 0;
    for (std::size_t k = 0; k < found.confusion.rows(); ++k) {
      for (std::size_t action = 0; action < found.confusion.columns(); ++action)
        total += found.confusion[k][action] * term(stakes.reweights[k], stakes.losses[action][k]);
    }
    return total;
  };
  const double weight = sum([](double each, double) { return each; });
  if (weight == 0) return found;
  found.loss = sum([](double each, double loss) { return each * loss; }) / weight;
  found.standard_error =
      std::sqrt(sum([&](double each, double loss) { return std::pow(each * (loss - found.loss), 2); })) /
      weight;
  return found;
}

}  // namespace forkwise

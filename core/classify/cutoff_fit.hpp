// Fitting the two curves of a cut-off.
#pragma once

#include <expected>
#include "core/classify/cutoff.hpp"
#include "core/text/message.hpp"

namespace forkwise {

/// A value, and how often it occurs.
struct Reading {
  double value = 0;
  double count = 1;
};

struct FittedCutoff {
  Cutoff cutoff;
  std::array<double, 2> sizes{};  // of the classes
  bool is_swapped = false;        // whether the second of two labelled groups is the lower

  /// The chance of the wrong side, at the threshold that makes it least.
  [[nodiscard]] double error() const;
};

/// A mixture of two normal curves, by EM.
[[nodiscard]] std::expected<FittedCutoff, Message> fit_mixture(std::vector<Reading> readings);

[[nodiscard]] std::expected<FittedCutoff, Message> fit_groups(std::array<std::vector<Reading>, 2> groups);

/// For each labelled reading, from the curves that all the others give. `groups` are in the fit's order.
[[nodiscard]] Forecasts leave_one_out(const FittedCutoff& fit,
                                      const std::array<std::vector<Reading>, 2>& groups);

}  // namespace forkwise

// How many units a fitted chain expects in each state, and how sure that is.
#pragma once

#include "core/forecast/chain_fit.hpp"

namespace forkwise {

inline constexpr double interval_level = 0.95;

/// By time, and then by state.
struct Projection {
  Matrix<double> mean;
  /// The count falls between these whole numbers at `interval_level`, allowing both for chance and for what
  /// is unknown of the matrix. A move that was never seen is taken to be impossible.
  Matrix<double> low;
  Matrix<double> high;
};

/// `ahead` rises from 1. For each of those steps, `starts` has the units in question by their state now.
[[nodiscard]] Projection project(const ChainFit& fit, std::span<const Index> ahead,
                                 const Matrix<double>& starts, Progress progress = {});

}  // namespace forkwise

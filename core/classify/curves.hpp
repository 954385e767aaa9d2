// How naive Bayes describes a number: by normal curves, or by ranges that hold equally many rows.
#pragma once

#include "core/classify/tallies.hpp"

namespace forkwise {

struct EvenRanges {
  std::vector<double> cuts;
  std::vector<double> means;  // by range
};

/// There are more of them for more rows and classes. A value that fills a range by itself stands alone.
[[nodiscard]] EvenRanges even_ranges(const LevelScale& scale, LevelTallies tallies, std::size_t groups,
                                     std::size_t most_cuts);

/// Curves with one deviation for all classes or with one each, whichever Akaike's criterion prefers for
/// telling the class; or none if it prefers the ranges, whose counts and gain are given.
[[nodiscard]] std::vector<NormalCurve> better_curves(const LevelScale& scale, LevelTallies tallies,
                                                     const EvenRanges& ranges, std::span<const float> counts,
                                                     double gain);

}  // namespace forkwise

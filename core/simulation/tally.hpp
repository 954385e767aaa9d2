// All that is kept of some draws. Its size does not depend on their number.
#pragma once

#include <span>
#include <vector>

#include "core/simulation/design.hpp"
#include "core/simulation/histogram.hpp"

namespace forkwise {

class Tally {
 public:
  /// The sums that are kept for each output. Values are measured from its center.
  enum Figure : std::uint8_t {
    sum,
    squares,
    wins,
    scores,
    score_squares,
    gap_squares,
    costs,
    effects,
    figures
  };

  /// How many of a range's figures lie together, to be added in one go.
  static constexpr std::size_t at_once = 4;

  Tally(const Design& design, const Pilot& pilot);

  void pack(Packer& out) const;
  /// Adds what pack() wrote. The order of adding decides the last bits.
  void add(Unpacker& in, Utility& utility);

  /// Takes a weighted value into one of the averages, which are certainty equivalents under a utility.
  void average_in(std::size_t which, double weight, double value, Utility& utility);

  /// In each range of a variable: the count, each other output's score less the lead's, and the lead's own.
  [[nodiscard]] std::size_t row_length() const { return at_once * ((by_output.rows() + at_once) / at_once); }

  double kept = 0;
  Matrix<double> by_output;
  Matrix<double> by_range;       // by drawn variable: `at_once` figures for each range, then the next few
  Matrix<double> acceptable;     // by price and output: wins
  Matrix<double> by_component;   // its sum, and its sum over the draws from its output's cutoff up
  std::vector<double> faults;    // by check, and last for a utility that has no value
  std::vector<double> examples;  // likewise: a value that broke it, or infinity
  std::vector<double> weights;   // with all choices free, then each output, then each part
  std::vector<double> averages;
  std::vector<double> plotted;  // by draw and output: cost and effect
  std::vector<Histogram> histograms;
};

}  // namespace forkwise

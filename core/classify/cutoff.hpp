// Two normal curves on one number, and the cuts between them at which the action of least risk changes.
#pragma once

#include <array>
#include <string>
#include <vector>
#include "core/classify/stakes.hpp"

namespace forkwise {

struct Curve {
  double mean = 0;
  double deviation = 1;

  [[nodiscard]] double density(double x) const;
};

inline constexpr std::array<std::string_view, 3> channel_names{"red", "green", "blue"};

/// How well one of an image's colors tells its two parts apart.
struct ChannelFit {
  double error = 0;  // withheld if the channel is flat
  bool separates = false;
};

/// A small copy of the channel that is cut, a byte to each pixel.
struct Thumbnail {
  Index width = 0;
  std::string levels;
};

/// One action holds from here on up.
struct Zone {
  double from = 0;  // minus infinity for the first
  Index action = 0;
};

struct Cutoff {
  std::array<Curve, 2> curves;  // by class; the first has the lower mean
  bool separates = true;        // false where the values do not fall into two groups
  double low = 0;               // of the histogram
  double high = 1;
  std::vector<std::vector<double>> counts;  // one list, or one for each class if the rows were labelled
  std::vector<ChannelFit> channels;         // red, green and blue, if it is of an image
  Thumbnail thumbnail;                      // never saved

  /// The logarithm of the second density over the first. It is held level where a wider curve would win
  /// again in the other's far tail, so that it never falls and one threshold is enough.
  [[nodiscard]] double log_ratio(double x) const;

  /// From the lowest up. There is at least one.
  [[nodiscard]] std::vector<Zone> zones(const Matrix<double>& losses, std::span<const double> priors) const;

  /// The chance of each action, in a row for each class.
  [[nodiscard]] Matrix<double> outcomes(std::span<const Zone> zones, std::size_t actions) const;
};

}  // namespace forkwise

#pragma once

#include "core/math/random.hpp"
#include "core/model/ref.hpp"

namespace forkwise::network_learner {

/// A stream, read in turn.
class Dice {
 public:
  explicit Dice(Stream stream) : stream_(stream) {}

  double uniform() { return stream_.uniform(position_++); }
  Index below(std::size_t count) { return static_cast<Index>(uniform() * static_cast<double>(count)); }

  /// A place, in proportion to its weight.
  Index weighted(std::span<const double> weights) {
    double left = 0;
    for (const double weight : weights) left += weight;
    left *= uniform();
    Index place = 0;
    for (; place + 1 < weights.size() && left >= weights[place]; ++place) left -= weights[place];
    return place;
  }

 private:
  Stream stream_;
  std::uint64_t position_ = 0;
};

}  // namespace forkwise::network_learner

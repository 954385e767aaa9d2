#pragma once

#include <functional>
#include <utility>

namespace forkwise {

/// How long work says how far it is, and learns that it is no longer wanted.
class Progress {
 public:
  /// Hears a fraction from 0 to 1, and returns false to stop the work.
  using Listener = std::function<bool(double)>;

  Progress() = default;
  /// The listener must outlive it.
  explicit Progress(const Listener& listener) : listener_(&listener) {}

  /// For a stretch of the work, which again counts from 0 to 1.
  [[nodiscard]] Progress part(double from, double to) const {
    Progress stretch = *this;
    stretch.start_ += from * length_;
    stretch.length_ *= to - from;
    return stretch;
  }

  /// False if the work should stop. It may then return anything, since its result is thrown away.
  [[nodiscard]] bool reach(double fraction) const {
    return listener_ == nullptr || (*listener_)(start_ + (fraction * length_));
  }

 private:
  const Listener* listener_ = nullptr;
  double start_ = 0;
  double length_ = 1;
};

}  // namespace forkwise

// The uncertain variables drawn, and the model evaluated, a batch at a time.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "core/math/sampler.hpp"
#include "core/simulation/design.hpp"

namespace forkwise {

/// Tables take a while to build, and most outlast an edit.
class Samplers {
 public:
  [[nodiscard]] std::shared_ptr<const Sampler> of(const Distribution& distribution);
  /// Drops those that nothing uses.
  void prune() {
    std::erase_if(kept_, [](const auto& entry) { return entry.second.use_count() == 1; });
  }

 private:
  std::map<std::pair<Family, std::vector<double>>, std::shared_ptr<const Sampler>> kept_;
};

/// Draw i of a variable depends only on the seed, the variable's name and i.
class Draws {
 public:
  /// The design must outlive it.
  Draws(const Design& design, Samplers& samplers);

  /// Told of each invalid draw: the place of the check that it broke, or their count, and the value that did.
  using Fault = std::function<void(Index check, double value)>;

  /// Evaluates up to Design::lanes draws. Returns how many are valid; those are in the first lanes.
  std::size_t run(HeldRun& held, std::uint64_t first, std::size_t count, const Fault& fault);

  [[nodiscard]] const Batch& batch() const { return batch_; }
  [[nodiscard]] std::span<double> values(std::size_t drawn) { return batch_.input(sources_[drawn].slot); }
  /// Which of the Design::ranges each value is in.
  [[nodiscard]] std::span<const std::uint8_t> ranges(std::size_t drawn) const {
    return sources_[drawn].ranges;
  }
  /// As Pilot::levels.
  [[nodiscard]] std::vector<double> levels() const;

 private:
  struct Source {
    Slot slot;
    Stream stream;
    std::shared_ptr<const Sampler> sampler;
    std::vector<std::uint8_t> ranges;
    Index mixed = none;  // its row of Uncertainty::mixing
    // A Dirichlet group is drawn by breaking a stick: each member takes a share of what is left.
    Index group = none;
    std::shared_ptr<const Sampler> share;  // null for the last member
    std::vector<double> edges;             // between its ranges
  };

  void join_groups(Samplers& samplers);
  void draw(std::uint64_t first);
  void rank_mixed(const Source& source);
  void break_stick(Source& source);
  std::size_t keep_valid(std::size_t count, const std::function<bool(std::size_t)>& is_valid);

  const Design& design_;
  std::vector<Source> sources_;
  Batch batch_;
  LaneChecks checks_;
  Stream luck_;
  std::shared_ptr<const Sampler> normal_;
  std::vector<std::uint64_t> ranks_;
  Matrix<double> scores_;  // independent and normal, by correlated variable
  Matrix<double> sticks_;
};

}  // namespace forkwise

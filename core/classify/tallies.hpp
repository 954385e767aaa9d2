// Counting a node's rows by level and class, and the entropy of ways to split them.
#pragma once

#include <optional>

#include "core/classify/training.hpp"

namespace forkwise {

struct WeightedRow {
  Index row = 0;
  float weight = 1;
};

[[nodiscard]] std::vector<WeightedRow> whole_rows(LessonRows rows);

/// Rows of one level and class. `group` is the class's place among those that are present.
struct LevelTally {
  std::uint16_t level = 0;
  std::uint16_t group = 0;
  float weight = 0;
};

/// In the order of their levels, without missing values. A level and class may stand more than once.
using LevelTallies = std::span<const LevelTally>;

/// Entropies here are in nats, summed over the rows.
struct SplitWorth {
  double known = 0;  // rows
  double gain = 0;
  double spread = 0;     // the sum of x log x over the branches' rows
  std::size_t ways = 0;  // the branches that have enough rows, or the cuts that were tried
  std::size_t at = 0;    // of a cut: the first tally above it, or 0 if there is none
};

class LevelCounter {
 public:
  explicit LevelCounter(Training& training);

  /// Both spans must last until the next call.
  void take(std::span<const WeightedRow> rows, std::span<const Index> attributes);
  [[nodiscard]] const std::vector<ClassWeight>& weights() const { return weights_; }
  /// For one of those attributes, by its place among them. Good until the next call.
  [[nodiscard]] LevelTallies tallies(std::size_t place);

  /// A branch for each level. `least` is what counts as enough rows.
  [[nodiscard]] SplitWorth by_level(LevelTallies tallies, double least);
  /// The cut of least entropy that leaves `least` rows on each side.
  [[nodiscard]] SplitWorth best_cut(LevelTallies tallies, double least);
  [[nodiscard]] double cut_at(Index attribute, LevelTallies tallies, std::size_t at) const;
  /// At most `most` cuts, rising, by Fayyad and Irani's (1993) rule of minimum description length.
  [[nodiscard]] std::vector<double> discretize(Index attribute, LevelTallies tallies, std::size_t most);

 private:
  struct Mixture {
    double rows = 0;
    double classes = 0;
    double entropy = 0;
  };

  /// Whole rows are counted in whole numbers, which is several times as fast.
  template <class Count>
  [[nodiscard]] SplitWorth scan_cuts(LevelTallies tallies, double least, std::vector<Count>& sides);

  [[nodiscard]] Mixture mixture(LevelTallies tallies);
  [[nodiscard]] LevelTallies sorted_tallies(Index attribute);

  Training& training_;
  std::span<const WeightedRow> rows_;
  std::span<const Index> attributes_;
  std::vector<ClassWeight> weights_;
  std::vector<double> by_class_;  // all 0 between calls
  std::vector<std::uint16_t> groups_;
  std::vector<Index> offsets_;  // in the table, by place; `none` for an attribute that is sorted instead
  std::vector<double> table_;
  std::vector<LevelTally> tallies_;
  std::vector<LevelTally> spare_;
  bool is_whole_ = true;
  std::vector<Index> whole_sides_;
  std::vector<double> shared_sides_;
};

/// The weights of the classes among some rows.
[[nodiscard]] std::vector<ClassWeight> class_weights(const Training& training,
                                                     std::span<const WeightedRow> rows);

}  // namespace forkwise

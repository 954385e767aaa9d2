// What every learner works from: the lesson, its values as small whole numbers, and a count of the work done.
#pragma once

#include <algorithm>
#include <limits>

#include "core/classify/learn.hpp"
#include "core/classify/predictor_body.hpp"
#include "core/limits.hpp"
#include "core/math/random.hpp"

namespace forkwise {

/// Places among the lesson's rows.
using LessonRows = std::span<const Index>;

/// Counts work in units of about a nanosecond, so that a budget gives the same result on any machine.
class Meter {
 public:
  /// Starts a stretch of work that should take about `expected`. Trees stop growing at `allowed`.
  void start(Progress progress, double expected, double allowed);
  /// False once the work is no longer wanted.
  bool spend(double work);
  bool spend(std::size_t count, double each) { return spend(static_cast<double>(count) * each); }

  [[nodiscard]] bool is_stopped() const { return is_stopped_; }
  [[nodiscard]] bool is_spent() const { return is_stopped_ || total_ - start_ > allowed_; }
  [[nodiscard]] double total() const { return total_; }

 private:
  Progress progress_;
  double expected_ = 1;
  double allowed_ = std::numeric_limits<double>::infinity();
  double start_ = 0;
  double total_ = 0;
  double next_report_ = 0;
  bool is_stopped_ = false;
};

/// An attribute's levels: its labels, or its distinct numbers in order. A great many numbers are grouped.
struct LevelScale {
  struct Range {
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();
    double mean = 0;
  };

  Index levels = 0;           // which also stands for a missing value
  std::vector<Range> ranges;  // of a number

  [[nodiscard]] double cut_between(Index lower, Index upper) const;
};

/// An attribute's values, as a Case has them.
class AttributeValues {
 public:
  AttributeValues(const Lesson& lesson, Index attribute);

  [[nodiscard]] double operator[](Index row) const {
    if (numbers_ != nullptr) return numbers_[rows_[row]];
    const Index code = codes_[rows_[row]];
    return code == none ? std::numeric_limits<double>::quiet_NaN() : code;
  }

 private:
  const Index* rows_;
  const double* numbers_ = nullptr;
  const Index* codes_ = nullptr;
};

struct Training {
  explicit Training(const Lesson& given);

  const Lesson& lesson;
  std::span<const Index> classes;  // by row
  std::vector<AttributeValues> values;
  Meter meter;

  // Filled by `grade`, without a look at the classes.
  std::vector<LevelScale> scales;
  Matrix<std::uint16_t> levels;  // by row and attribute
  std::vector<double> x_log_xs;

  void grade();

  [[nodiscard]] std::size_t class_count() const { return lesson.outline.classes.size(); }
  [[nodiscard]] bool is_number(Index attribute) const {
    return lesson.outline.attributes[attribute].is_number();
  }
  void read(Index row, std::span<double> into) const {
    for (std::size_t i = 0; i < into.size(); ++i) into[i] = values[i][row];
  }
  /// Entropies are sums of these. Rounding may leave a count a little below 0.
  [[nodiscard]] double x_log_x(double x) const {
    const auto whole = static_cast<int>(x);
    if (whole == x && static_cast<std::size_t>(whole) < x_log_xs.size()) return x_log_xs[whole];
    return x > 0 ? x * std::log(x) : 0;
  }

  /// At most `most` of the rows, class after class in the classes' proportions, each in random order. Dealing
  /// them out in turn gives stratified folds.
  [[nodiscard]] std::vector<Index> stratified(LessonRows rows, std::size_t most, const Stream& stream) const;
};

/// 0, 1, 2 and so on.
[[nodiscard]] std::vector<Index> first_places(std::size_t count);

void shuffle_places(std::span<Index> places, const Stream& stream);

/// The places of the `most` greatest merits, in their own order. The first of any that tie is taken.
[[nodiscard]] std::vector<Index> best_places(std::span<const double> merits, std::size_t most);

}  // namespace forkwise

#include "core/classify/training.hpp"

#include <numeric>

namespace forkwise {
namespace {

/// The lowest number of each level, from evenly spaced rows.
std::vector<double> level_floors(const AttributeValues& values, std::size_t rows, std::size_t most) {
  const std::size_t step = 1 + (rows / (4 * most));
  std::vector<double> sorted;
  for (Index row = 0; row < rows; row += step) {
    if (!std::isnan(values[row])) sorted.push_back(values[row]);
  }
  std::ranges::sort(sorted);
  sorted.erase(std::ranges::unique(sorted).begin(), sorted.end());
  if (sorted.empty()) return {0};
  if (sorted.size() <= most) return sorted;
  std::vector<double> floors;
  for (std::uint64_t i = 0; i < most; ++i) floors.push_back(sorted[i * sorted.size() / most]);
  return floors;
}

/// Eight searches run side by side, without branches, so that none waits for memory.
void find_levels(std::span<const double> floors, const std::array<double, 8>& numbers,
                 std::array<Index, 8>& found) {
  found = {};
  for (std::size_t length = floors.size(); length > 1; length -= length / 2) {
    const auto half = static_cast<Index>(length / 2);
#pragma clang loop unroll(full)
    for (std::size_t i = 0; i < numbers.size(); ++i)
      found[i] += half & -static_cast<Index>(floors[found[i] + half] <= numbers[i]);
  }
}

LevelScale grade_numbers(Training& training, Index attribute, std::size_t most) {
  const AttributeValues values = training.values[attribute];
  const auto rows = static_cast<Index>(training.levels.rows());
  const std::vector<double> floors = level_floors(values, rows, most);
  LevelScale scale{static_cast<Index>(floors.size()), std::vector<LevelScale::Range>(floors.size())};
  std::vector<double> counts(floors.size());
  std::array<double, 8> numbers{};
  std::array<Index, 8> found{};
  for (Index first = 0; first < rows; first += numbers.size()) {
    const Index count = std::min<Index>(numbers.size(), rows - first);
    for (Index i = 0; i < count; ++i) numbers[i] = values[first + i];
    find_levels(floors, numbers, found);
    for (Index i = 0; i < count; ++i) {
      const bool is_missing = std::isnan(numbers[i]);
      training.levels[first + i][attribute] =
          static_cast<std::uint16_t>(is_missing ? scale.levels : found[i]);
      if (is_missing) continue;
      LevelScale::Range& range = scale.ranges[found[i]];
      range = {std::min(range.low, numbers[i]), std::max(range.high, numbers[i]), range.mean + numbers[i]};
      ++counts[found[i]];
    }
  }
  for (std::size_t level = 0; level < counts.size(); ++level) {
    LevelScale::Range& range = scale.ranges[level];
    if (counts[level] > 0) range.mean = std::clamp(range.mean / counts[level], range.low, range.high);
  }
  return scale;
}

}  // namespace

void Meter::start(Progress progress, double expected, double allowed) {
  progress_ = progress;
  expected_ = std::max(expected, 1.0);
  allowed_ = allowed;
  start_ = total_;
}

bool Meter::spend(double work) {
  constexpr double between_reports = 4e6;
  total_ += work;
  if (total_ >= next_report_ && !is_stopped_) {
    next_report_ = total_ + between_reports;
    // The expectation is rough, so the end is approached but never reached.
    is_stopped_ = !progress_.reach(std::tanh((total_ - start_) / expected_));
  }
  return !is_stopped_;
}

double LevelScale::cut_between(Index lower, Index upper) const {
  const double middle = std::midpoint(ranges[lower].high, ranges[upper].low);
  return middle < ranges[upper].low ? middle : ranges[lower].high;
}

AttributeValues::AttributeValues(const Lesson& lesson, Index attribute) : rows_(lesson.rows.data()) {
  const Column& column = lesson.records->columns[lesson.columns[attribute]];
  if (column.is_number()) {
    numbers_ = column.numbers.data();
  } else {
    codes_ = column.codes.data();
  }
}

Training::Training(const Lesson& given) : lesson(given), classes(given.classes) {
  for (Index attribute = 0; attribute < lesson.columns.size(); ++attribute)
    values.emplace_back(lesson, attribute);
}

void Training::grade() {
  const std::size_t rows = lesson.rows.size();
  const std::size_t most = std::clamp<std::size_t>(2'000'000 / values.size(), 64, 16'384);
  levels = Matrix<std::uint16_t>(rows, values.size());
  for (Index attribute = 0; attribute < values.size() && meter.spend(rows, 20); ++attribute) {
    if (is_number(attribute)) {
      scales.push_back(grade_numbers(*this, attribute, most));
      continue;
    }
    const Column& column = lesson.records->columns[lesson.columns[attribute]];
    const Index missing = scales.emplace_back(static_cast<Index>(column.labels.size())).levels;
    for (std::size_t row = 0; row < rows; ++row)
      levels[row][attribute] = static_cast<std::uint16_t>(std::min(column.codes[lesson.rows[row]], missing));
  }
  x_log_xs.resize(std::min<std::size_t>(rows, 1U << 17U) + 1);
  for (Index x = 1; x < x_log_xs.size(); ++x) x_log_xs[x] = x * std::log(static_cast<double>(x));
}

std::vector<Index> Training::stratified(LessonRows rows, std::size_t most, const Stream& stream) const {
  std::vector<Index> ends(class_count());
  for (const Index row : rows) ++ends[classes[row]];
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), Index{0});
  std::vector<Index> order(rows.size());
  for (const Index row : rows) order[ends[classes[row]]++] = row;
  for (Index k = 0, start = 0; k < ends.size(); start = ends[k++]) {
    if (ends[k] > start) shuffle_places(std::span(order).subspan(start, ends[k] - start), stream.branch(k));
  }
  if (order.size() <= most) return order;
  for (std::uint64_t i = 0; i < most; ++i) order[i] = order[((2 * i) + 1) * rows.size() / (2 * most)];
  return {order.begin(), order.begin() + static_cast<std::ptrdiff_t>(most)};
}

std::vector<Index> first_places(std::size_t count) {
  std::vector<Index> places(count);
  for (Index i = 0; i < count; ++i) places[i] = i;
  return places;
}

void shuffle_places(std::span<Index> places, const Stream& stream) {
  for (std::size_t left = places.size(); left > 1; --left)
    std::swap(places[left - 1], places[((stream.rank(left) >> 32U) * left) >> 32U]);
}

std::vector<Index> best_places(std::span<const double> merits, std::size_t most) {
  std::vector<Index> places = first_places(merits.size());
  if (places.size() <= most) return places;
  std::ranges::sort(places, {}, [&](Index place) { return std::pair(-merits[place], place); });
  places.resize(most);
  std::ranges::sort(places);
  return places;
}

}  // namespace forkwise

// From records to what a classifier learns from, and from records to its answers.
#include <algorithm>
#include <unordered_map>

#include "core/classify/learn.hpp"
#include "core/classify/predictor_body.hpp"
#include "core/limits.hpp"
#include "core/math/compare.hpp"
#include "core/text/numbers.hpp"
#include "core/text/unicode.hpp"

namespace forkwise {
namespace {

/// Keeps the rows that have a class, and the classes that have a row.
void take_classes(Lesson& lesson, const Column& target) {
  std::vector<Index> places(target.labels.size());
  for (const Index code : target.codes) {
    if (code != none) ++places[code];
  }
  for (std::size_t code = 0; code < places.size(); ++code) {
    if (places[code] == 0) continue;
    lesson.outline.class_counts.push_back(places[code]);
    places[code] = static_cast<Index>(lesson.outline.classes.size());
    lesson.outline.classes.push_back(target.labels[code]);
  }
  lesson.rows.reserve(target.codes.size());
  lesson.classes.reserve(target.codes.size());
  for (Index row = 0; row < target.codes.size(); ++row) {
    if (target.codes[row] == none) continue;
    lesson.rows.push_back(row);
    lesson.classes.push_back(places[target.codes[row]]);
  }
}

/// Returns how many values are known. The median of very many is that of evenly spaced rows.
std::size_t describe_numbers(const Column& column, std::span<const Index> rows, Attribute& attribute) {
  std::size_t known = 0;
  double low = std::numeric_limits<double>::infinity();
  double high = -low;
  for (const Index row : rows) {
    const double value = column.numbers[row];
    known += std::isnan(value) ? 0 : 1;
    if (value < low) [[unlikely]]
      low = value;
    if (value > high) [[unlikely]]
      high = value;
  }
  std::vector<double> sample;
  for (std::size_t i = 0; i < rows.size(); i += 1 + (known / 5000)) {
    if (!column.is_missing(rows[i])) sample.push_back(column.numbers[rows[i]]);
  }
  if (sample.empty()) sample.push_back(low);
  const auto middle = sample.begin() + static_cast<std::ptrdiff_t>((sample.size() - 1) / 2);
  std::ranges::nth_element(sample, middle);
  attribute.low = low;
  attribute.high = high;
  attribute.typical = *middle;
  return known;
}

std::size_t describe_labels(const Column& column, std::span<const Index> rows, Attribute& attribute) {
  const auto missing = static_cast<Index>(column.labels.size());
  std::vector<Index> counts(missing + 1);
  for (const Index row : rows) ++counts[std::min(column.codes[row], missing)];
  attribute.labels = column.labels;
  attribute.typical =
      static_cast<double>(std::max_element(counts.begin(), counts.end() - 1) - counts.begin());
  return rows.size() - counts.back();
}

std::unexpected<Message> unlearnable(Msg cause, const Column& column, std::size_t count = 0,
                                     std::size_t limit = 0) {
  return std::unexpected(Message{
      cause, {{"column", column.name}, {"count", format_count(count)}, {"limit", format_count(limit)}}});
}

}  // namespace

std::expected<Lesson, Message> Lesson::of(const Records& records, Index target) {
  constexpr std::size_t fewest_rows = 3;
  const Column& goal = records.columns[target];
  if (goal.is_number()) return unlearnable(Msg::lesson_target_is_number, goal);
  Lesson lesson{.records = &records, .outline = {.target = goal.name}};
  take_classes(lesson, goal);
  const std::size_t classes = lesson.outline.classes.size();
  if (classes < 2) return unlearnable(Msg::lesson_one_class, goal);
  if (classes > limits::classes) return unlearnable(Msg::lesson_many_classes, goal, classes, limits::classes);
  if (lesson.rows.size() < fewest_rows)
    return unlearnable(Msg::lesson_few_rows, goal, lesson.rows.size(), fewest_rows);

  std::uint64_t slots = 0;
  for (Index place = 0; place < records.columns.size(); ++place) {
    const Column& column = records.columns[place];
    if (place == target || column.type == ColumnType::left_out) continue;
    if (column.labels.size() > limits::attribute_labels)
      return unlearnable(Msg::lesson_many_labels, column, column.labels.size(), limits::attribute_labels);
    Attribute attribute{column.name};
    const std::size_t known =
        (column.is_number() ? describe_numbers : describe_labels)(column, lesson.rows, attribute);
    if (known == 0) continue;
    if (std::max(-attribute.low, attribute.high) > limits::amount)
      return unlearnable(Msg::lesson_huge_number, column);
    slots += std::max<std::size_t>(attribute.labels.size(), 2) + 1;
    lesson.outline.attributes.push_back(std::move(attribute));
    lesson.columns.push_back(place);
    lesson.has_gaps.push_back(known < lesson.rows.size());
  }
  if (lesson.columns.empty()) return unlearnable(Msg::lesson_no_attributes, goal);
  if (slots * classes > limits::lesson_entries)
    return unlearnable(Msg::lesson_too_large, goal, classes, limits::lesson_entries);
  return lesson;
}

std::vector<double> matched_labels(const Attribute& attribute, const Column& column) {
  std::unordered_map<std::string, Index> exact;
  std::unordered_map<std::string, Index> loose;
  for (Index place = 0; place < attribute.labels.size(); ++place) {
    exact.emplace(attribute.labels[place], place);
    loose.emplace(folded(attribute.labels[place]), place);
  }
  std::vector<double> places;
  for (const std::string& label : column.labels) {
    const auto found = loose.find(folded(label));
    places.push_back(found == loose.end() ? withheld : found->second);
    if (exact.contains(label)) places.back() = exact.at(label);
  }
  return places;
}

Matrix<float> predict(const Predictor& predictor, const Records& records, std::span<const Index> columns,
                      Progress progress) {
  constexpr double unknown = std::numeric_limits<double>::quiet_NaN();
  constexpr std::size_t block_rows = 64;
  std::vector<std::vector<double>> labels(columns.size());
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (columns[i] != none) labels[i] = matched_labels(predictor.attributes[i], records.columns[columns[i]]);
  }
  Matrix<float> found(records.rows, predictor.classes.size());
  Matrix<double> cases(block_rows, columns.size());
  std::ranges::fill(cases.all(), unknown);
  std::vector<double> shares(found.columns());
  PosteriorRoom room;
  const std::size_t between_reports = 1 + (20'000 / (columns.size() * shares.size() + 50));
  for (std::size_t first = 0; first < records.rows; first += block_rows) {
    if (first / block_rows % between_reports == 0 &&
        !progress.reach(static_cast<double>(first) / static_cast<double>(records.rows)))
      break;
    const std::size_t length = std::min(block_rows, records.rows - first);
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (columns[i] == none) continue;
      const Column& column = records.columns[columns[i]];
      if (column.is_number()) {
        for (std::size_t row = 0; row < length; ++row) cases[row][i] = column.numbers[first + row];
        continue;
      }
      for (std::size_t row = 0; row < length; ++row)
        cases[row][i] = column.codes[first + row] == none ? unknown : labels[i][column.codes[first + row]];
    }
    for (std::size_t row = 0; row < length; ++row) {
      predictor.body->posterior(cases[row], shares, room);
      std::ranges::transform(shares, found[first + row].begin(),
                             [](double share) { return static_cast<float>(share); });
    }
  }
  return found;
}

}  // namespace forkwise

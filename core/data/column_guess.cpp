#include "core/data/column_guess.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "core/data/column_reader.hpp"
#include "core/data/dates.hpp"
#include "core/limits.hpp"
#include "core/text/unicode.hpp"
#include "core/text/words.hpp"

namespace forkwise {
namespace {

/// Up to this many values, if they repeat, make a category whatever they look like.
constexpr std::size_t few_labels = 20;

enum class IdName : std::uint8_t { no, perhaps, yes };

IdName id_likeness(std::string_view name) {
  static constexpr std::array<std::string_view, 7> whole{"#",     "index",    "idx",       "row",
                                                         "rowid", "rownames", "unnamed: 0"};
  static constexpr std::array<std::string_view, 4> sure{"id", "uuid", "guid", "identifier"};
  static constexpr std::array<std::string_view, 5> unsure{"no", "nr", "number", "key", "code"};
  const std::string words = words_of_name(name);
  const std::string last = words.substr(words.rfind(' ') + 1);
  if (std::ranges::contains(whole, folded(name)) || std::ranges::contains(sure, last) ||
      words.starts_with("id "))
    return IdName::yes;
  return std::ranges::contains(unsure, last) ? IdName::perhaps : IdName::no;
}

bool is_whole_or_missing(double value) { return std::isnan(value) || value == std::floor(value); }

/// A short run of whole numbers may well be a measurement, such as a year or a dose.
bool counts_rows(std::span<const double> numbers) {
  const bool is_long =
      !numbers.empty() && numbers.size() >= (numbers[0] == 0 || numbers[0] == 1 ? 10U : 200U);
  return is_long &&
         std::ranges::adjacent_find(numbers, [](double a, double b) { return b != a + 1; }) == numbers.end();
}

std::vector<double> distinct_numbers(const Column& column) {
  std::vector<double> values = column.numbers;
  std::erase_if(values, [](double value) { return std::isnan(value); });
  std::ranges::sort(values);
  values.erase(std::ranges::unique(values).begin(), values.end());
  return values;
}

void recode(Column& column, std::span<const Index> places) {
  for (Index& code : column.codes) code = code == none ? none : places[code];
}

/// Among numbers, NA is a missing value even where the numbers are taken as labels.
void drop_missing_words(Column& column) {
  const auto is_numeric = [](const std::string& label) { return is_no_number(label) || number_in(label); };
  const auto words = static_cast<std::size_t>(std::ranges::count_if(column.labels, is_no_number));
  if (words == 0 || words == column.labels.size() || !std::ranges::all_of(column.labels, is_numeric)) return;
  std::vector<Index> places;
  Index kept = 0;
  for (const std::string& label : column.labels) places.push_back(is_no_number(label) ? none : kept++);
  std::erase_if(column.labels, is_no_number);
  recode(column, places);
}

/// Sorts the labels, and makes one of those that differ only in letter case.
void sort_labels(Column& column, std::vector<Message>& notes) {
  const std::vector<std::size_t> counts = label_counts(column);
  std::vector<std::string>& labels = column.labels;
  std::vector<double> values(labels.size());
  std::vector<std::string> lower(column.is_identifier ? 0 : labels.size());
  for (Index label = 0; label < labels.size(); ++label) {
    labels[label] = on_one_line(labels[label]);
    values[label] = number_in(labels[label]).value_or(INFINITY);
    if (!lower.empty()) lower[label] = folded(labels[label]);
  }
  // AA, Aa and aa are genotypes. Merged, such a column would say nothing.
  const bool case_is_all =
      !lower.empty() && lower[0].size() <= 2 && std::ranges::count(lower, lower[0]) == std::ssize(lower);
  const std::vector<std::string>& keys = lower.empty() || case_is_all ? labels : lower;
  std::vector<Index> order(labels.size());
  std::ranges::generate(order, [next = Index{0}]() mutable { return next++; });
  const auto precedes = [&](Index a, Index b) {
    if (values[a] != values[b]) return values[a] < values[b];
    if (const int sign = keys[a].compare(keys[b]); sign != 0) return sign < 0;
    return std::tie(counts[b], labels[a]) < std::tie(counts[a], labels[b]);
  };
  // Millions of identifiers often come in order.
  if (!std::ranges::is_sorted(order, precedes)) std::ranges::sort(order, precedes);

  std::vector<Index> places(labels.size());
  std::vector<Index> kept;
  bool has_merged = false;
  for (const Index label : order) {
    if (kept.empty() || keys[kept.back()] != keys[label]) {
      kept.push_back(label);
    } else if (!std::exchange(has_merged, true) && column.type == ColumnType::category) {
      notes.push_back({Msg::records_case_merged,
                       {{"name", column.name}, {"text", labels[label]}, {"label", labels[kept.back()]}}});
    }
    places[label] = static_cast<Index>(kept.size() - 1);
  }
  if (!has_merged && std::ranges::is_sorted(kept)) return;
  std::vector<std::string> sorted;
  sorted.reserve(kept.size());
  for (const Index label : kept) sorted.push_back(std::move(labels[label]));
  labels = std::move(sorted);
  recode(column, places);
}

/// Marks an identifier, and gives any other reason to leave a column of labels out.
std::optional<Message> judge_labels(Column& column) {
  const std::size_t values = column.codes.size() - std::ranges::count(column.codes, none);
  const std::size_t distinct = column.labels.size();
  const auto because = [&](Msg id, std::string_view key = "text", std::string value = {}) {
    return Message{id, {{"name", column.name}, {key, std::move(value)}}};
  };
  if (values == 0) return because(Msg::records_no_values);
  const bool repeats = 2 * distinct <= values;
  if (repeats && distinct <= few_labels) return std::nullopt;
  const IdName name = id_likeness(column.name);
  if (name == IdName::yes && !repeats) {
    column.is_identifier = true;
    return std::nullopt;
  }
  if (holds_dates(column.labels)) return because(Msg::records_dates);

  std::size_t numbers = 0;
  bool are_whole = true;
  const std::string* word = nullptr;
  for (const std::string& label : column.labels) {
    if (const auto number = number_in(label)) {
      ++numbers;
      are_whole = are_whole && is_whole_or_missing(*number);
    } else if (word == nullptr && !is_no_number(label)) {
      word = &label;
    }
  }
  const bool is_numeric = 2 * numbers >= distinct;
  if (is_numeric && word != nullptr && distinct > few_labels)
    return because(Msg::records_mixed, "text", on_one_line(*word));
  const bool is_unique = distinct == values ? values >= (name == IdName::no ? 10U : 3U)
                                            : values >= 50 && 20 * (values - distinct) <= values;
  column.is_identifier = is_unique && (!is_numeric || (are_whole && word == nullptr));
  if (!column.is_identifier && ((!repeats && distinct > few_labels) || distinct > limits::node_states))
    return because(Msg::records_many_labels, "count", format_count(distinct));
  return std::nullopt;
}

std::expected<void, Message> turn_into_numbers(Column& column) {
  std::vector<double> values;
  if (holds_dates(column.labels)) {
    values = days_of(column.labels, true);
    const std::vector<double> month_first = days_of(column.labels, false);
    for (std::size_t label = 0; label < values.size(); ++label) {
      if (std::abs(values[label] - month_first[label]) > 0)
        return std::unexpected(Message{Msg::records_dates_unclear,
                                       {{"name", column.name}, {"text", on_one_line(column.labels[label])}}});
    }
  } else {
    for (const std::string& label : column.labels) values.push_back(number_in(label).value_or(NAN));
  }
  column.numbers.reserve(column.codes.size());
  for (const Index code : column.codes) {
    column.numbers.push_back(code == none ? NAN : values[code]);
    if (code == none || !std::isnan(values[code]) || is_no_number(column.labels[code])) continue;
    if (column.unread++ == 0) column.first_unread = on_one_line(column.labels[code]);
  }
  column.type = ColumnType::number;
  column.codes = std::vector<Index>();
  column.labels = std::vector<std::string>();
  return {};
}

}  // namespace

std::string words_of_name(std::string_view name) {
  std::string spaced;
  for (const char c : name) {
    if (c >= 'A' && c <= 'Z' && !spaced.empty() && spaced.back() >= 'a' && spaced.back() <= 'z')
      spaced += ' ';
    spaced += c;
  }
  return slug(folded(spaced), ' ', spaced.size());
}

void name_apart(std::span<Column> columns) {
  const Words words;
  std::unordered_map<std::string, std::size_t> uses;
  for (const Column& column : columns) uses.try_emplace(column.name, 0);
  for (std::size_t place = 0; place < columns.size(); ++place) {
    std::string& name = columns[place].name;
    if (name.empty()) name = words(Msg::records_column, {{"number", std::to_string(place + 1)}});
    std::size_t& count = uses[name];
    if (++count == 1) continue;
    const auto numbered = [&] {
      return words(Msg::records_name_again, {{"name", name}, {"number", std::to_string(count)}});
    };
    while (uses.contains(numbered())) ++count;
    name = numbered();
    uses[name] = 1;
  }
}

bool is_better_as_labels(const Column& column, bool stands_alone) {
  const auto present = [&] {
    return static_cast<std::size_t>(
        std::ranges::count_if(column.numbers, [](double value) { return !std::isnan(value); }));
  };
  if (std::ranges::all_of(column.numbers, [](double value) { return std::isnan(value); })) return true;
  if (column.unread > 0) {
    const std::size_t distinct = distinct_numbers(column).size();
    const bool are_strays = column.unread == 1 ? present() >= 3 : 20 * column.unread <= present();
    if (!are_strays || (distinct < few_labels && 2 * distinct <= present())) return true;
  }
  const IdName name = id_likeness(column.name);
  if (stands_alone || (name == IdName::no && !counts_rows(column.numbers))) return false;
  if (!std::ranges::all_of(column.numbers, is_whole_or_missing)) return false;
  if (name == IdName::perhaps && present() >= 10 && distinct_numbers(column).size() == present()) return true;
  return name == IdName::yes || counts_rows(column.numbers);
}

void relabel(Column& column) {
  LabelSet labels;
  column.codes.reserve(column.numbers.size());
  for (const double value : column.numbers)
    column.codes.push_back(std::isnan(value) ? none : labels.add(format_exact(value)));
  column.labels = std::move(labels).labels();
  column.numbers = std::vector<double>();
  column.type = ColumnType::category;
}

std::vector<std::size_t> label_counts(const Column& column) {
  std::vector<std::size_t> counts(column.labels.size());
  for (const Index code : column.codes) {
    if (code != none) ++counts[code];
  }
  return counts;
}

bool holds_dates(std::span<const std::string> labels) {
  constexpr std::size_t sample = 100;
  labels = labels.first(std::min(labels.size(), sample));
  return 2 * std::ranges::count_if(labels, is_date) > std::ssize(labels);
}

std::expected<void, Message> settle(Column& column, std::optional<ColumnType> wanted, bool is_declared,
                                    std::vector<Message>& notes) {
  if (wanted == ColumnType::number && !column.is_number()) {
    if (auto turned = turn_into_numbers(column); !turned) return turned;
  }
  if (column.is_number()) {
    if (column.unread > 0)
      notes.push_back(
          {Msg::records_unread,
           {{"name", column.name}, {"text", column.first_unread}, {"count", format_count(column.unread)}}});
    return {};
  }
  if (!is_declared) drop_missing_words(column);
  std::optional<Message> reason = judge_labels(column);
  // A file that declares a column's values means it as a category.
  if (is_declared) reason.reset();
  column.type = wanted.value_or(reason || column.is_identifier ? ColumnType::left_out : ColumnType::category);
  if (reason && !wanted) notes.push_back(std::move(*reason));
  if (!is_declared) sort_labels(column, notes);
  return {};
}

}  // namespace forkwise

#include "core/forecast/panel_columns.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "core/data/column_guess.hpp"
#include "core/data/column_reader.hpp"
#include "core/data/times.hpp"
#include "core/limits.hpp"
#include "core/text/unicode.hpp"

namespace forkwise {
namespace {

constexpr std::size_t sampled_rows = 4'000;
constexpr std::size_t judged_columns = 100;

constexpr std::string_view unit_words =
    " unit id customer client patient subject user account person member firm company issuer loan sequence "
    "seq "
    "name machine device employee student household site store individual respondent participant ";
constexpr std::string_view time_words =
    " time t date day week month quarter year period wave step cycle round visit timestamp datetime hour "
    "minute "
    "when zeit datum jahr monat fecha mes mois temps ";
constexpr std::string_view state_words =
    " state states status stage grade rating class category segment condition level tier phase zustand "
    "estado etat "
    "état ";
constexpr std::string_view symbol_words =
    " symbol symbols observation observations observed obs seen signal emission output ";

bool is_named_like(std::string_view name, std::string_view known) {
  const std::string words = words_of_name(name);
  return std::ranges::any_of(std::views::split(words, ' '), [&](const auto& word) {
    return known.contains(' ' + std::string(std::string_view(word)) + ' ');
  });
}

double key_at(const Column& column, std::size_t row) {
  if (column.is_missing(row)) return INFINITY;
  return column.is_number() ? column.numbers[row] : column.codes[row];
}

/// Its different values in the first rows, in lower case, up to one more than there can be states.
std::set<std::string> sampled_values(const Column& column, std::size_t rows) {
  std::set<double> keys;
  std::set<std::string> values;
  for (std::size_t row = 0; row < std::min(rows, sampled_rows) && values.size() <= limits::panel_states;
       ++row) {
    if (!column.is_missing(row) && keys.insert(key_at(column, row)).second)
      values.insert(folded(column.text_at(row)));
  }
  return values;
}

/// Whether next to none of the first rows have both values in common with another.
bool tell_rows_apart(const Records& records, Index unit, Index time) {
  std::vector<std::pair<double, double>> keys;
  for (std::size_t row = 0; row < std::min(records.rows, sampled_rows); ++row)
    keys.emplace_back(unit == none ? 0 : key_at(records.columns[unit], row),
                      key_at(records.columns[time], row));
  std::ranges::sort(keys);
  return 20 * std::ranges::unique(keys).size() <= keys.size();
}

bool has_repeats(const Column& column, std::size_t rows) {
  if (!column.is_number()) return column.labels.size() < rows;
  std::vector<double> values;
  for (std::size_t row = 0; row < std::min(rows, 10 * sampled_rows); ++row)
    values.push_back(key_at(column, row));
  std::ranges::sort(values);
  return std::ranges::adjacent_find(values) != values.end();
}

/// How well a column would play a part. A name outweighs contents, so that faults in the columns that were
/// meant are reported, and not avoided.
struct Casting {
  static constexpr double by_symbols = 50;
  static constexpr double by_name = 20;
  static constexpr double by_dates = 12;
  static constexpr double by_key = 10;
  static constexpr double by_order = 5;

  Index column = none;
  double score = 0;
};

std::optional<double> score_as_unit(const Column& column, std::size_t rows) {
  if (!has_repeats(column, rows)) return std::nullopt;
  if (is_named_like(column.name, unit_words)) return Casting::by_name;
  return column.is_number() ? -1 : -0.5;
}

std::optional<double> score_as_time(const Column& column, std::size_t rows) {
  const double named = is_named_like(column.name, time_words) ? Casting::by_name : 0;
  if (column.is_number()) {
    const auto is_fraction = [](double value) { return std::abs(value - std::round(value)) > 0; };
    if (named == 0 &&
        std::ranges::any_of(std::span(column.numbers).first(std::min(rows, sampled_rows)), is_fraction))
      return std::nullopt;
    return named + 1;
  }
  const std::string form = column.labels.empty() ? "" : time_form(column.labels[column.labels.size() / 2]);
  if (form == date_form) return named + Casting::by_dates;
  if (form == "#" || is_named_like(form, time_words)) return named + (form == "#" ? 1 : 2);
  return named > 0 ? std::optional(named - 2) : std::nullopt;
}

std::optional<double> score_as_state(const Column& column, std::size_t rows, const PanelHints& hints) {
  const std::set<std::string> values = sampled_values(column, rows);
  double score = is_named_like(column.name, state_words) ? Casting::by_name : 0;
  if (is_named_like(column.name, symbol_words)) score = Casting::by_name + (hints.wants_symbols ? 3 : -3);
  if (score == 0 && (values.empty() || values.size() > limits::panel_states)) return std::nullopt;
  const auto known = std::ranges::count_if(
      hints.symbols, [&](const std::string& symbol) { return values.contains(folded(symbol)); });
  if (2 * known > std::ssize(values)) score += Casting::by_symbols;
  return score + (column.is_number() ? 0 : 1) - (values.size() < 2 ? 3 : 0);
}

/// The best few, after the choice of none if that has a score.
template <class Score>
std::vector<Casting> short_list(const Records& records, std::optional<Index> given, const Score& score_of,
                                std::optional<double> without) {
  constexpr std::size_t kept = 4;
  if (given) return {{*given, Casting::by_name}};
  std::vector<Casting> best;
  for (Index column = 0; column < std::min(records.columns.size(), judged_columns); ++column) {
    if (const auto score = score_of(records.columns[column], column)) best.push_back({column, *score});
  }
  std::ranges::stable_sort(best, std::greater(), &Casting::score);
  best.resize(std::min(best.size(), kept));
  if (without) best.insert(best.begin(), {none, *without});
  return best;
}

PanelColumns guess_long(const Records& records, const PanelHints& hints) {
  // Other things being equal, the unit comes first and the state last.
  const auto leaning = [](std::optional<double> score, double lean) {
    return score.transform([&](double value) { return value + lean; });
  };
  const std::size_t rows = records.rows;
  const auto units = short_list(
      records, hints.unit,
      [&](const Column& column, Index place) { return leaning(score_as_unit(column, rows), -1e-3 * place); },
      0);
  const auto times = short_list(
      records, hints.time, [&](const Column& column, Index) { return score_as_time(column, rows); },
      Casting::by_order);
  const auto states = short_list(records, hints.state,
                                 [&](const Column& column, Index place) {
                                   return leaning(score_as_state(column, rows, hints), 1e-3 * place);
                                 },
                                 {});
  PanelColumns best;
  double most = -INFINITY;
  for (const Casting& unit : units) {
    for (const Casting& time : times) {
      if (unit.column == time.column && unit.column != none) continue;
      const bool is_key = time.column != none && tell_rows_apart(records, unit.column, time.column);
      // Of two columns, the one that is not the state has some part to play.
      const bool is_needed = records.columns.size() == 2 && unit.column != none;
      for (const Casting& state : states) {
        const double score =
            unit.score + time.score + state.score + (is_key ? Casting::by_key : 0) + (is_needed ? 2 : 0);
        if (state.column == none || state.column == unit.column || state.column == time.column ||
            score <= most)
          continue;
        most = score;
        const std::size_t parts = unit.column == none ? 2 : 3;
        const bool is_all = records.columns.size() == parts && !records.columns[state.column].is_number();
        const bool is_named = state.score > Casting::by_dates &&
                              (unit.score > Casting::by_dates || records.columns.size() == parts);
        best = {unit.column,
                time.column,
                state.column,
                {},
                is_key && time.score >= Casting::by_dates && (is_all || is_named)};
      }
    }
  }
  return best;
}

/// Whether it holds months, quarters or weeks without their years.
bool is_part_of_year(const Column& column, std::size_t rows) {
  const std::string name = words_of_name(column.name);
  const double most = name == "month" ? 12 : name == "quarter" ? 4 : name == "week" ? 53 : 0;
  if (most == 0) return false;
  if (column.is_number())
    return std::ranges::none_of(column.numbers, [&](double part) { return part < 1 || part > most; });
  return std::ranges::all_of(sampled_values(column, rows), [](const std::string& part) {
    return std::ranges::count_if(part, is_digit) <= 2;
  });
}

/// Where the time is a column of years or of their parts, and the other is there too, it is both.
void add_year(PanelColumns& columns, const Records& records, const PanelHints& hints) {
  const Index year = records.find("year");
  if (year == none || year == columns.unit || year == columns.state || hints.time == year) return;
  for (const std::string_view name : {"month", "quarter", "week"}) {
    const Index part = records.find(name);
    const bool is_free = part == columns.time || (year == columns.time && !columns.uses(part));
    if (part == none || !is_free || !is_part_of_year(records.columns[part], records.rows)) continue;
    columns.time = part;
    columns.year = year;
    columns.is_evident = columns.is_evident || (records.columns.size() == 4 && columns.unit != none);
    return;
  }
}

/// Whether most of a column's values are among these.
bool shares_values(const std::set<std::string>& own, const std::set<std::string>& others) {
  return 2 * std::ranges::count_if(own, [&](const std::string& value) { return others.contains(value); }) >=
         std::ssize(own);
}

PanelColumns guess_wide(const Records& records, const PanelHints& hints) {
  std::map<std::string, std::vector<Index>> by_form;
  for (Index column = 0; column < records.columns.size(); ++column) {
    if (column != hints.unit) by_form[time_form(records.columns[column].name)].push_back(column);
  }
  by_form.erase("");
  const auto largest =
      std::ranges::max_element(by_form, {}, [](const auto& each) { return each.second.size(); });
  const bool are_named = largest != by_form.end() && largest->second.size() > 1;
  PanelColumns wide{.unit = hints.unit.value_or(none)};
  if (are_named) wide.times = largest->second;
  for (Index column = 0; !are_named && hints.is_wide && column < records.columns.size(); ++column) {
    if (column != hints.unit) wide.times.push_back(column);
  }
  if (wide.times.size() < 2) return {};
  std::set<std::string> states;
  std::size_t alike = 0;
  for (const Index column : wide.times | std::views::drop(1) | std::views::take(judged_columns)) {
    std::set<std::string> values = sampled_values(records.columns[column], records.rows);
    if (states.empty() || shares_values(values, states)) ++alike;
    states.merge(values);
  }
  // In a file without names, the units' column is numbered like the others.
  const Column& first = records.columns[wide.times.front()];
  if (wide.times.size() > 2 && wide.times.front() == 0 && !has_repeats(first, records.rows) &&
      !shares_values(sampled_values(first, records.rows), states))
    wide.times.erase(wide.times.begin());
  if (!hints.is_wide &&
      (states.size() > limits::panel_states || 2 * alike < std::min(wide.times.size() - 1, judged_columns)))
    return {};
  for (Index column = 0; !hints.unit && wide.unit == none && column < records.columns.size(); ++column) {
    const Column& each = records.columns[column];
    const bool is_mostly_unique = !each.is_number() && 10 * each.labels.size() > 9 * records.rows;
    if (!wide.uses(column) && (is_mostly_unique || !has_repeats(each, records.rows))) wide.unit = column;
  }
  wide.is_evident = are_named && wide.times.size() > 2 &&
                    (largest->first == "#" || largest->first.ends_with(date_form) ||
                     is_named_like(largest->first, time_words));
  return wide;
}

}  // namespace

bool PanelColumns::uses(Index column) const {
  return column == unit || column == time || column == year || column == state ||
         std::ranges::binary_search(times, column);
}

PanelColumns guess_panel_columns(const Records& records, const PanelHints& hints) {
  if (hints.is_wide.value_or(false)) return guess_wide(records, hints);
  PanelColumns tall = guess_long(records, hints);
  add_year(tall, records, hints);
  // Nothing else can be learned from one column of labels.
  tall.is_evident =
      tall.is_evident || (records.columns.size() == 1 && records.columns[0].type == ColumnType::category);
  if (hints.is_wide || hints.time || hints.state) return tall;
  if (tall.is_evident && tall.unit != none && (records.columns.size() <= 3 || tall.year != none)) return tall;
  PanelColumns wide = guess_wide(records, hints);
  if (!wide.is_wide()) return tall;
  // Without names, three columns are more often a unit, a time and a state.
  const bool is_keyed =
      tall.unit != none && tall.time != none && tell_rows_apart(records, tall.unit, tall.time);
  if (is_keyed && (records.columns.size() == 3 || (tall.is_evident && !wide.uses(tall.state)))) return tall;
  return wide.is_evident || 2 * wide.times.size() > records.columns.size() ? wide : tall;
}

}  // namespace forkwise

#include "core/forecast/panel.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "core/data/column_guess.hpp"
#include "core/data/column_reader.hpp"
#include "core/data/order.hpp"
#include "core/limits.hpp"
#include "core/text/unicode.hpp"
#include "core/text/words.hpp"

namespace forkwise {
namespace {

constexpr std::size_t rows_between_reports = std::size_t{1} << 18U;

/// A column's values as small whole numbers, whatever its type.
class ValueCodes {
 public:
  explicit ValueCodes(const Column& column) : column_(column), size_(column.labels.size()) {
    if (!column.is_number()) return;
    double high = -INFINITY;
    bool are_whole = true;
    for (const double value : column.numbers) {
      if (std::isnan(value)) continue;
      low_ = std::min(low_, value);
      high = std::max(high, value);
      are_whole = are_whole && value == std::floor(value);
    }
    if (high < low_) return;
    if (are_whole && high - low_ < static_cast<double>(column.numbers.size())) {
      size_ = static_cast<std::size_t>(high - low_) + 1;
      return;
    }
    codes_.reserve(column.numbers.size());
    LabelSet seen;
    for (const double& value : column.numbers)
      codes_.push_back(std::isnan(value) ? none
                                         : seen.add({reinterpret_cast<const char*>(&value), sizeof value}));
    size_ = seen.size();
  }

  /// Some codes below it may never occur.
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Index operator[](std::size_t row) const {
    if (!column_.is_number()) return column_.codes[row];
    if (!codes_.empty()) return codes_[row];
    return std::isnan(column_.numbers[row]) ? none : static_cast<Index>(column_.numbers[row] - low_);
  }

 private:
  const Column& column_;
  std::size_t size_;
  double low_ = INFINITY;
  std::vector<Index> codes_;
};

/// One column of times, such as “month 12 2030” or “Dec 2030”.
Column with_years(const Column& parts, const Column& years, std::size_t rows) {
  const ValueCodes part_codes(parts);
  const ValueCodes year_codes(years);
  std::map<std::pair<Index, Index>, Index> known;
  Column joined{.codes = std::vector(rows, none)};
  for (std::size_t row = 0; row < rows; ++row) {
    if (parts.is_missing(row) || years.is_missing(row)) continue;
    const auto [found, is_new] =
        known.try_emplace({part_codes[row], year_codes[row]}, static_cast<Index>(known.size()));
    joined.codes[row] = found->second;
    if (!is_new) continue;
    const std::string part = parts.text_at(row);
    joined.labels.push_back((number_in(part) ? parts.name + ' ' : "") + part + ' ' + years.text_at(row));
  }
  return joined;
}

class PanelReader {
 public:
  PanelReader(const Records& records, const PanelReading& reading)
      : records_(records), reading_(reading), columns_(reading.columns), panel_{.columns = reading.columns} {
    if (columns_.unit != none) units_.emplace(records.columns[columns_.unit]);
  }

  std::expected<Panel, Message> read(Progress progress) && {
    return name_states()
        .and_then([&] { return columns_.is_wide() ? time_columns() : time_rows(); })
        .and_then([&] { return gather(progress.part(0.1, 0.5)); })
        .and_then([&] { return put_in_order(progress.part(0.5, 0.85)); })
        .and_then([&] { return step(); })
        .transform([&] { return std::move(panel_); });
  }

 private:
  using Outcome = std::expected<void, Message>;

  struct StateColumn {
    ValueCodes codes;
    std::vector<Index> states;  // by code

    [[nodiscard]] Index operator[](std::size_t row) const {
      const Index code = codes[row];
      return code == none ? none : states[code];
    }
  };

  static Outcome stopped() { return std::unexpected(Message{Msg::records_stopped}); }

  void note_count(Msg id, std::size_t count) {
    if (count > 0) panel_.notes.push_back({id, {{"count", format_count(count)}}});
  }

  [[nodiscard]] bool is_gap(const Column& column, const std::string& text) const {
    // Beside a plus, a dash is a minus.
    return !reading_.keeps_na && is_no_number(text) &&
           (text != "-" || !std::ranges::contains(column.labels, "+"));
  }

  /// A state that is seen just once is often a slip, as “active.” is.
  void note_strays(std::span<const std::size_t> uses) {
    constexpr std::size_t least_others = 20;
    if (std::reduce(uses.begin(), uses.end()) <= least_others) return;
    std::vector<std::string> strays;
    for (std::size_t state = 0; state < uses.size(); ++state) {
      if (uses[state] == 1) strays.push_back(panel_.states[state]);
    }
    if (!strays.empty()) panel_.notes.push_back({Msg::panel_strays, {{"states", Words{}.list(strays)}}});
  }

  /// Makes one list of the states in every column that holds them.
  Outcome name_states() {
    std::map<std::string, std::map<std::string, std::size_t>> spellings;  // by their lower case
    std::vector<std::vector<std::pair<Index, std::string>>> found;
    std::string gap;
    for (const Index place : columns_.is_wide() ? columns_.times : std::vector{columns_.state}) {
      const Column& column = records_.columns[place];
      ValueCodes codes(column);
      std::vector<std::size_t> counts(codes.size());
      std::vector<Index> rows;
      for (Index row = 0; row < records_.rows && rows.size() <= 2 * limits::panel_states; ++row) {
        if (const Index code = codes[row]; code != none && counts[code]++ == 0) rows.push_back(row);
      }
      found.emplace_back();
      for (const Index row : rows) {
        const std::string text = column.text_at(row);
        if (is_gap(column, text)) {
          gap = text;
          continue;
        }
        // Within one column the reader has made one of such labels, unless their case is all that differs.
        const std::string key = columns_.is_wide() ? folded(text) : text;
        spellings[key][text] += counts[codes[row]];
        found.back().emplace_back(codes[row], key);
      }
      if (spellings.size() > limits::panel_states)
        return std::unexpected(Message{
            Msg::panel_many_states, {{"name", column.name}, {"limit", format_count(limits::panel_states)}}});
      state_columns_.push_back({std::move(codes), std::vector(counts.size(), none)});
    }
    if (!gap.empty()) panel_.notes.push_back({Msg::panel_gap_word, {{"text", gap}}});
    std::vector<std::string> keys;
    for (const auto& [key, uses] : spellings) keys.push_back(key);
    std::map<std::string, Index> places;
    std::vector<std::size_t> totals;
    for (const std::size_t key : sorted_order(keys, false, {})) {
      totals.push_back(0);
      for (const auto& [text, count] : spellings[keys[key]]) totals.back() += count;
      places[keys[key]] = static_cast<Index>(panel_.states.size());
      panel_.states.push_back(std::ranges::max_element(spellings[keys[key]], {}, [](const auto& use) {
                                return use.second;
                              })->first);
    }
    note_strays(totals);
    for (std::size_t column = 0; column < found.size(); ++column) {
      for (const auto& [code, key] : found[column]) state_columns_[column].states[code] = places[key];
    }
    return {};
  }

  Outcome take_times(std::expected<Times, Message> times) {
    if (!times) return std::unexpected(times.error());
    times_ = std::move(*times);
    if (times_.note) panel_.notes.push_back(*times_.note);
    return {};
  }

  Outcome time_columns() {
    std::vector<std::string> names;
    for (const Index column : columns_.times) names.push_back(records_.columns[column].name);
    if (std::ranges::none_of(names, &std::string::empty, time_form))
      return take_times(read_times(names, reading_.dates, true));
    for (std::size_t place = 0; place < names.size(); ++place)
      times_.values.push_back(static_cast<double>(place + 1));
    return {};
  }

  Outcome time_rows() {
    if (columns_.time == none) return {};
    const Column& column = records_.columns[columns_.time];
    if (columns_.year == none) return time_rows_by(column);
    return time_rows_by(with_years(column, records_.columns[columns_.year], records_.rows));
  }

  Outcome time_rows_by(const Column& column) {
    if (column.is_number()) return take_times(times_of_numbers(column.numbers));
    const std::vector<std::size_t> counts = label_counts(column);
    std::vector<std::string> labels;
    const auto is_used = [&](std::size_t label) {
      return counts[label] > 0 && !is_no_number(column.labels[label]);
    };
    for (std::size_t label = 0; label < counts.size(); ++label) {
      if (is_used(label)) labels.push_back(column.labels[label]);
    }
    return take_times(read_times(labels, reading_.dates, false)).transform([&] {
      std::vector<double> by_label(counts.size(), NAN);
      for (std::size_t label = 0, used = 0; label < counts.size(); ++label) {
        if (is_used(label)) by_label[label] = times_.values[used++];
      }
      times_.values.resize(records_.rows);
      std::ranges::transform(column.codes, times_.values.begin(),
                             [&](Index code) { return code == none ? NAN : by_label[code]; });
    });
  }

  [[nodiscard]] Index unit_at(Index row) const {
    if (columns_.time != none && std::isnan(times_.values[row])) return none;
    if (units_) return (*units_)[row];
    return columns_.is_wide() ? row : 0;
  }

  /// The columns of states that a row gives: in a wide table, from the unit's first to its last.
  [[nodiscard]] std::pair<std::size_t, std::size_t> reach_of(Index row) const {
    std::size_t from = 0;
    std::size_t to = state_columns_.size();
    if (!columns_.is_wide()) return {from, to};
    while (from < to && state_columns_[from][row] == none) ++from;
    while (from < to && state_columns_[to - 1][row] == none) --to;
    return {from, to};
  }

  /// A counting sort by unit.
  Outcome gather(Progress progress) {
    std::vector<std::size_t> places(1 + (units_ ? units_->size() : columns_.is_wide() ? records_.rows : 1));
    std::size_t unplaced = 0;
    for (Index row = 0; row < records_.rows; ++row) {
      const auto [from, to] = reach_of(row);
      const Index unit = unit_at(row);
      unit == none ? ++unplaced : places[unit + 1] += to - from;
    }
    note_count(Msg::panel_rows_unplaced, unplaced);
    std::partial_sum(places.begin(), places.end(), places.begin());
    if (places.back() > limits::panel_sightings)
      return std::unexpected(
          Message{Msg::table_too_large, {{"limit", format_count(limits::panel_sightings)}}});
    panel_.sightings.resize(places.back());
    for (Index row = 0; row < records_.rows; ++row) {
      if (row % rows_between_reports == 0 && !progress.reach(row / static_cast<double>(records_.rows)))
        return stopped();
      const Index unit = unit_at(row);
      if (unit == none) continue;
      for (auto [column, to] = reach_of(row); column < to; ++column) {
        const double time = times_.values.empty() ? 0 : times_.values[columns_.is_wide() ? column : row];
        panel_.sightings[places[unit]++] = {time, state_columns_[column][row], row};
      }
    }
    places.erase(std::ranges::unique(places).begin(), places.end());
    std::erase(places, 0);
    panel_.ends = std::move(places);
    times_.values = std::vector<double>();
    if (std::ranges::all_of(panel_.sightings, [](const Sighting& each) { return each.state == none; }))
      return std::unexpected(Message{Msg::panel_no_states});
    return {};
  }

  Outcome put_in_order(Progress progress) {
    const auto earlier = [](const Sighting& a, const Sighting& b) { return a.time < b.time; };
    for (std::size_t start = 0, reported = 0; const std::size_t end : panel_.ends) {
      const std::span<Sighting> own = std::span(panel_.sightings).subspan(start, end - start);
      if (columns_.time == none && !columns_.is_wide()) {
        for (double time = 0; Sighting& each : own) each.time = ++time;
      }
      if (!std::ranges::is_sorted(own, earlier)) std::ranges::sort(own, earlier);
      start = end;
      if (end < reported + rows_between_reports) continue;
      reported = end;
      if (!progress.reach(static_cast<double>(end) / static_cast<double>(panel_.sightings.size())))
        return stopped();
    }
    return {};
  }

  [[nodiscard]] Message conflict(std::size_t unit, Sighting one, Sighting other, double step) const {
    if (other.row < one.row) std::swap(one, other);
    return {columns_.unit == none && !columns_.is_wide() ? Msg::panel_conflict_alone : Msg::panel_conflict,
            {{"unit", panel_.unit_name(records_, unit)},
             {"time", columns_.time != none && columns_.year == none
                          ? records_.columns[columns_.time].text_at(one.row)
                          : panel_.timescale.label(step)},
             {"state", panel_.states[one.state]},
             {"other", panel_.states[other.state]},
             {"row", format_count(one.row + 1)},
             {"other_row", format_count(other.row + 1)}}};
  }

  /// Turns times into steps, and leaves each unit one state for a step.
  Outcome step() {
    if (reading_.step && (reading_.step->grain == Grain::number) != (times_.spelling.grain == Grain::number))
      return std::unexpected(
          Message{times_.spelling.grain == Grain::number ? Msg::step_needs_number : Msg::step_needs_name});
    const Timescale& timescale = panel_.timescale =
        fit_timescale(panel_.sightings, panel_.ends, times_.spelling, reading_.step);
    std::size_t repeated = 0;
    std::size_t overtaken = 0;
    panel_.first = none;
    for (std::size_t unit = 0, at = 0; unit < panel_.units(); ++unit) {
      Sighting* known = nullptr;
      for (double known_time = 0; at < panel_.ends[unit]; ++at) {
        Sighting& each = panel_.sightings[at];
        const double time = std::exchange(each.time, timescale.step_of(each.time));
        if (!(each.time < limits::panel_steps))
          return std::unexpected(
              Message{Msg::panel_many_steps, {{"limit", format_count(limits::panel_steps)}}});
        if (each.state == none) continue;
        if (known != nullptr && known->time == each.time) {
          if (time == known_time && known->state != each.state)
            return std::unexpected(conflict(unit, *known, each, each.time));
          ++(time == known_time ? repeated : overtaken);
          known->state = none;
        }
        known = &each;
        known_time = time;
        panel_.first = std::min(panel_.first, each.step());
        panel_.last = std::max(panel_.last, each.step());
      }
    }
    note_count(Msg::panel_repeats, repeated);
    note_count(Msg::panel_overtaken, overtaken);
    return {};
  }

  const Records& records_;
  const PanelReading& reading_;
  const PanelColumns& columns_;
  Panel panel_;
  std::optional<ValueCodes> units_;
  std::vector<StateColumn> state_columns_;
  Times times_;  // by row, or by column of a wide table
};

}  // namespace

std::string Panel::unit_name(const Records& records, std::size_t unit) const {
  const Index row = of_unit(unit).front().row;
  if (columns.unit != none) return records.columns[columns.unit].text_at(row);
  return std::to_string(columns.is_wide() ? row + 1 : 1);
}

std::expected<Panel, Message> read_panel(const Records& records, const PanelReading& reading,
                                         Progress progress) {
  if (reading.columns.state == none && !reading.columns.is_wide())
    return std::unexpected(Message{Msg::panel_no_column});
  return PanelReader(records, reading).read(progress);
}

}  // namespace forkwise

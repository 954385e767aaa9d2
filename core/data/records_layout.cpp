#include "core/data/records_layout.hpp"

#include <algorithm>
#include <unordered_set>

#include "core/data/column_reader.hpp"
#include "core/data/dates.hpp"
#include "core/data/row_reader.hpp"
#include "core/limits.hpp"
#include "core/text/unicode.hpp"

namespace forkwise {
namespace {

/// A separator that text never holds.
constexpr char one_column = '\0';

/// The first rows that are not empty.
struct TopRows {
  Rows rows;
  std::vector<std::size_t> places;
  std::size_t width = 0;
};

Row tidy_row(const RowReader& reader) {
  Row row;
  for (const std::string_view field : reader.fields()) row.push_back(on_one_line(without_padding(field)));
  return row;
}

std::expected<TopRows, Message> read_top(std::string_view text, char separator) {
  constexpr std::size_t most_rows = 200;
  constexpr std::size_t least_rows = 12;
  constexpr std::size_t most_cells = 100'000;
  TopRows top;
  RowReader reader(text, separator);
  const auto has_enough = [&] {
    return top.rows.size() >= (top.rows.size() * top.width > most_cells ? least_rows : most_rows);
  };
  while (!has_enough() && reader.next()) {
    if (reader.ran_on()) return std::unexpected(unclosed_quote(text, reader.place()));
    if (reader.fields().size() > limits::records_columns)
      return std::unexpected(
          Message{Msg::records_too_wide, {{"limit", format_count(limits::records_columns)}}});
    if (std::ranges::all_of(reader.fields(), &std::string_view::empty, without_padding)) continue;
    // Every row will be made as long as the longest.
    if (top.rows.size() >= least_rows && top.rows.size() * reader.fields().size() > 2 * most_cells) break;
    top.rows.push_back(tidy_row(reader));
    top.places.push_back(reader.place());
    top.width = std::max(top.width, reader.fields().size());
  }
  if (const auto& fault = reader.fault()) return std::unexpected(*fault);
  if (top.rows.empty()) return std::unexpected(Message{Msg::file_empty});
  return top;
}

bool is_wording(const std::string& field) { return !is_no_number(field) && !number_in(field); }

/// Whether the commas are those of a single column's numbers, under a name or among whole numbers.
bool are_commas_in_numbers(const Rows& rows) {
  const auto is_one_number = [](const Row& row) {
    std::string line = row.front();
    for (std::size_t field = 1; field < row.size(); ++field) line += ',' + row[field];
    return !is_wording(line);
  };
  const auto first = std::ranges::find_if(rows, [](const Row& row) { return row.size() > 1; });
  return first != rows.begin() && std::all_of(first, rows.end(), is_one_number);
}

/// Whether spaces part the rows evenly, and not just the words of one column's labels.
bool is_parted_by_spaces(const Rows& rows) {
  const std::size_t count = filled(rows.back());
  const auto is_even = [&](const Row& row) { return filled(row) == count; };
  const bool are_numbers = std::ranges::none_of(rows.back(), is_wording);
  return count > 1 && rows.size() > 1 && (are_numbers || count > 2) &&
         std::all_of(rows.begin() + (are_numbers && filled(rows.front()) > count ? 1 : 0), rows.end(),
                     is_even);
}

char separator_of_records(const Delimited& delimited) {
  if (delimited.is_declared || delimited.separator != ',') return delimited.separator;
  const auto top = read_top(delimited.text, ',');
  if (!top) return ',';
  if (top->width > 1) return are_commas_in_numbers(top->rows) ? one_column : ',';
  const auto spaced = read_top(delimited.text, ' ');
  return spaced && is_parted_by_spaces(spaced->rows) ? ' ' : ',';
}

/// Names such as 0, 1, 2 or 2019, 2020, 2021, over values that do not go on that way.
bool names_are_a_series(std::span<const Row> rows) {
  const auto is_series = [](const Row& row) {
    std::vector<double> values;
    for (const std::string& field : row) {
      if (const auto value = read_exact(field)) values.push_back(*value);
    }
    const bool are_years = values.size() >= 2 && values[0] >= 1800 && values[0] < 2200;
    const bool are_counted =
        values.size() >= 3 && (values[0] == 0 || (values[0] == 1 && !number_in(row.front())));
    return (are_years || are_counted) &&
           std::ranges::adjacent_find(values, [](double a, double b) { return b != a + 1; }) == values.end();
  };
  return is_series(rows.front()) && std::ranges::none_of(rows.subspan(1), is_series);
}

/// What the first of some rows has above the others.
struct HeaderSigns {
  std::size_t words_over_numbers = 0;
  std::size_t numbers = 0;     // or dates, over their like
  std::size_t new_labels = 0;  // over labels that repeat
  std::size_t old_labels = 0;
};

HeaderSigns signs_of(std::span<const Row> rows) {
  HeaderSigns signs;
  const std::span<const Row> below = rows.subspan(1);
  for (std::size_t column = 0; column < rows.front().size(); ++column) {
    const std::string& field = rows.front()[column];
    if (is_no_value(field)) continue;
    std::unordered_set<std::string_view> labels;
    for (const Row& row : below) labels.insert(row[column]);
    if (kinds_in(below, column).is_numeric() && (!is_wording(field) || !labels.contains(field))) {
      // A column may be named NA, but seldom is.
      ++(is_wording(field) ? signs.words_over_numbers : signs.numbers);
    } else if (labels.contains(field)) {
      ++signs.old_labels;
    } else if (is_date(field) && !below.empty() && is_date(below.front()[column])) {
      ++signs.numbers;
    } else if (2 * labels.size() <= below.size()) {
      ++signs.new_labels;
    }
  }
  return signs;
}

bool starts_with_header(std::span<const Row> rows) {
  if (rows.size() == 1)
    return std::ranges::all_of(rows.front(), [](const auto& field) { return !number_in(field); });
  const HeaderSigns signs = signs_of(rows);
  if (signs.words_over_numbers > 0 || names_are_a_series(rows)) return true;
  if (signs.numbers > 0) return signs.new_labels > signs.numbers + signs.old_labels;
  // One column may be named after one of its own labels, as in smoker and non-smoker.
  return signs.old_labels <= std::max<std::size_t>(signs.new_labels, 1);
}

/// The first row of the table, which is its header if it has one. The rows are all of one length.
std::size_t first_of_table(std::span<const Row> rows, std::size_t first) {
  const auto heads_numbers = [&](std::size_t row) {
    const HeaderSigns signs = signs_of(rows.subspan(row));
    return signs.words_over_numbers > 0 && signs.numbers == 0;
  };
  // A line of remarks may be nearly as full as the header under it.
  while (first + 2 < rows.size() && filled(rows[first + 1]) > filled(rows[first]) && heads_numbers(first + 1))
    ++first;
  // And a header, or a first row of values, may have many gaps.
  while (first > 0 && filled(rows[first - 1]) > 1 && !starts_with_header(rows.subspan(first))) --first;
  return first;
}

bool is_bracketed(const std::string& field) { return field.starts_with('(') || field.starts_with('['); }

/// Whether the first of the rows under a header only gives units, with words where the others have numbers.
bool starts_with_units(std::span<const Row> rows) {
  constexpr std::size_t least_rows = 4;
  if (rows.size() < least_rows) return false;
  // Dashes stand for no unit, or rule the header off. Among labels, a dash may be a minus.
  const auto is_dashes = [](const std::string& field) {
    return field.find_first_not_of('-') == std::string::npos;
  };
  if (std::ranges::all_of(rows.front(), is_dashes)) {
    const std::string dashes = first_filled(rows.front());
    const auto recurs = [&](const Row& row) { return std::ranges::contains(row, dashes); };
    return std::ranges::none_of(rows.subspan(1), recurs);
  }
  const HeaderSigns signs = signs_of(rows);
  const bool has_units = signs.words_over_numbers > 1 ||
                         (signs.words_over_numbers == 1 && is_bracketed(first_filled(rows.front())));
  return has_units && signs.numbers + signs.old_labels == 0;
}

/// R writes no name over its row numbers.
bool lacks_first_name(const TopRows& top, std::size_t header) {
  for (std::size_t row = header + 1; row < top.rows.size(); ++row) {
    if (top.rows[row].front() != std::to_string(row - header) || top.rows[row].back().empty()) return false;
  }
  return header + 1 < top.rows.size();
}

/// The text up to the end of its last line that holds anything.
std::string_view without_empty_end(std::string_view text, char separator) {
  const std::size_t last = text.find_last_not_of(std::string{separator, ' ', '\t', '\r', '\n'});
  return text.substr(0, last == std::string_view::npos ? 0 : text.find_first_of("\r\n", last));
}

/// Takes off a row of totals, and remarks that stand alone under the table.
void drop_footer(RecordsLayout& layout) {
  constexpr int most_lines = 10;
  for (int lines = 0; lines < most_lines; ++lines) {
    const std::size_t start = layout.text.find_last_of("\r\n") + 1;
    const std::string_view line = layout.text.substr(start);
    RowReader reader(line, layout.separator);
    if (start <= layout.start || std::ranges::count(line, '"') % 2 != 0 || !reader.next()) return;
    const Row row = tidy_row(reader);
    if (filled(row) == 0) return;
    const std::string label = first_filled(row);
    const auto column = static_cast<std::size_t>(std::ranges::find(row, label) - row.begin());
    if (column >= layout.names.size() || !is_wording(label)) return;
    const auto uses = std::ranges::count(layout.sample, label, [&](const Row& each) { return each[column]; });

    const std::string_view above = without_empty_end(layout.text.substr(0, start), layout.separator);
    const std::string_view gap = layout.text.substr(above.size(), start - above.size());
    const bool stands_apart =
        row.size() == 1 || (gap.size() > 1 && gap != "\r\n") || kinds_in(layout.sample, column).is_numeric();
    const bool is_prose = layout.names.size() > 1 && (label.contains(' ') || label.starts_with('#'));
    const bool is_remark = filled(row) == 1 && stands_apart && (is_prose || label == "```");
    const bool is_total =
        names_total(label) && filled(row) > 1 && std::ranges::count_if(row, is_wording) == 1;
    if (uses > 1 || (!is_remark && !is_total)) return;
    layout.notes.push_back({Msg::records_footer, {{"text", excerpt_at(label, 0, 40).from}}});
    layout.text = above;
  }
}

}  // namespace

FieldKinds kinds_in(std::span<const Row> rows, std::size_t column) {
  FieldKinds kinds;
  for (const Row& row : rows) {
    const std::string& field = row[column];
    if (is_no_number(field)) continue;
    ++(number_in(field) ? kinds.numbers : kinds.words);
    if (field.size() > 2 && field.front() == '0' && std::ranges::all_of(field, is_digit))
      kinds.has_leading_zeros = true;
  }
  return kinds;
}

std::expected<RecordsLayout, Message> find_layout(std::string_view text, std::optional<bool> has_header,
                                                  std::span<const std::string> known_names) {
  const Delimited delimited = as_delimited(text);
  RecordsLayout layout{.separator = separator_of_records(delimited)};
  layout.text = without_empty_end(delimited.text, layout.separator);
  auto top = read_top(layout.text, layout.separator);
  if (!top) return std::unexpected(top.error());
  Rows& rows = top->rows;
  std::vector<std::size_t> lengths;
  for (const Row& row : rows) lengths.push_back(row.size());
  std::size_t first = header_among(rows);
  for (Row& row : rows) row.resize(top->width);
  // Over a single column, only what follows tells a title from the name.
  if (filled(rows[first]) == 1 && kinds_in(rows, 0).is_numeric()) {
    const auto could_name = [](const std::string& field) {
      return is_wording(field) && !is_bracketed(field) && !number_in(field.substr(field.rfind(' ') + 1));
    };
    while (first + 2 < rows.size() && is_wording(rows[first][0]) && could_name(rows[first + 1][0])) ++first;
  }
  first = first_of_table(rows, first);
  if (first > 0) layout.title = first_filled(rows.front());

  const std::unordered_set<std::string_view> known(known_names.begin(), known_names.end());
  const auto is_known = [&](const std::string& field) { return known.contains(field); };
  if (has_header.value_or(std::ranges::any_of(rows[first], is_known) ||
                          starts_with_header(std::span(rows).subspan(first)))) {
    layout.names = rows[first];
    layout.names.resize(layout.separator == ' ' ? top->width : lengths[first]);
    if (!delimited.is_declared && layout.names.size() + 1 == top->width && lacks_first_name(*top, first))
      layout.names.emplace(layout.names.begin());
    if (++first == rows.size()) return std::unexpected(Message{Msg::records_no_rows});
    if (starts_with_units(std::span(rows).subspan(first)))
      layout.notes.push_back({Msg::records_units, {{"line", line_at(layout.text, top->places[first++])}}});
  } else {
    layout.names.resize(top->width);
    if (!has_header) layout.notes.push_back({Msg::records_headless});
  }
  layout.start = top->places[first];
  layout.sample.assign(std::make_move_iterator(rows.begin() + static_cast<std::ptrdiff_t>(first)),
                       std::make_move_iterator(rows.end()));
  drop_footer(layout);
  return layout;
}

}  // namespace forkwise

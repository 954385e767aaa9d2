#include "core/data/delimited.hpp"

#include <utf8.h>

#include <algorithm>
#include <map>
#include <utility>

#include "core/data/row_reader.hpp"
#include "core/limits.hpp"
#include "core/text/unicode.hpp"

namespace forkwise {
namespace {

/// The separator that splits most lines into the same number of fields. A comma loses a tie, since it
/// also stands in numbers and sentences.
char likeliest_separator(std::string_view text) {
  constexpr std::size_t longest_sample = std::size_t{4} << 20U;
  // Whole lines, and several of them even if the table is very wide.
  std::size_t sample = 65'536;
  for (int line = 0; line < 8; ++line) sample = std::min(text.find_first_of("\r\n", sample + 1), text.size());
  char best = ',';
  std::size_t best_lines = 0;
  for (const char separator : std::string_view("\t;,|")) {
    std::map<std::size_t, std::size_t> lines_by_count;
    bool quoted = false;
    std::size_t count = 0;
    for (const char c : std::string(text.substr(0, std::min(sample, longest_sample))) + '\n') {
      if (c == '"') quoted = !quoted;
      if (!quoted && c == separator) ++count;
      if (quoted || (c != '\n' && c != '\r') || count == 0) continue;
      if (++lines_by_count[std::exchange(count, 0)] > best_lines) {
        ++best_lines;
        best = separator;
      }
    }
  }
  return best;
}

void drop_empty_columns(Rows& rows, std::size_t width) {
  std::vector<bool> used(width);
  for (Row& row : rows) {
    row.resize(width);
    for (std::size_t c = 0; c < width; ++c) used[c] = used[c] || !row[c].empty();
  }
  for (Row& row : rows) {
    std::erase_if(row, [&, start = row.data()](const std::string& field) {
      return !used[static_cast<std::size_t>(&field - start)];
    });
  }
}

}  // namespace

std::size_t filled(const Row& row) {
  return static_cast<std::size_t>(
      std::ranges::count_if(row, [](const auto& field) { return !trimmed(field).empty(); }));
}

DecimalMark evident_mark(std::string_view field) {
  const std::size_t last = field.find_last_of(".,");
  if (last == std::string_view::npos) return DecimalMark::unknown;
  const auto number = read_number(field, DecimalMark::point);
  if (!number || number != read_number(field, DecimalMark::comma)) return DecimalMark::unknown;
  const bool is_decimal = field.find(field[last]) == last;
  return (field[last] == ',') == is_decimal ? DecimalMark::comma : DecimalMark::point;
}

DecimalMark evident_mark(const Rows& rows) {
  bool point = false;
  bool comma = false;
  for (const Row& row : rows) {
    for (const std::string& field : row) {
      const DecimalMark mark = evident_mark(field);
      if (mark != DecimalMark::unknown) (mark == DecimalMark::comma ? comma : point) = true;
    }
  }
  if (point == comma) return DecimalMark::unknown;
  return comma ? DecimalMark::comma : DecimalMark::point;
}

bool names_total(std::string_view label) {
  const std::string words = slug(folded(label), ' ', label.size());
  return words == "total" || words == "totals" || words == "grand total" || words == "sum";
}

std::expected<Rows, Message> split_fields(std::string_view text, char separator) {
  Rows rows;
  std::size_t fields = 0;
  RowReader reader(text, separator);
  while (reader.next()) {
    fields += reader.fields().size();
    if (fields > limits::table_cells)
      return std::unexpected(Message{Msg::table_too_large, {{"limit", format_count(limits::table_cells)}}});
    Row& row = rows.emplace_back();
    for (const std::string_view field : reader.fields()) row.emplace_back(field);
  }
  if (const auto& fault = reader.fault()) return std::unexpected(*fault);
  return rows;
}

Delimited as_delimited(std::string_view text) {
  if (utf8::starts_with_bom(text)) text.remove_prefix(3);
  if (text.size() > 5 && folded(text.substr(0, 4)) == "sep=" && utf8::is_valid(text.substr(4, 1)))
    return {text.substr(5), text[4], true};
  return {text, likeliest_separator(text), false};
}

std::size_t header_among(const Rows& rows) {
  std::size_t widest = 0;
  std::size_t fullest = 0;
  for (const Row& row : rows) {
    widest = std::max(widest, row.size());
    fullest = std::max(fullest, filled(row));
  }
  // A header may have a blank corner, but it is about as full as the rows below it.
  const auto header = std::ranges::find_if(rows, [&](const Row& row) {
    return filled(row) == fullest || (filled(row) > 1 && 3 * filled(row) >= 2 * fullest) ||
           (row.size() == widest && row.front().empty() && filled(row) + 1 == fullest);
  });
  return static_cast<std::size_t>(header - rows.begin());
}

std::string first_filled(const Row& row) {
  return *std::ranges::find_if(row, [](const auto& field) { return !field.empty(); });
}

std::expected<Sheetful, Message> read_sheetful(std::string_view text) {
  if (!utf8::is_valid(text) || text.contains('\0')) return std::unexpected(Message{Msg::not_utf8});
  const Delimited delimited = as_delimited(text);
  auto rows = split_fields(delimited.text, delimited.separator);
  if (!rows) return std::unexpected(rows.error());

  Sheetful sheet;
  std::size_t widest = 0;
  for (Row& row : *rows) {
    for (std::string& field : row) field = on_one_line(trimmed(field));
    while (!row.empty() && row.back().empty()) row.pop_back();
    widest = std::max(widest, row.size());
  }
  std::erase_if(*rows, [](const Row& row) { return row.empty(); });
  if (rows->empty()) return std::unexpected(Message{Msg::file_empty});
  if (widest > limits::table_cells / rows->size()) {
    return std::unexpected(Message{Msg::table_too_large, {{"limit", format_count(limits::table_cells)}}});
  }
  const auto header = rows->begin() + static_cast<std::ptrdiff_t>(header_among(*rows));
  if (header != rows->begin()) sheet.title = first_filled(rows->front());
  sheet.rows.assign(std::make_move_iterator(header), std::make_move_iterator(rows->end()));
  drop_empty_columns(sheet.rows, widest);
  sheet.mark = evident_mark(sheet.rows);
  return sheet;
}

void append_field(std::string& text, std::string_view field, char separator) {
  const bool quoted = field.contains(separator) || field.find_first_of("\"\r\n;") != std::string_view::npos;
  if (quoted) text += '"';
  if (looks_like_formula(field) && !read_number(field, DecimalMark::point)) text += '\'';
  for (const char c : field) text.append(c == '"' ? 2 : 1, c);
  if (quoted) text += '"';
}

std::string join_fields(const Rows& rows, char separator) {
  std::string text;
  for (const Row& row : rows) {
    for (const std::string& field : row) {
      if (&field != row.data()) text += separator;
      append_field(text, field, separator);
    }
    text += "\r\n";
  }
  return text;
}

Rows transposed(const Rows& rows) {
  Rows result(rows.front().size());
  for (const Row& row : rows) {
    for (std::size_t c = 0; c < row.size(); ++c) result[c].push_back(row[c]);
  }
  return result;
}

}  // namespace forkwise

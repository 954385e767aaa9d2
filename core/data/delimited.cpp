#include "core/data/delimited.hpp"

#include <utf8.h>

#include <algorithm>
#include <map>
#include <utility>

#include "core/limits.hpp"
#include "core/text/unicode.hpp"

namespace forkwise {
namespace {

bool looks_like_formula(std::string_view field) {
  const std::size_t first = field.find_first_not_of("' ");
  return first != std::string_view::npos && std::string_view("=+-@\t\r").contains(field[first]);
}

std::size_t filled(const Row& row) {
  return static_cast<std::size_t>(
      std::ranges::count_if(row, [](const auto& field) { return !trimmed(field).empty(); }));
}

/// The separator that splits most lines into the same number of fields. A comma loses a tie, since it
/// also stands in numbers and sentences.
char likeliest_separator(std::string_view text) {
  constexpr std::size_t sample = 65'536;
  char best = ',';
  std::size_t best_lines = 0;
  for (const char separator : std::string_view("\t;,|")) {
    std::map<std::size_t, std::size_t> lines_by_count;
    bool quoted = false;
    std::size_t count = 0;
    for (const char c : std::string(text.substr(0, sample)) + '\n') {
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

DecimalMark evident_mark(const Rows& rows) {
  bool point = false;
  bool comma = false;
  for (const Row& row : rows) {
    for (const std::string& field : row) {
      const std::size_t last = field.find_last_of(".,");
      if (last == std::string::npos) continue;
      const auto number = read_number(field, DecimalMark::point);
      if (!number || number != read_number(field, DecimalMark::comma)) continue;
      const bool is_decimal = field.find(field[last]) == last;
      ((field[last] == ',') == is_decimal ? comma : point) = true;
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
  const auto too_large = [] {
    return std::unexpected(Message{Msg::table_too_large, {{"limit", format_count(limits::table_cells)}}});
  };
  const std::string stops{separator, '\r', '\n'};
  Rows rows;
  Row row;
  std::size_t fields = 0;
  for (std::size_t at = 0; at < text.size() || !row.empty();) {
    if (++fields > limits::table_cells) return too_large();
    std::string& field = row.emplace_back();
    const std::size_t first = text.find_first_not_of(' ', at);
    if (first != std::string_view::npos && text[first] == '"') {
      for (at = first; at < text.size() && text[at] == '"';) {
        const std::size_t close = text.find('"', at + 1);
        if (close == std::string_view::npos) {
          const auto line = std::ranges::count(text.substr(0, first), '\n') + 1;
          return std::unexpected(Message{Msg::quote_unclosed, {{"line", std::to_string(line)}}});
        }
        if (at != first) field += '"';
        field += text.substr(at + 1, close - at - 1);
        at = close + 1;
      }
    }
    const std::size_t stop = std::min(text.find_first_of(stops, at), text.size());
    field += text.substr(at, stop - at);
    if (field.starts_with('\'') && looks_like_formula(field)) field.erase(0, 1);
    at = std::min(stop + (text.substr(stop).starts_with("\r\n") ? 2 : 1), text.size());
    if (stop == text.size() || text[stop] != separator) rows.push_back(std::exchange(row, {}));
  }
  return rows;
}

std::expected<Sheetful, Message> read_sheetful(std::string_view text) {
  if (!utf8::is_valid(text) || text.contains('\0')) return std::unexpected(Message{Msg::not_utf8});
  if (utf8::starts_with_bom(text)) text.remove_prefix(3);
  const bool declared = text.size() > 5 && folded(text.substr(0, 4)) == "sep=";
  const char separator = declared ? text[4] : likeliest_separator(text);
  auto rows = split_fields(text.substr(declared ? 5 : 0), separator);
  if (!rows) return std::unexpected(rows.error());

  Sheetful sheet;
  std::size_t widest = 0;
  std::size_t fullest = 0;
  for (Row& row : *rows) {
    for (std::string& field : row) field = on_one_line(trimmed(field));
    while (!row.empty() && row.back().empty()) row.pop_back();
    widest = std::max(widest, row.size());
    fullest = std::max(fullest, filled(row));
  }
  std::erase_if(*rows, [](const Row& row) { return row.empty(); });
  if (rows->empty()) return std::unexpected(Message{Msg::file_empty});
  if (widest > limits::table_cells / rows->size()) {
    return std::unexpected(Message{Msg::table_too_large, {{"limit", format_count(limits::table_cells)}}});
  }
  // A header may have a blank corner, but it is about as full as the rows below it.
  const auto header = std::ranges::find_if(*rows, [&](const Row& row) {
    return filled(row) == fullest || (filled(row) > 1 && 3 * filled(row) >= 2 * fullest) ||
           (row.size() == widest && row.front().empty() && filled(row) + 1 == fullest);
  });
  if (header != rows->begin())
    sheet.title = *std::ranges::find_if(rows->front(), [](const auto& f) { return !f.empty(); });
  sheet.rows.assign(std::make_move_iterator(header), std::make_move_iterator(rows->end()));
  drop_empty_columns(sheet.rows, widest);
  sheet.mark = evident_mark(sheet.rows);
  return sheet;
}

std::string join_fields(const Rows& rows, char separator) {
  const std::string special{separator, '"', '\r', '\n', ';'};
  std::string text;
  for (const Row& row : rows) {
    for (const std::string& field : row) {
      if (&field != row.data()) text += separator;
      const bool quoted = field.find_first_of(special) != std::string::npos;
      if (quoted) text += '"';
      if (looks_like_formula(field) && !read_number(field, DecimalMark::point)) text += '\'';
      for (const char c : field) text.append(c == '"' ? 2 : 1, c);
      if (quoted) text += '"';
    }
    text += "\r\n";
  }
  return text;
}

}  // namespace forkwise

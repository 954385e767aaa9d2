// Each thing that can be saved as .xlsx, as tables for the writer.
#include <utf8.h>

#include <algorithm>
#include <utility>

#include "core/data/delimited.hpp"
#include "core/data/row_reader.hpp"
#include "core/io/xlsx.hpp"
#include "core/io/xlsx_writer.hpp"
#include "core/text/unicode.hpp"
#include "core/text/words.hpp"

namespace forkwise {
namespace {

/// A code such as 007, or one with more digits than a spreadsheet keeps, stays text.
Entry entry_of_field(std::string_view field) {
  constexpr std::size_t kept_digits = 15;
  const bool is_code = (field.size() > 1 && field[0] == '0' && is_digit(field[1])) ||
                       (field.size() > kept_digits && std::ranges::all_of(field, is_digit));
  const std::optional<double> number = is_code ? std::nullopt : read_exact(field);
  // 1e5 may be a name, since no number is stored that way.
  if (number && (field.find_first_of("eE") == std::string_view::npos || format_exact(*number) == field))
    return {.number = number};
  return {.text = std::string(field)};
}

}  // namespace

std::string to_xlsx(const std::vector<NamedSheet>& sheets) {
  XlsxWriter writer;
  for (const NamedSheet& sheet : sheets) {
    writer.add_table(sheet.name, sheet.table.header, [&](std::size_t place, std::vector<Entry>& row) {
      if (place < sheet.table.rows.size()) row = sheet.table.rows[place];
      return place < sheet.table.rows.size();
    });
  }
  return writer.finish();
}

std::string to_xlsx(const Report& report) {
  std::vector<NamedSheet> sheets{{Words{}(Msg::xlsx_summary)}};
  const auto say = [&](std::vector<Entry> row) { sheets.front().table.rows.push_back(std::move(row)); };
  bool has_sentences = false;
  std::string part;     // the model, or the part of its report
  std::string waiting;  // a lesser heading, until its table comes
  for (const Block& block : report.blocks) {
    const auto* figure = std::get_if<Figure>(&block);
    const Listing* listing = figure != nullptr ? &figure->data : std::get_if<Listing>(&block);
    if (const auto* heading = std::get_if<Heading>(&block)) {
      waiting = heading->level < 3 ? "" : heading->text;
      if (heading->level < 3) say({{.text = part = heading->text, .ink = Ink::accent}});
    } else if (const auto* verdict = std::get_if<Verdict>(&block)) {
      say({{verdict->title}, {verdict->text}});
      has_sentences = true;
    } else if (const auto* notice = std::get_if<Notice>(&block)) {
      say({{notice->place}, {notice->cause}});
      has_sentences = true;
    } else if (const auto* paragraph = std::get_if<Paragraph>(&block);
               paragraph != nullptr && waiting.empty()) {
      say({{paragraph->text}});
      has_sentences = true;
    } else if (listing != nullptr && !listing->rows.empty()) {
      const std::string& fallback = figure != nullptr && !figure->title.empty() ? figure->title : part;
      sheets.push_back({waiting.empty() ? fallback : std::exchange(waiting, ""), *listing});
    }
  }
  if (!has_sentences) sheets.erase(sheets.begin());
  return to_xlsx(sheets);
}

std::string to_xlsx(const Records& records) {
  Row names;
  for (const Column& column : records.columns) names.push_back(column.name);
  XlsxWriter writer;
  writer.add_table(records.title, names, [&](std::size_t place, std::vector<Entry>& row) {
    if (place == records.rows) return false;
    for (const Column& column : records.columns)
      row.push_back(column.is_number() ? Entry{.number = column.numbers[place]}
                                       : Entry{column.text_at(place)});
    return true;
  });
  return writer.finish();
}

std::expected<std::string, Message> csv_as_xlsx(std::string_view text) {
  // Only a file has the mark, and a file has commas. Text for the clipboard may have tabs.
  const Delimited delimited = as_delimited(text);
  const char separator = !utf8::starts_with_bom(text) && delimited.separator == '\t' ? '\t' : ',';
  RowReader reader(delimited.text, separator);
  XlsxWriter writer;
  writer.add_table("", {}, [&](std::size_t place, std::vector<Entry>& row) {
    if (place == 0) reader = RowReader(delimited.text, separator);
    if (!reader.next()) return false;
    for (const std::string_view field : reader.fields()) {
      row.push_back(entry_of_field(field));
      if (place == 0) row.back().ink = Ink::accent;
    }
    return true;
  });
  if (const auto& fault = reader.fault()) return std::unexpected(*fault);
  return writer.finish();
}

}  // namespace forkwise

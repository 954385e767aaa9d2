#include "core/io/xlsx_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/io/xlsx_package.hpp"
#include "core/text/unicode.hpp"
#include "core/text/words.hpp"

namespace forkwise {
namespace {

constexpr std::string_view part_prolog = R"(<?xml version="1.0" encoding="UTF-8" standalone="yes"?>)";
constexpr std::string_view sheet_space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
constexpr std::string_view link_space = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// Style 0 is plain, and style 1 is bold.
constexpr std::string_view two_styles =
    R"(<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>)"
    R"(<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>)"
    R"(<fills count="2"><fill><patternFill patternType="none"/></fill>)"
    R"(<fill><patternFill patternType="gray125"/></fill></fills>)"
    R"(<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>)"
    R"(<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>)"
    R"(<cellXfs count="2"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>)"
    R"(<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/></cellXfs>)"
    R"(<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>)";

/// Cut to a length in UTF-16, by which Excel counts.
std::u32string cut_to_units(std::string_view text, std::size_t units) {
  std::u32string kept;
  for (const char32_t c : decode(text)) {
    const std::size_t needed = c > 0xFFFF ? 2 : 1;
    if (needed > units) break;
    units -= needed;
    kept += c;
  }
  return kept;
}

std::string as_cell_text(std::string_view text) {
  constexpr std::size_t longest = 32'767;
  const std::u32string characters = cut_to_units(text, longest);
  std::u32string xml;
  for (std::size_t at = 0; at < characters.size(); ++at) {
    const char32_t c = characters[at];
    const bool looks_escaped =
        c == '_' && at + 6 < characters.size() && characters[at + 1] == 'x' && characters[at + 6] == '_';
    if (looks_escaped || (c < ' ' && c != '\n' && c != '\t') || c == 0xFFFE || c == 0xFFFF) {
      xml += decode(fmt::format("_x{:04X}_", static_cast<unsigned>(c)));
    } else if (std::u32string_view(U"&<>\"").contains(c)) {
      xml += decode(fmt::format("&#{};", static_cast<unsigned>(c)));
    } else {
      xml += c;
    }
  }
  return encode(xml);
}

std::string letters_of_column(std::size_t column) {
  std::string letters;
  for (++column; column > 0; column = (column - 1) / 26)
    letters.insert(0, 1, static_cast<char>('A' + ((column - 1) % 26)));
  return letters;
}

/// In characters, from the first rows.
std::vector<std::size_t> column_widths(std::vector<Entry> row, const XlsxWriter::RowSource& source) {
  constexpr std::size_t sample = 200;
  constexpr std::size_t narrowest = 9;
  constexpr std::size_t widest = 60;
  constexpr std::size_t of_number = 11;
  std::vector<std::size_t> widths;
  for (std::size_t next = 0; next == 0 || (next <= sample && source(next - 1, row)); ++next, row.clear()) {
    widths.resize(std::max(widths.size(), row.size()), narrowest);
    // Text that is alone in its row may run on over the empty cells beside it.
    if (row.size() == 1 && next > 0) continue;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::size_t needed = (row[column].number ? of_number : columns_of(row[column].text)) + 2;
      widths[column] = std::clamp(needed, widths[column], widest);
    }
  }
  return widths;
}

std::string link_xml(std::size_t id, std::string_view type, std::string_view target) {
  return fmt::format(R"(<Relationship Id="rId{}" Type="{}/{}" Target="{}"/>)", id, link_space, type, target);
}

std::string links_xml(std::string_view links) {
  return fmt::format(
      R"(<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{}</Relationships>)",
      links);
}

std::string content_type_xml(std::string_view path, std::string_view type) {
  return fmt::format(R"(<Override PartName="/xl/{}" )"
                     R"(ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.{}+xml"/>)",
                     path, type);
}

}  // namespace

void XlsxWriter::add_name(std::string_view wanted) {
  constexpr std::size_t longest = 31;
  const Words words;
  std::string base = on_one_line(wanted);
  std::ranges::replace_if(base, [](char c) { return std::string_view("[]:*?/\\").contains(c); }, ' ');
  const auto cut = [&](std::size_t units) {
    std::string name(trimmed(encode(cut_to_units(trimmed(base), units))));
    while (name.starts_with('\'')) name.erase(0, 1);
    while (name.ends_with('\'')) name.pop_back();
    return name.empty() ? words(Msg::xlsx_table) : name;
  };
  std::string name = cut(longest);
  for (std::size_t count = 2; !taken_.insert(folded(name)).second; ++count) {
    const std::string number = std::to_string(count);
    name = words(Msg::records_name_again, {{"name", cut(longest - number.size() - 3)}, {"number", number}});
  }
  names_.push_back(std::move(name));
}

void XlsxWriter::start_sheet(std::string_view name, const std::vector<Entry>& header,
                             const std::vector<std::size_t>& widths) {
  add_name(name);
  zip_.start(fmt::format("xl/worksheets/sheet{}.xml", names_.size()));
  zip_.write(fmt::format(R"({}<worksheet xmlns="{}">)", part_prolog, sheet_space));
  if (!header.empty()) {
    zip_.write(
        R"(<sheetViews><sheetView workbookViewId="0">)"
        R"(<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>)");
  }
  std::string columns;
  for (std::size_t column = first_column_; column < std::min(widths.size(), first_column_ + xlsx_columns);
       ++column)
    columns += fmt::format(R"(<col min="{0}" max="{0}" width="{1}" customWidth="1"/>)",
                           column - first_column_ + 1, widths[column]);
  if (!columns.empty()) zip_.write("<cols>" + columns + "</cols>");
  zip_.write("<sheetData>");
  rows_ = 0;
  if (!header.empty()) add_row(header);
}

void XlsxWriter::add_row(const std::vector<Entry>& row) {
  const std::string number = std::to_string(++rows_);
  std::string xml = "<row r=\"" + number + "\">";
  for (std::size_t column = first_column_; column < std::min(row.size(), first_column_ + xlsx_columns);
       ++column) {
    const Entry& entry = row[column];
    if (entry.number ? std::isnan(*entry.number) : entry.text.empty()) continue;
    xml += "<c r=\"" + letters_of_column(column - first_column_) + number +
           (entry.ink == Ink::text ? "\"" : R"(" s="1")");
    if (entry.number && std::isfinite(*entry.number)) {
      xml += "><v>" + format_exact(*entry.number) + "</v></c>";
    } else {
      const std::string text = entry.number ? format_exact(*entry.number) : as_cell_text(entry.text);
      xml += R"( t="inlineStr"><is><t xml:space="preserve">)" + text + "</t></is></c>";
    }
  }
  zip_.write(xml += "</row>");
}

void XlsxWriter::end_sheet() { zip_.write("</sheetData></worksheet>"); }

void XlsxWriter::add_table(std::string_view name, const std::vector<std::string>& header,
                           const RowSource& source) {
  std::vector<Entry> names;
  for (const std::string& text : header) names.push_back({.text = text, .ink = Ink::accent});
  const std::vector<std::size_t> widths = column_widths(names, source);
  std::size_t columns = std::max<std::size_t>(widths.size(), 1);
  for (first_column_ = 0; first_column_ < columns; first_column_ += xlsx_columns) {
    start_sheet(name, names, widths);
    std::vector<Entry> row;
    for (std::size_t place = 0; source(place, row); ++place, row.clear()) {
      if (rows_ == xlsx_rows) {
        end_sheet();
        start_sheet(name, names, widths);
      }
      add_row(row);
      columns = std::max(columns, row.size());
    }
    end_sheet();
  }
}

std::string XlsxWriter::finish() {
  // A workbook must have a sheet.
  if (names_.empty()) add_table("", {}, [](std::size_t, std::vector<Entry>&) { return false; });
  std::string sheets;
  std::string links = link_xml(names_.size() + 1, "styles", "styles.xml");
  std::string types =
      content_type_xml("workbook.xml", "sheet.main") + content_type_xml("styles.xml", "styles");
  for (std::size_t id = 1; id <= names_.size(); ++id) {
    const std::string path = fmt::format("worksheets/sheet{}.xml", id);
    sheets +=
        fmt::format(R"(<sheet name="{0}" sheetId="{1}" r:id="rId{1}"/>)", as_cell_text(names_[id - 1]), id);
    links += link_xml(id, "worksheet", path);
    types += content_type_xml(path, "worksheet");
  }
  const auto add_part = [&](const std::string& path, const std::string& xml) {
    zip_.start(path);
    zip_.write(std::string(part_prolog) + xml);
  };
  add_part(
      "[Content_Types].xml",
      R"(<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">)"
      R"(<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)"
      R"(<Default Extension="xml" ContentType="application/xml"/>)" +
          types + "</Types>");
  add_part("_rels/.rels", links_xml(link_xml(1, "officeDocument", "xl/workbook.xml")));
  add_part("xl/_rels/workbook.xml.rels", links_xml(links));
  add_part("xl/styles.xml",
           fmt::format(R"(<styleSheet xmlns="{}">{}</styleSheet>)", sheet_space, two_styles));
  add_part("xl/workbook.xml",
           fmt::format(R"(<workbook xmlns="{}" xmlns:r="{}"><bookViews><workbookView/></bookViews>)"
                       R"(<sheets>{}</sheets></workbook>)",
                       sheet_space, link_space, sheets));
  return zip_.finish();
}

}  // namespace forkwise

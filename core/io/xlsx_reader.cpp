#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <unordered_map>
#include <utility>

#include "core/data/delimited.hpp"
#include "core/io/gzip.hpp"
#include "core/io/records_file.hpp"
#include "core/io/xlsx.hpp"
#include "core/io/xlsx_package.hpp"
#include "core/text/unicode.hpp"
#include "core/text/words.hpp"

namespace forkwise {
namespace {

/// Characters that XML cannot hold are written as _x000D_.
std::string without_cell_escapes(std::string_view text) {
  constexpr std::size_t length = 7;
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view escape = text.substr(at, length);
    std::uint16_t code = 0;
    const bool is_escape = escape.starts_with("_x") && escape.size() == length && escape.ends_with('_') &&
                           std::from_chars(&escape[2], &escape.back(), code, 16).ptr == &escape.back() &&
                           code != 0 && (code < 0xD800 || code > 0xDFFF);
    if (is_escape) {
      utf8::append(code, plain);
      at += length - 1;
    } else {
      plain += text[at];
    }
  }
  return plain;
}

/// Plain, or in runs of several fonts. A guide to pronunciation is no part of it.
std::string rich_text_of(pugi::xml_node holder) {
  std::string text;
  for (const pugi::xml_node part : holder) {
    const std::string_view name = local_name(part.name());
    if (name == "t" || name == "r") text += (name == "t" ? part : local_child(part, "t")).text().get();
  }
  return without_cell_escapes(text);
}

/// A time with no day is left as a number, the fraction of a day.
bool is_date_code(std::string_view code) {
  for (std::size_t at = 0; at < code.size(); ++at) {
    const char c = code[at];
    if (std::string_view("yYdD").contains(c) || code.substr(at).starts_with("mmm")) return true;
    if (c == '"' || c == '[') at = std::min(code.find(c == '"' ? '"' : ']', at + 1), code.size());
    if (c == '\\' || c == '_' || c == '*') ++at;
  }
  return false;
}

/// ECMA-376 part 1, 18.8.30.
bool is_built_in_date(unsigned id) {
  return (id >= 14 && id <= 17) || id == 22 || (id >= 27 && id <= 31) || id == 36 || (id >= 50 && id <= 58);
}

std::string date_of_serial(double serial, bool counts_from_1904) {
  namespace chrono = std::chrono;
  // Excel counts a 29 February 1900, which never was.
  const chrono::sys_days start =
      counts_from_1904 ? chrono::year(1904) / 1 / 1 : chrono::year(1899) / 12 / (serial < 61 ? 31 : 30);
  const auto moment = start + chrono::seconds(std::llround(serial * 86'400));
  const auto day = chrono::floor<chrono::days>(moment);
  const chrono::year_month_day date(day);
  const auto seconds = static_cast<int>((moment - day).count());
  return fmt::format("{}-{:02}-{:02}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                     static_cast<unsigned>(date.day())) +
         (seconds == 0 ? ""
                       : fmt::format(" {:02}:{:02}:{:02}", seconds / 3'600, seconds / 60 % 60, seconds % 60));
}

/// Counted from 0, from an address such as AB12.
std::size_t column_of_address(std::string_view address) {
  std::size_t column = 0;
  for (const char c : address.substr(0, 4))
    column = c >= 'A' && c <= 'Z' ? (column * 26) + (c - 'A' + 1) : column;
  return column - 1;
}

class XlsxReader {
 public:
  explicit XlsxReader(std::string_view bytes) : zip_(bytes), size_(bytes.size()) {}

  std::expected<SheetText, Message> read(std::string_view wanted, Progress progress) {
    return read_contents(zip_)
        .and_then([&](XlsxContents contents) {
          contents_ = std::move(contents);
          return read_styles();
        })
        .and_then([&] { return read_strings(progress.part(0, 0.1)); })
        .and_then([&] {
          return wanted.empty() ? first_table(progress.part(0.1, 1))
                                : named_sheet(wanted, progress.part(0.1, 1));
        });
  }

 private:
  using Outcome = std::expected<void, Message>;

  Outcome read_styles() {
    if (contents_.styles_path.empty()) return {};
    pugi::xml_document styles;
    return read_part(zip_, contents_.styles_path, styles).transform([&] {
      std::unordered_map<unsigned, bool> custom;
      for (const pugi::xml_node format : local_child(styles.document_element(), "numFmts"))
        custom[format.attribute("numFmtId").as_uint()] = is_date_code(format.attribute("formatCode").value());
      for (const pugi::xml_node style : local_child(styles.document_element(), "cellXfs")) {
        const unsigned id = style.attribute("numFmtId").as_uint();
        is_date_style_.push_back(custom.contains(id) ? custom[id] : is_built_in_date(id));
      }
    });
  }

  Outcome read_strings(Progress progress) {
    // Some writers refer to this part, and leave it out.
    if (!zip_.has(contents_.strings_path)) return {};
    const auto add = [&](pugi::xml_node item) {
      append_field(strings_, rich_text_of(item), ',');
      string_ends_.push_back(strings_.size());
      return Outcome();
    };
    return read_items(zip_, contents_.strings_path, "sst", "si", add, progress);
  }

  std::expected<SheetText, Message> named_sheet(std::string_view wanted, Progress progress) {
    std::vector<std::string> names;
    for (const SheetPart& sheet : contents_.sheets) {
      if (folded(sheet.name) == folded(wanted)) return read_sheet(sheet, progress);
      names.push_back(sheet.name);
    }
    return std::unexpected(
        Message{Msg::xlsx_unknown_sheet, {{"name", on_one_line(wanted)}, {"known", Words{}.list(names)}}});
  }

  /// Or else the longest single column.
  std::expected<SheetText, Message> first_table(Progress progress) {
    std::expected<SheetText, Message> longest = std::unexpected(Message{Msg::file_empty});
    std::size_t most_rows = 0;
    for (const SheetPart& sheet : contents_.sheets) {
      if (sheet.is_hidden) continue;
      auto text = read_sheet(sheet, progress);
      if (!text || wide_rows_ > 1) return text;
      if (rows_ <= most_rows) continue;
      most_rows = rows_;
      longest = std::move(text);
    }
    return longest;
  }

  std::expected<SheetText, Message> read_sheet(const SheetPart& sheet, Progress progress) {
    csv_ = "sep=,\n";
    rows_ = wide_rows_ = row_number_ = 0;
    const auto add = [&](pugi::xml_node row) { return add_row(sheet, row); };
    if (auto read = read_items(zip_, sheet.path, "sheetData", "row", add, progress); !read)
      return std::unexpected(read.error());
    if (!utf8::is_valid(csv_)) return damaged_part(sheet.path);
    return SheetText{sheet.name, std::move(csv_)};
  }

  Outcome add_row(const SheetPart& sheet, pugi::xml_node row) {
    const std::size_t number = row.attribute("r").as_uint(static_cast<unsigned>(row_number_ + 1));
    if (number > std::exchange(row_number_, number) + 1) csv_ += '\n';
    std::size_t next = 0;
    std::size_t commas = 0;
    std::size_t values = 0;
    for (const pugi::xml_node cell : row) {
      if (local_name(cell.name()) != "c") continue;
      const std::string_view address = cell.attribute("r").value();
      const std::size_t column = address.empty() ? next : column_of_address(address);
      if (column < next || column >= xlsx_columns) return damaged_part(sheet.path);
      next = column + 1;
      const auto field = field_of(sheet, cell);
      if (!field) return std::unexpected(field.error());
      if (field->empty()) continue;
      csv_.append(column - std::exchange(commas, column), ',') += *field;
      ++values;
      // One long shared text, or one far cell, can be repeated at almost no cost.
      if (csv_.size() > most_unpacked(size_)) return std::unexpected(unpacks_too_far(size_));
    }
    csv_ += '\n';
    rows_ += values > 0 ? 1 : 0;
    wide_rows_ += values > 1 ? 1 : 0;
    return {};
  }

  /// As it stands in CSV. It lasts until the next is asked for.
  std::expected<std::string_view, Message> field_of(const SheetPart& sheet, pugi::xml_node cell) {
    const std::string_view type = cell.attribute("t").as_string("n");
    const std::string_view value = local_child(cell, "v").text().get();
    field_.clear();
    if (type == "inlineStr") {
      append_field(field_, rich_text_of(local_child(cell, "is")), ',');
    } else if (value.empty()) {
      if (type != "str" && !local_child(cell, "f").empty())
        return std::unexpected(
            Message{Msg::xlsx_not_calculated,
                    {{"cell", slug(cell.attribute("r").value(), ' ', 12)}, {"name", sheet.name}}});
    } else if (type == "s") {
      const std::size_t place = local_child(cell, "v").text().as_uint();
      if (place >= string_ends_.size() - 1) return damaged_part(sheet.path);
      return std::string_view(strings_).substr(string_ends_[place],
                                               string_ends_[place + 1] - string_ends_[place]);
    } else if (type == "b") {
      return value == "0" || value == "false" ? "FALSE" : "TRUE";
    } else if (const auto number = read_exact(value); number && type == "n") {
      write_number(*number, cell.attribute("s").as_uint());
    } else {
      append_field(field_, without_cell_escapes(value), ',');
    }
    return field_;
  }

  void write_number(double number, std::size_t style) {
    constexpr double year_10000 = 2'958'466;
    if (style < is_date_style_.size() && is_date_style_[style] && number >= 0 && number < year_10000) {
      field_ = date_of_serial(number, contents_.counts_from_1904);
      return;
    }
    field_ = format_exact(number);
    // 1.234 would be taken for thousands if some text in the sheet had a decimal comma.
    if (std::abs(number) > 1 && std::abs(number) < 1'000 && field_.size() > 4 &&
        field_[field_.size() - 4] == '.')
      field_ += '0';
  }

  ZipReader zip_;
  std::size_t size_;
  XlsxContents contents_;
  std::vector<bool> is_date_style_;
  std::string strings_;  // the shared ones, as fields, end to end
  std::vector<std::size_t> string_ends_{0};
  std::string csv_;
  std::string field_;
  std::size_t row_number_ = 0;
  std::size_t rows_ = 0;       // that hold a value
  std::size_t wide_rows_ = 0;  // that hold several
};

}  // namespace

std::expected<SheetText, Message> read_xlsx(std::string_view bytes, std::string_view sheet,
                                            Progress progress) {
  if (bytes.starts_with(xls_signature)) return std::unexpected(Message{Msg::xlsx_old});
  return XlsxReader(bytes).read(sheet, progress);
}

std::expected<std::string, Message> xlsx_as_csv(std::string_view bytes, std::string_view sheet) {
  return read_xlsx(bytes, sheet).transform([](SheetText text) { return std::move(text.csv); });
}

std::vector<std::string> sheet_names(std::string_view bytes) {
  if (!is_xlsx(bytes)) return {};
  ZipReader zip(bytes);
  std::vector<std::string> names;
  for (SheetPart& sheet : read_contents(zip).value_or(XlsxContents{}).sheets)
    names.push_back(std::move(sheet.name));
  return names;
}

}  // namespace forkwise

#include "core/io/records_file.hpp"

#include <algorithm>
#include <unordered_map>

#include "core/data/delimited.hpp"
#include "core/io/gzip.hpp"
#include "core/io/image_file.hpp"
#include "core/io/records_formats.hpp"
#include "core/io/xlsx.hpp"
#include "core/limits.hpp"
#include "core/text/unicode.hpp"

namespace forkwise {
namespace {

/// Files that are opened by mistake, and would else be read as nonsense or taken for another encoding.
bool is_other_format(std::string_view bytes) {
  const std::string start = folded(trimmed(bytes.substr(0, 64)));
  const auto starts = [&](std::string_view opening) { return start.starts_with(opening); };
  const bool is_json = (starts("{") || starts("[")) && trimmed(start.substr(1)).find_first_of("\"{[") == 0;
  return is_json ||
         std::ranges::any_of(std::initializer_list<std::string_view>{"<?xml", "<!doctype", "<html", "%pdf-",
                                                                     "par1\x15", "sqlite format"},
                             starts);
}

}  // namespace

std::vector<std::optional<ColumnType>> wanted_types(std::span<const Column> columns, std::size_t last,
                                                    const ReadingOptions& options) {
  std::vector<std::optional<ColumnType>> wanted(columns.size());
  if (options.ends_in_category && last < columns.size()) wanted[last] = ColumnType::category;
  if (options.types.empty()) return wanted;
  // As Records::find matches names, but in linear time.
  std::unordered_map<std::string_view, Index> exact;
  std::unordered_map<std::string, Index> loose;
  for (Index place = 0; place < columns.size(); ++place) {
    exact.emplace(columns[place].name, place);
    if (const auto [found, is_new] = loose.emplace(folded(columns[place].name), place); !is_new)
      found->second = none;
  }
  for (const auto& [name, type] : options.types) {
    const auto found = loose.find(folded(trimmed(name)));
    if (!exact.contains(name) && found != loose.end() && found->second != none) wanted[found->second] = type;
  }
  for (const auto& [name, type] : options.types) {
    if (const auto found = exact.find(name); found != exact.end()) wanted[found->second] = type;
  }
  return wanted;
}

std::size_t count_lines(std::string_view text) {
  const auto is_break = [](char c) {
    return static_cast<unsigned char>(static_cast<int>(c == '\n') | static_cast<int>(c == '\r'));
  };
  std::size_t lines = text.empty() ? 0 : 1;
  std::size_t at = 1;
  // Counted in a byte, a block of a fixed size becomes vector instructions.
  for (constexpr std::size_t block = 128; at + block <= text.size(); at += block) {
    unsigned char starts = 0;
    for (std::size_t i = 0; i < block; ++i)
      starts += is_break(text[at + i - 1]) & (is_break(text[at + i]) ^ 1U);
    lines += starts;
  }
  for (; at < text.size(); ++at) lines += is_break(text[at - 1]);
  return lines;
}

std::optional<Message> fault_in_size(std::size_t rows, std::size_t columns) {
  if (columns > limits::records_columns)
    return Message{Msg::records_too_wide, {{"limit", format_count(limits::records_columns)}}};
  if (std::uint64_t{rows} * columns > limits::records_cells)
    return Message{Msg::table_too_large, {{"limit", format_count(limits::records_cells)}}};
  return std::nullopt;
}

std::expected<Records, Message> read_records(std::string_view bytes, std::string_view name,
                                             const ReadingOptions& options, Progress progress) {
  if (bytes.size() > limits::records_bytes)
    return std::unexpected(
        Message{Msg::file_too_large, {{"limit", format_count(limits::records_bytes >> 20U)}}});
  std::expected<std::string, Message> unpacked;
  if (is_gzip(bytes)) {
    unpacked = gunzip(bytes, progress.part(0, 0.4));
    if (!unpacked) return std::unexpected(unpacked.error());
    bytes = *unpacked;
    progress = progress.part(0.4, 1);
  }
  if (is_xlsx(bytes)) {
    auto sheet = read_xlsx(bytes, options.sheet, progress.part(0, 0.9));
    if (!sheet) return std::unexpected(sheet.error());
    auto records = read_delimited_records(sheet->csv, options, true, progress.part(0.9, 1));
    if (records) records->sheet = std::move(sheet->name);
    return records;
  }
  if (is_image(bytes) || is_other_format(bytes)) return std::unexpected(Message{Msg::records_other_format});
  std::string decoded;
  const auto text = decode_records(bytes, options.encoding, decoded);
  if (!text) return std::unexpected(text.error());
  const std::string lower = folded(name);
  const bool is_named_arff = (lower.ends_with(".arff") || lower.ends_with(".arff.gz")) && text->contains('@');
  if (is_named_arff || is_arff(*text)) return read_arff(*text, options, progress);
  return read_delimited_records(*text, options, false, progress);
}

std::string write_records(const Records& records) {
  Row names;
  for (const Column& column : records.columns) names.push_back(column.name);
  std::string text = join_fields({names}, ',');
  for (std::size_t row = 0; row < records.rows; ++row) {
    // An empty row would be passed over.
    if (std::ranges::all_of(records.columns, [&](const Column& column) { return column.is_missing(row); }))
      text += '?';
    for (const Column& column : records.columns) {
      if (&column != records.columns.data()) text += ',';
      column.is_number() ? void(text += column.text_at(row)) : append_field(text, column.text_at(row), ',');
    }
    text += "\r\n";
  }
  return text;
}

}  // namespace forkwise

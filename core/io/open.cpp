#include "core/io/open.hpp"

#include <utf8.h>

#include "core/io/register_sheet.hpp"
#include "core/io/table_sheet.hpp"
#include "core/io/workbook_file.hpp"
#include "core/limits.hpp"
#include "core/text/unicode.hpp"

namespace forkwise {
namespace {

std::expected<ModelBody, Message> read_model(const Sheetful& sheet, DecimalMark mark) {
  if (!looks_like_register(sheet)) {
    return read_table_sheet(sheet, mark).transform([](Table table) {
      return ModelBody(Shared<Table>(std::move(table)));
    });
  }
  const RegisterMapping mapping = guess_mapping(sheet);
  if (!mapping.is_complete()) return std::unexpected(Message{Msg::sheet_no_risk_names});
  return Shared<Register>(read_register_sheet(sheet, mapping, mark));
}

}  // namespace

bool is_sheet(std::string_view bytes, std::string_view name) {
  const std::string lower = folded(name);
  if (lower.ends_with(".json")) return false;
  if (lower.ends_with(".csv") || lower.ends_with(".tsv")) return true;
  const std::size_t first = bytes.find_first_not_of("\xEF\xBB\xBF \t\r\n");
  return first != std::string_view::npos && bytes[first] != '{' && bytes[first] != '[' && bytes[first] != '<';
}

bool is_foreign(std::string_view bytes) {
  constexpr std::string_view key = "\"SilverDecisions\"";
  for (std::size_t at = bytes.find(key); at != std::string_view::npos; at = bytes.find(key, at + 1)) {
    // A scenario may set a variable of that name.
    if (trimmed(bytes.substr(at + key.size(), 40)).starts_with(':'))
      return !bytes.substr(0, at).contains("\"forkwise\":");
  }
  return false;
}

std::string stem_of(std::string_view name) {
  name.remove_prefix(name.find_last_of("/\\") + 1);
  if (name.ends_with(".gz")) name.remove_suffix(3);
  name = name.substr(0, name.rfind('.'));
  if (name.ends_with(".fw")) name.remove_suffix(3);
  return encode(decode(name));
}

std::optional<Message> fault_in_bytes(std::string_view bytes) {
  if (bytes.size() > limits::file_bytes)
    return Message{Msg::file_too_large, {{"limit", format_count(limits::file_bytes >> 20U)}}};
  if (trimmed(bytes).empty()) return Message{Msg::file_empty};
  if (!utf8::is_valid(bytes) || bytes.contains('\0')) return Message{Msg::not_utf8};
  return std::nullopt;
}

std::expected<Workbook, std::string> open_file(std::string_view bytes, std::string_view name,
                                               const Words& words, DecimalMark mark) {
  if (const auto fault = fault_in_bytes(bytes)) return std::unexpected(words(*fault));
  if (!is_sheet(bytes, name)) return read_workbook(bytes, words);

  const auto sheet = read_sheetful(bytes);
  if (!sheet) return std::unexpected(words(sheet.error()));
  auto body = read_model(*sheet, mark);
  if (!body) return std::unexpected(words(body.error()));
  return apply(Workbook{.title = sheet->title.empty() ? stem_of(name) : sheet->title},
               AddModel{stem_of(name), std::move(*body)});
}

}  // namespace forkwise

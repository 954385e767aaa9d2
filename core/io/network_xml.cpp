#include "core/io/network_xml.hpp"

#include <algorithm>

#include "core/io/network_export.hpp"
#include "core/io/network_lexer.hpp"
#include "core/limits.hpp"
#include "core/text/unicode.hpp"

namespace forkwise::netfile {
namespace {

bool is_text(pugi::xml_node node) {
  return node.type() == pugi::node_pcdata || node.type() == pugi::node_cdata;
}

}  // namespace

XmlDocument::XmlDocument(std::string_view text, std::string_view format, std::string_view root)
    : buffer_(text) {
  // The parser would stop at a zero, even in a comment.
  if (text.contains('\0')) std::ranges::replace(buffer_, '\0', ' ');
  if (text.size() > limits::json_values) {
    const auto parts = std::ranges::count_if(text, [](char c) { return c == '<' || c == '='; });
    check_limit(parts, limits::json_values, Msg::json_too_many, 0);
  }
  // Line ends are left alone, so that places in a table are places in the file.
  const pugi::xml_parse_result outcome = document_.load_buffer_inplace(
      buffer_.data(), buffer_.size(), pugi::parse_default & ~pugi::parse_eol, pugi::encoding_utf8);
  if (!outcome) {
    constexpr std::size_t reach = 30;
    const std::size_t at = std::min<std::size_t>(outcome.offset, text.size());
    if (outcome.status != pugi::status_no_document_element && trimmed(text.substr(at)).size() <= 1)
      refuse(at, Msg::json_cut_short);
    const std::string_view around = text.substr(at - std::min(at, reach), 2 * reach);
    refuse(at, Msg::netfile_bad_xml, {{"text", encode(decode(trimmed(around)))}});
  }
  const Element found = document_.document_element();
  if (!is_named(found, root)) {
    refuse(place_of(found), Msg::netfile_wrong_root,
           {{"format", std::string(format)}, {"expected", std::string(root)}, {"found", found.name()}});
  }
}

bool is_named(Element element, std::string_view name) {
  // Most names differ in their first letter, which saves measuring them.
  const char* const own = element.name();
  return (*own | ('a' - 'A')) == name.front() && is_word(own, name);
}

Element child_of(Element element, std::string_view name) {
  return element.find_child([&](Element child) { return is_named(child, name); });
}

std::string attribute_of(Element element, std::string_view name) {
  const auto matches = [&](pugi::xml_attribute attribute) { return is_word(attribute.name(), name); };
  return as_utf8(trimmed(element.find_attribute(matches).value()));
}

std::string text_of(Element element) {
  std::string text;
  for (const pugi::xml_node part : element) {
    if (is_text(part)) text += part.value();
  }
  if (text.contains('\r')) std::erase(text, '\r');
  return as_utf8(trimmed(text));
}

std::size_t place_of(Element element) { return std::max<std::ptrdiff_t>(element.offset_debug(), 0); }

void read_numbers(Element element, std::span<double> into) {
  static constexpr Syntax list("", ",", 0);
  std::size_t count = 0;
  for (const pugi::xml_node part : element) {
    if (!is_text(part)) refuse(place_of(part), Msg::netfile_expected_number, {{"found", part.name()}});
    Lexer in(part.value(), list, place_of(part));
    count = in.numbers(into, count);
    if (!in.at_end()) in.refuse_next(Msg::netfile_expected_number);
  }
  check_count(count, into.size(), place_of(element));
}

std::string xml_escaped(std::string_view text) {
  return escaped(text, "&<>\"", {"&amp;", "&lt;", "&gt;", "&quot;"});
}

std::string xml_line(std::size_t depth, const std::string& name, std::string_view text) {
  return std::string(depth, '\t') + '<' + name + '>' + xml_escaped(text) + "</" + name + ">\n";
}

}  // namespace forkwise::netfile

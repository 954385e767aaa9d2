// Telling the formats apart. It needs none of the readers, so that the page can link it alone.
#include <algorithm>
#include <array>

#include "core/io/network_file.hpp"
#include "core/text/unicode.hpp"

namespace forkwise {
namespace {

using enum NetworkFormat;

void skip_past(std::string_view& text, std::string_view end) {
  const std::size_t at = text.find(end);
  text.remove_prefix(at == std::string_view::npos ? text.size() : at + end.size());
}

/// Takes the text before the first of `stops`.
std::string_view take_until(std::string_view& text, std::string_view stops) {
  const std::string_view taken = text.substr(0, text.find_first_of(stops));
  text.remove_prefix(taken.size());
  return taken;
}

void skip_blanks_and_comments(std::string_view& text) {
  while (!text.empty()) {
    if (static_cast<unsigned char>(text.front()) <= ' ') {
      text.remove_prefix(1);
    } else if (text.starts_with("//") || text.starts_with('%') || text.starts_with('#')) {
      take_until(text, "\r\n");
    } else if (text.starts_with("/*")) {
      skip_past(text, "*/");
    } else {
      return;
    }
  }
}

std::optional<NetworkFormat> format_of_xml(std::string_view text) {
  for (skip_past(text, "<"); text.starts_with('?') || text.starts_with('!'); skip_past(text, "<")) {
    if (text.starts_with("!--")) skip_past(text, "-->");
  }
  const std::string root = folded(take_until(text, " \t\r\n>/").substr(0, 8));
  if (root == "bif") return xmlbif;
  if (root == "smile") return xdsl;
  return std::nullopt;
}

/// By the head of its first block: a keyword, perhaps a name, and a brace.
std::optional<NetworkFormat> format_of_text(std::string_view text) {
  const std::string_view keyword = take_until(text, " \t\r\n{\"");
  skip_blanks_and_comments(text);
  if (keyword == "BAYES" || keyword == "MARKOV")
    return !text.empty() && is_digit(text.front()) ? std::optional(uai) : std::nullopt;
  if (text.starts_with('"')) {
    text.remove_prefix(1);
    skip_past(text, "\"");
  } else {
    take_until(text, "\t\r\n{,;/%");
  }
  skip_blanks_and_comments(text);
  if (!text.starts_with('{')) return std::nullopt;
  if (keyword == "network" || keyword == "variable") return bif;
  if (keyword == "net" || keyword == "class" || keyword == "node") return net;
  if (keyword == "bnet") return dne;
  return std::nullopt;
}

std::string extension_of(std::string_view file_name) {
  const std::size_t dot = file_name.rfind('.');
  return dot == std::string_view::npos ? "" : folded(file_name.substr(dot + 1));
}

}  // namespace

std::optional<NetworkFormat> network_format_named(std::string_view file_name) {
  static constexpr auto extensions =
      std::to_array<std::pair<std::string_view, NetworkFormat>>({{"bif", bif},
                                                                 {"bifxml", xmlbif},
                                                                 {"xmlbif", xmlbif},
                                                                 {"xml", xmlbif},
                                                                 {"xdsl", xdsl},
                                                                 {"net", net},
                                                                 {"dne", dne},
                                                                 {"dnet", dne},
                                                                 {"uai", uai}});
  const std::string extension = extension_of(file_name);
  for (const auto& [known, format] : extensions) {
    if (extension == known) return format;
  }
  return std::nullopt;
}

std::optional<NetworkFormat> network_format_of(std::string_view bytes, std::string_view file_name) {
  const std::string extension = extension_of(file_name);
  if (extension == "csv" || extension == "tsv" || extension == "json") return std::nullopt;
  // Without its zeros, UTF-16 is near enough to ASCII.
  std::string narrowed;
  if (bytes.substr(0, 4).contains('\0')) {
    constexpr std::size_t head = 65'536;
    narrowed = bytes.substr(0, head);
    std::erase(narrowed, '\0');
    bytes = narrowed;
  }
  bytes.remove_prefix(std::min(bytes.find_first_not_of("\xEF\xBB\xBF\xFE\xFF"), bytes.size()));
  skip_blanks_and_comments(bytes);
  if (bytes.starts_with('{') || bytes.starts_with('[')) return std::nullopt;
  const auto format = bytes.starts_with('<') ? format_of_xml(bytes) : format_of_text(bytes);
  return format ? format : network_format_named(file_name);
}

}  // namespace forkwise

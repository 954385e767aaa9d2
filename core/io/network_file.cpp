#include "core/io/network_file.hpp"

#include <array>

#include "core/io/network_export.hpp"
#include "core/io/network_formats.hpp"
#include "core/limits.hpp"
#include "core/text/unicode.hpp"

namespace forkwise {

std::expected<NetworkFile, std::string> read_network(std::string_view bytes, NetworkFormat format,
                                                     const Words& words) {
  static constexpr std::array readers{netfile::read_bif, netfile::read_xmlbif, netfile::read_xdsl,
                                      netfile::read_net, netfile::read_dne,    netfile::read_uai};
  if (bytes.size() > limits::file_bytes)
    return std::unexpected(words(Msg::file_too_large, {{"limit", format_count(limits::file_bytes >> 20U)}}));
  netfile::Draft draft(words);
  std::optional<std::string> converted;
  std::string_view text = bytes;
  try {
    converted = netfile::transcoded(bytes, format == NetworkFormat::xmlbif || format == NetworkFormat::xdsl);
    if (converted) text = *converted;
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    if (trimmed(text).empty()) return std::unexpected(words(Msg::file_empty));
    readers[std::to_underlying(format)](text, draft);
    return draft.finish();
  } catch (const netfile::Fault& fault) {
    return std::unexpected(words(draft.subject.empty() ? Msg::netfile_at_line : Msg::netfile_at_node,
                                 {{"line", std::to_string(netfile::line_at(text, fault.at))},
                                  {"node", netfile::shown(draft.subject)},
                                  {"cause", words(fault.cause)}}));
  }
}

std::expected<std::string, Message> write_network(const NetworkFile& file, NetworkFormat format) {
  static constexpr std::array writers{netfile::write_bif, netfile::write_xmlbif, netfile::write_xdsl,
                                      netfile::write_net};
  return netfile::fitted(file, format).transform([&](const NetworkFile& fit) {
    return writers[std::to_underlying(format)](fit);
  });
}

}  // namespace forkwise

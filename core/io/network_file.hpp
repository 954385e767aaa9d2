// Other programs' files of Bayesian networks and influence diagrams. See docs/network-files.md.
#pragma once

#include <cstdint>
#include <expected>
#include <optional>
#include <string>
#include <string_view>

#include "core/network/network.hpp"
#include "core/text/words.hpp"

namespace forkwise {

enum class NetworkFormat : std::uint8_t { bif, xmlbif, xdsl, net, dne, uai };

struct NetworkFile {
  std::string name;         // empty if the file gives none
  std::string description;  // the file's own, and then what was assumed or left out in reading it
  Network network;
};

/// By its extension, in any case.
[[nodiscard]] std::optional<NetworkFormat> network_format_named(std::string_view file_name);

/// By its content, or else by its name, which may be empty. None for CSV and JSON.
[[nodiscard]] std::optional<NetworkFormat> network_format_of(std::string_view bytes,
                                                             std::string_view file_name);

/// The bytes may be anything. The error names the line, the node and the cause.
[[nodiscard]] std::expected<NetworkFile, std::string> read_network(std::string_view bytes,
                                                                   NetworkFormat format, const Words& words);

/// As BIF, XMLBIF, XDSL or NET. The tables must hold only plain numbers.
[[nodiscard]] std::expected<std::string, Message> write_network(const NetworkFile& file,
                                                                NetworkFormat format);

}  // namespace forkwise

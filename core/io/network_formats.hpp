// The reader and writer of each format. A reader throws a Fault. A writer takes what `fitted` gives.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "core/io/network_draft.hpp"

namespace forkwise::netfile {

/// XDSL's element for each NodeKind.
inline constexpr auto xdsl_tags =
    std::to_array<std::string_view>({"cpt", "deterministic", "noisymax", "decision", "utility"});

void read_bif(std::string_view text, Draft& draft);
void read_xmlbif(std::string_view text, Draft& draft);
void read_xdsl(std::string_view text, Draft& draft);
void read_net(std::string_view text, Draft& draft);
void read_dne(std::string_view text, Draft& draft);
void read_uai(std::string_view text, Draft& draft);

[[nodiscard]] std::string write_bif(const NetworkFile& file);
[[nodiscard]] std::string write_xmlbif(const NetworkFile& file);
[[nodiscard]] std::string write_xdsl(const NetworkFile& file);
[[nodiscard]] std::string write_net(const NetworkFile& file);

}  // namespace forkwise::netfile

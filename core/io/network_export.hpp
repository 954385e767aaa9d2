// What the writers share.
#pragma once

#include <expected>
#include <span>
#include <string>
#include <vector>

#include "core/io/network_file.hpp"

namespace forkwise::netfile {

/// The same model in the terms that a format has: legal and distinct names, only its kinds of node, and
/// payoffs to maximize. A node whose name had to change keeps the old one as its label.
[[nodiscard]] std::expected<NetworkFile, Message> fitted(const NetworkFile& file, NetworkFormat format);

/// Names that the format allows and that all differ. Those that are already so are kept.
[[nodiscard]] std::vector<std::string> legal_names(std::span<const std::string> names, NetworkFormat format,
                                                   bool are_states = false);

/// For each parent of a noisy node, a state that causes nothing; GeNIe needs one. Empty if one has none.
[[nodiscard]] std::vector<Index> inert_states(const Nodes& nodes, const NetworkNode& node);

[[nodiscard]] std::vector<std::string> parent_names(const Network& network, const NetworkNode& node);
[[nodiscard]] std::span<const double> row_of(const NetworkNode& node, const TableShape& shape,
                                             std::size_t row);

/// At full precision.
[[nodiscard]] std::string listed(std::span<const double> numbers, std::string_view separator = " ");

/// To the nearest pixel, as the other programs need.
[[nodiscard]] std::string listed(Position position, std::string_view separator = " ");

/// Each of `characters` is replaced by the text at its place in `replacements`. Other control characters, but
/// for tabs and line feeds, are left out.
[[nodiscard]] std::string escaped(std::string_view text, std::string_view characters,
                                  std::initializer_list<std::string_view> replacements);

}  // namespace forkwise::netfile

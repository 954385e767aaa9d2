// A sequence of symbols, as people type one.
#pragma once

#include <expected>
#include <span>
#include <string>
#include <vector>

#include "core/model/ref.hpp"
#include "core/text/message.hpp"

namespace forkwise {

/// Apart by commas, semicolons or tabs if there are any, and else by spaces, unless the whole is one of
/// `symbols`.
[[nodiscard]] std::vector<std::string_view> symbols_in(std::string_view text,
                                                       std::span<const std::string> symbols);

/// In any letter case. "?" and an empty step are `none`. Symbols of one character need nothing between them.
[[nodiscard]] std::expected<std::vector<Index>, Message> read_sequence(std::string_view text,
                                                                       std::span<const std::string> symbols);

}  // namespace forkwise

// A SilverDecisions file of any version. docs/silverdecisions.md says what carries over.
#pragma once

#include <expected>
#include <string>
#include <string_view>

#include "core/text/words.hpp"
#include "core/workbook/workbook.hpp"

namespace forkwise::silver {

/// `title` serves where the file has none.
[[nodiscard]] std::expected<Workbook, std::string> read_file(std::string_view text, const std::string& title,
                                                             const Words& words);

}  // namespace forkwise::silver

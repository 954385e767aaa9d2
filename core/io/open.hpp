// Opening any file that Forkwise reads.
#pragma once

#include <expected>
#include <optional>
#include <string>
#include <string_view>

#include "core/text/words.hpp"
#include "core/workbook/workbook.hpp"

namespace forkwise {

/// Whether a file is a spreadsheet's text rather than a workbook: by its name, or else by how it starts.
[[nodiscard]] bool is_sheet(std::string_view bytes, std::string_view name);

/// Whether it is another program's file, which only import_file reads.
[[nodiscard]] bool is_foreign(std::string_view bytes);

/// A file's name without its folder and extension.
[[nodiscard]] std::string stem_of(std::string_view name);

/// Why no reader should try these bytes: too many, none, or not text.
[[nodiscard]] std::optional<Message> fault_in_bytes(std::string_view bytes);

/// A workbook, or a sheet that holds a payoff table or a risk register. `mark` settles numbers in a sheet
/// that could be read either way; while it is unknown, they become Problems.
[[nodiscard]] std::expected<Workbook, std::string> open_file(std::string_view bytes, std::string_view name,
                                                             const Words& words,
                                                             DecimalMark mark = DecimalMark::unknown);

}  // namespace forkwise

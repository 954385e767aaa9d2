// Whole files, for the command line and the desktop program. Errors are the system's own words.
#pragma once

#include <expected>
#include <filesystem>
#include <string>
#include <string_view>

namespace forkwise {

/// Reads little more than limits::records_bytes, which is enough for the file to be refused.
[[nodiscard]] std::expected<std::string, std::string> read_file(const std::filesystem::path& path);

/// The file holds either its old content or all of the new, whenever the program is stopped.
[[nodiscard]] std::expected<void, std::string> write_file(const std::filesystem::path& path,
                                                          std::string_view bytes);

}  // namespace forkwise

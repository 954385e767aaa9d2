#pragma once

#include "cli/options.hpp"

namespace forkwise {

/// Prints each problem after the file's name, and returns the status. Indented lines quote the formula above
/// them.
int fail(const std::string& file, std::string_view message, int status = bad_input);

/// These return the exit status.
[[nodiscard]] int run_on_workbook(const Options& options);
[[nodiscard]] int run_on_records(const Options& options);

}  // namespace forkwise

// The gallery's workbooks, which are built into the program.
#pragma once

#include <string_view>

namespace forkwise::desktop {

/// Empty if there is none of this name.
[[nodiscard]] std::string_view example_file(std::string_view name);

}  // namespace forkwise::desktop

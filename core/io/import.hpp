// Opening other programs' files too. The page leaves this to the engine, to keep its first download small.
#pragma once

#include "core/io/open.hpp"

namespace forkwise {

[[nodiscard]] std::expected<Workbook, std::string> import_file(std::string_view bytes, std::string_view name,
                                                               const Words& words);

}  // namespace forkwise

#pragma once

#include <span>
#include <string>

#include "core/io/json_text.hpp"
#include "core/workbook/solver.hpp"

namespace forkwise {

/// What `solve --json` prints, as docs/command-line.md describes it. The results must have no problems.
[[nodiscard]] std::string to_json(std::span<const std::shared_ptr<const Result>> results);

/// `ties` is empty unless several share the first place.
void write_best(JsonText& out, std::span<const std::string> best);

}  // namespace forkwise

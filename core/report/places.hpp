// Saying where a problem is, in the user's own names.
#pragma once

#include "core/report/report.hpp"
#include "core/text/words.hpp"
#include "core/workbook/workbook.hpp"

namespace forkwise {

/// "Payoff of “Keep” in “Favorable”". The place must exist in the workbook. The model is not named.
[[nodiscard]] std::string describe(const Workbook& workbook, const Ref& at, const Words& words);

[[nodiscard]] Notice notice_of(const Workbook& workbook, const Problem& problem, const Words& words);

}  // namespace forkwise

// The reports that front ends ask for.
#pragma once

#include "core/report/writer.hpp"
#include "core/workbook/solver.hpp"

namespace forkwise {

enum class Part : std::uint8_t { inputs, answer, working, summary };

/// One part of a model's report; or, while the model has problems, what they are. Only a register has a
/// summary of its own: for other kinds it is the answer.
[[nodiscard]] Report report_on(const Workbook& workbook, const Result& result, Part part, const Words& words,
                               Detail detail);

/// The given parts of each result, under the workbook's title.
[[nodiscard]] Report report_on(const Workbook& workbook,
                               std::span<const std::shared_ptr<const Result>> results,
                               std::span<const Part> parts, const Words& words);

}  // namespace forkwise

#pragma once

#include "core/io/json_text.hpp"
#include "core/workbook/solver.hpp"

namespace forkwise {

/// The members of a solved Markov model's result.
void write_result(JsonText& out, const SolvedMarkov& solved);

}  // namespace forkwise

// A Markov model in a workbook's file.
#pragma once

#include "core/io/json_source.hpp"
#include "core/io/json_text.hpp"
#include "core/markov/markov.hpp"

namespace forkwise {

/// All but its objective.
void write_markov(JsonText& out, const Markov& markov);

/// Throws a Refusal. `cells` counts across the workbook.
[[nodiscard]] Markov read_markov(const JsonObject& model, std::size_t& cells);

}  // namespace forkwise

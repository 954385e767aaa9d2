#pragma once

#include "core/io/json_text.hpp"
#include "core/workbook/solver.hpp"

namespace forkwise {

void write_result(JsonText& out, const SolvedClassifier& solved);

/// What `learn classifier --json` prints. There is a judgement for each track record, from all its rows.
[[nodiscard]] std::string learning_json(const SolvedClassifier& solved, std::span<const Judgement> judgements,
                                        std::span<const std::string> left_out);

/// What `cutoff --json` prints.
[[nodiscard]] std::string cutoff_json(const SolvedClassifier& solved);

}  // namespace forkwise

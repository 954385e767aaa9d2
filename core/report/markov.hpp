// What the parts of a Markov model's report share.
#pragma once

#include "core/report/writer.hpp"
#include "core/workbook/solver.hpp"

namespace forkwise {

[[nodiscard]] Message describe(const Markov& markov, const Ref& at, const Words& words);

[[nodiscard]] std::vector<std::string> state_names(const Words& words, const Markov& markov);

/// The title, with the strategy's name if there are several.
[[nodiscard]] std::string under_strategy(const Words& words, Msg title, const Markov& markov,
                                         std::size_t strategy);

void write_trace(ReportWriter& out, const SolvedMarkov& solved, std::size_t strategy);

/// Of a hidden model.
[[nodiscard]] Verdict verdict_on_sequence(const Words& words, const SolvedMarkov& solved);
void write_readings(ReportWriter& out, const SolvedMarkov& solved);
void write_forward_steps(ReportWriter& out, const SolvedMarkov& solved);

/// By StateCell, and by Correction.
inline constexpr std::array state_cell_titles{
    Msg::markov_start,        Msg::cost,         Msg::effect, Msg::markov_entry_cost,
    Msg::markov_entry_effect, Msg::markov_tunnel};
inline constexpr std::array correction_notes{Msg::how_trapezoid, Msg::how_start, Msg::how_end,
                                             Msg::how_simpson, Msg::how_custom};

}  // namespace forkwise

// The three parts of each kind's report. Answers and Working are written only for models without problems.
#pragma once

#include "core/report/writer.hpp"
#include "core/workbook/solver.hpp"

namespace forkwise {

void write_inputs(ReportWriter& out, const Result& result, const SolvedTable& table);
void write_answer(ReportWriter& out, const SolvedTable& table);
void write_working(ReportWriter& out, const SolvedTable& table);

/// What to do after each of an experiment's outcomes.
void write_after_outcomes(ReportWriter& out, const SolvedTable& table, std::size_t experiment);

/// The name of a criterion for ignorance, which depends on whether the table holds gains or losses.
[[nodiscard]] std::string criterion_name(const Words& words, const TableNumbers& numbers,
                                         Criterion criterion);

[[nodiscard]] std::string action_name(const Words& words, const Table& table, std::size_t action);
[[nodiscard]] std::string state_name(const Words& words, const Table& table, std::size_t state);
[[nodiscard]] std::string outcome_name(const Words& words, const Table& table, std::size_t experiment,
                                       std::size_t outcome);

/// The actions' names, as a list in a sentence.
[[nodiscard]] std::string action_names(const Words& words, const Table& table, const Best& actions);

void write_inputs(ReportWriter& out, const Result& result, const SolvedTree& tree);
void write_answer(ReportWriter& out, const SolvedTree& tree);
void write_working(ReportWriter& out, const SolvedTree& tree);

/// How one node's value comes from its branches: "max(0; 4,000; 4,500) = 4,500".
[[nodiscard]] std::string rollback_step(const ReportWriter& out, const SolvedTree& tree, Index step);

void write_inputs(ReportWriter& out, const Result& result, const SolvedRegister& risks);
void write_answer(ReportWriter& out, const SolvedRegister& risks);
void write_working(ReportWriter& out, const SolvedRegister& risks);

/// What stands while a model has problems.
void write_sound_part(ReportWriter& out, const SolvedTable& table);
void write_sound_part(ReportWriter& out, const SolvedRegister& risks);

/// One page for a steering committee: the verdict, the map, and the worst risks with the user's own columns.
void write_summary(ReportWriter& out, const SolvedRegister& risks);

inline constexpr std::array tier_names{Msg::tier_low, Msg::tier_medium, Msg::tier_high};
inline constexpr std::array rating_names{Msg::probability,     Msg::likelihood,        Msg::severity,
                                         Msg::controllability, Msg::probability_after, Msg::severity_after};

[[nodiscard]] constexpr Msg expected_total(Goal goal) {
  return goal == Goal::maximize ? Msg::expected_payoff : Msg::expected_cost;
}

/// The verdict on a choice among named options, of which `best` tie for the best.
[[nodiscard]] Verdict verdict_on(const Words& words, Goal goal, std::span<const std::string> names,
                                 std::span<const Sum> values, const Best& best);

/// The options as bars. If there are too many to show, the best come first.
void write_options(ReportWriter& out, Msg title, Goal goal, std::span<const std::string> names,
                   std::span<const Sum> values, const Best& best);

}  // namespace forkwise

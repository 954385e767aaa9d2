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

/// Net gain by sample size, for each sample of trials.
void write_trials(ReportWriter& out, const SolvedTable& solved);

/// The name of a criterion for ignorance, which depends on whether the table holds gains or losses.
[[nodiscard]] std::string criterion_name(const Words& words, const TableNumbers& numbers,
                                         Criterion criterion);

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

void write_inputs(ReportWriter& out, const Result& result, const SolvedNetwork& solved);
void write_answer(ReportWriter& out, const SolvedNetwork& solved);
void write_working(ReportWriter& out, const SolvedNetwork& solved);

void write_inputs(ReportWriter& out, const Result& result, const SolvedClassifier& solved);
void write_answer(ReportWriter& out, const SolvedClassifier& solved);
void write_working(ReportWriter& out, const SolvedClassifier& solved);

void write_inputs(ReportWriter& out, const Result& result, const SolvedMarkov& solved);
void write_answer(ReportWriter& out, const SolvedMarkov& solved);
void write_working(ReportWriter& out, const SolvedMarkov& solved);

/// The value of each link that a model uses.
void write_links(ReportWriter& out, const Sheet& sheet, std::span<const double> slots);

/// The answer, where a network has decisions.
void write_policy(ReportWriter& out, const SolvedNetwork& solved);
/// Says so if an explanation is still to come, or was cut short.
void write_explanation_state(ReportWriter& out, const NetworkSolution& solution);

/// What stands while a model has problems.
void write_sound_part(ReportWriter& out, const SolvedTable& table);
void write_sound_part(ReportWriter& out, const SolvedRegister& risks);

/// One page for a steering committee: the verdict, the map, and the worst risks with the user's own columns.
void write_summary(ReportWriter& out, const SolvedRegister& risks);

inline constexpr std::array tier_names{Msg::tier_low, Msg::tier_medium, Msg::tier_high};
inline constexpr std::array rating_names{
    Msg::probability,    Msg::likelihood, Msg::severity,       Msg::controllability, Msg::probability_after,
    Msg::severity_after, Msg::cost_low,   Msg::cost_likely,    Msg::cost_high,       Msg::delay_low,
    Msg::delay_likely,   Msg::delay_high, Msg::response_price, Msg::impact_after};

// For a table or a tree. Each writes nothing where the model has no such thing.
void write_attitude(ReportWriter& out, const Plan& plan, std::span<const double> slots);
void write_utility(ReportWriter& out, const Preference& preference, const Objective& objective,
                   std::span<const double> slots);
void write_frontier(ReportWriter& out, const Plan& plan, std::span<const double> slots);

[[nodiscard]] Axis effect_axis(const Words& words, const Preference& preference);

/// How a gamble's value comes from its outcomes: "0.7 × 60 + 0.3 × (−80) = 18".
[[nodiscard]] std::string mixture(const ReportWriter& out, const Preference& preference,
                                  std::span<const double> weights, std::span<const double> values,
                                  double result);

[[nodiscard]] std::string net_benefit_step(const ReportWriter& out, const Preference& preference,
                                           double price, double effect, double money, double result);

[[nodiscard]] inline Argument measure_of(const Words& words, const Preference& preference) {
  return {"measure", words(preference.yardstick().name)};
}

/// The verdict on a choice among named options, of which `best` tie for the best.
[[nodiscard]] Verdict verdict_on(const Words& words, const Preference& preference,
                                 std::span<const std::string> names, std::span<const Sum> values,
                                 const Best& best);

/// The options as bars. If there are too many to show, the best come first.
void write_options(ReportWriter& out, Msg title, const Preference& preference,
                   std::span<const std::string> names, std::span<const Sum> values, const Best& best);

}  // namespace forkwise

// The views of What if.
#pragma once

#include "core/analysis/scenarios.hpp"
#include "core/analysis/study.hpp"
#include "core/analysis/two_way.hpp"
#include "core/report/writer.hpp"

namespace forkwise {

[[nodiscard]] std::string input_name(const Workbook& workbook, const VariedInput& input, const Words& words);

/// "Below 0.2, choose “Offer 400k”.", for an input that is now at `value`.
[[nodiscard]] std::string in_words(const Words& words, const Choices& choices, const Threshold& threshold,
                                   double value);

/// Which of the inputs matter.
[[nodiscard]] Verdict what_matters(const Words& words, const Workbook& workbook, const Choices& choices,
                                   std::span<const Swept> swept);

void write_tornado(ReportWriter& out, const Workbook& workbook, const Subject& subject,
                   std::span<const Swept> swept);
void write_one_way(ReportWriter& out, const Workbook& workbook, const Subject& subject, const Swept& swept);
void write_two_way(ReportWriter& out, const Workbook& workbook, const Subject& subject, const OptionMap& map);
void write_scenarios(ReportWriter& out, const Workbook& workbook, const Subject& subject,
                     const Comparison& comparison);
void write_profiles(ReportWriter& out, const Choices& choices, std::span<const Profile> profiles);
void write_study(ReportWriter& out, const Subject& subject, const StudyResult& study);

/// Options as the series of a chart: the first few that stand out have an ink and a name, and the rest are
/// gray.
[[nodiscard]] std::vector<Series> option_series(std::vector<Series> all, const std::vector<bool>& stands_out);

/// Net gain against the size of a sample.
void write_sample_sizes(ReportWriter& out, const std::string& name, std::vector<double> sizes,
                        std::vector<double> net_gains, double best);

}  // namespace forkwise

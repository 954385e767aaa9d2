// The parts of a classifier's reports that its editor also shows.
#pragma once

#include "core/report/kinds.hpp"

namespace forkwise {

[[nodiscard]] std::vector<std::string> action_names(const Words& words, const Classifier& classifier);

/// With the method that `auto` chose, where it is that.
[[nodiscard]] std::string record_title(const Words& words, const Learned& learned, std::size_t record);

/// The class that charts are about at first: the rarer of two, or else the first.
[[nodiscard]] Index class_of_interest(const Learned& learned);

/// A row for each method that was tried.
void write_comparison(ReportWriter& out, const SolvedClassifier& solved);
/// One method's confusion matrix, and its ROC and calibration for one class.
void write_track(ReportWriter& out, const SolvedClassifier& solved, std::size_t record, Index of_class);
void write_confusion(ReportWriter& out, const SolvedClassifier& solved, std::size_t record);

[[nodiscard]] Verdict cutoff_verdict(const Words& words, const SolvedClassifier& solved);
/// The histogram with its curves and thresholds, and an image's mask.
void write_cutoff_charts(ReportWriter& out, const SolvedClassifier& solved);
void write_cutoff_outcomes(ReportWriter& out, const SolvedClassifier& solved);
void write_cutoff_working(ReportWriter& out, const SolvedClassifier& solved);

/// By level of an image's channel: whether the mask is black there.
[[nodiscard]] std::array<bool, 256> masked_levels(const SolvedClassifier& solved);

}  // namespace forkwise

// What a classifier learned, and how it reasons about one case.
#pragma once

#include "core/classify/predictor.hpp"
#include "core/report/writer.hpp"

namespace forkwise {

void write_learned(ReportWriter& out, const Predictor& predictor);

/// Up to the posterior under the data's own priors.
void write_reasoning(ReportWriter& out, const Predictor& predictor, Case values);

[[nodiscard]] std::string method_title(const Words& words, ClassMethod method);
/// One line, for a menu.
[[nodiscard]] std::string method_purpose(const Words& words, ClassMethod method);

}  // namespace forkwise

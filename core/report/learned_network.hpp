// What was learned of a network, and how well the records bear it out.
#pragma once

#include "core/learn/network_learning.hpp"
#include "core/report/writer.hpp"

namespace forkwise {

void write_learning(ReportWriter& out, const LearnedNetwork& learned);

/// For a workbook's description.
[[nodiscard]] std::string learning_summary(const Words& words, const LearnedNetwork& learned,
                                           const NetworkLearning& options);

}  // namespace forkwise

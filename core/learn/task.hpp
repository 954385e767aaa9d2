// What is to be learned, checked and turned into numbers.
#pragma once

#include "core/learn/arcs.hpp"
#include "core/learn/network_learning.hpp"
#include "core/learn/prior.hpp"

namespace forkwise::network_learner {

/// The known network's nodes come first, then the other columns, and then the hidden nodes.
struct LearningTask {
  Nodes nodes;  // with their states, but no parents
  Cases cases;
  std::size_t missing_cells = 0;
  std::vector<Index> hidden;
  ArcRules rules;
  TablePrior prior;
  std::vector<Parents> starts;  // for a search; or the one graph that is given
  std::vector<Message> remarks;
};

[[nodiscard]] std::expected<LearningTask, Message> task_of(const Records& records,
                                                           const NetworkLearning& options, Progress progress);

/// Sets the rules and the starts, once the rest is there.
[[nodiscard]] std::expected<void, Message> set_arcs(LearningTask& task, const NetworkLearning& options);

/// Refuses tables that are too large for a network.
[[nodiscard]] std::expected<void, Message> check_entries(const Cases& cases, const Parents& parents);

}  // namespace forkwise::network_learner

// Made-up records for the learning of networks, and their scores straight from the definitions.
#pragma once

#include "core/learn/network_learning.hpp"
#include "tests/core/network_support.hpp"

namespace forkwise {

using ParentLists = std::vector<std::vector<Index>>;

/// Its nodes are A, B and so on, and their states s0, s1 and so on.
[[nodiscard]] Network lettered_network(const ParentLists& parents,
                                       const std::vector<std::vector<double>>& tables);
/// With two or three states a node, and no probability near 0.
[[nodiscard]] Network random_lettered_network(Random& random, Index nodes);

/// A column for each node. Each cell is missing with this chance.
[[nodiscard]] Records sampled_records(Random& random, const Network& network, std::size_t rows,
                                      double missing = 0);
/// Columns A, B and so on. A row is a word with a digit, or "?", for each. It stands as often as its count
/// says.
[[nodiscard]] Records spelled_records(const std::vector<std::pair<std::string, Index>>& rows);

[[nodiscard]] ParentLists parent_lists(const Network& network);
[[nodiscard]] bool is_acyclic_graph(const ParentLists& parents);

/// Of complete records. BDeu's prior is worth `prior_rows`.
[[nodiscard]] double defined_score(const Records& records, Index node, const std::vector<Index>& parents,
                                   Score score = Score::bic, double prior_rows = 1);
[[nodiscard]] double defined_score(const Records& records, const ParentLists& parents,
                                   Score score = Score::bic, double prior_rows = 1);

}  // namespace forkwise

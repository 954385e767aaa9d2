// Every limit on size and nesting. docs/limits.md lists them for users.
#pragma once

#include <cstddef>

namespace forkwise::limits {

inline constexpr std::size_t file_bytes = std::size_t{256} << 20U;
inline constexpr std::size_t json_values = 10'000'000;
inline constexpr std::size_t tree_depth = 10'000;
inline constexpr std::size_t tree_nodes = 1'000'000;
inline constexpr std::size_t formula_depth = 1'000;
inline constexpr std::size_t formula_bytes = 100'000;
inline constexpr std::size_t table_cells = 4'000'000;
inline constexpr std::size_t variables = 10'000;
inline constexpr std::size_t models = 1'000;

/// Small enough that no sum of amounts can overflow.
inline constexpr double amount = 1e100;

/// An experiment's decision rules are listed one by one up to this many.
inline constexpr std::size_t listed_rules = 100;

/// Combinations of outcomes among tree events that depend on each other.
inline constexpr std::size_t joint_outcomes = std::size_t{1} << 17U;

/// Branches rolled back to value a tree's events, each of which needs a rollback for every outcome.
inline constexpr std::size_t event_work = 30'000'000;

/// The text of all formulas in a tree that is made from a table.
inline constexpr std::size_t converted_bytes = std::size_t{32} << 20U;

}  // namespace forkwise::limits

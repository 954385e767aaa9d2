// NAME.fw.json, as docs/file-format.md describes it.
#pragma once

#include <array>
#include <expected>
#include <string>
#include <string_view>

#include "core/text/words.hpp"
#include "core/workbook/workbook.hpp"

namespace forkwise {

inline constexpr int format_version = 1;

/// A file whose cells are faulty or blank still opens: they become its Problems. One that could not be
/// kept whole is refused, with the place and the cause.
[[nodiscard]] std::expected<Workbook, std::string> read_workbook(std::string_view text, const Words& words);

/// In a stable layout, with a line for each row or node, so that it diffs well.
[[nodiscard]] std::string write_workbook(const Workbook& workbook);

/// How the file spells each enum, in the enum's order.
namespace spelling {
inline constexpr std::array<std::string_view, 6> kinds{"table",   "tree",       "risks",
                                                       "network", "classifier", "markov"};
inline constexpr std::array<std::string_view, 5> node_kinds{"chance", "deterministic", "noisy_max",
                                                            "decision", "utility"};
inline constexpr std::array<std::string_view, 3> methods{"exact", "sampling", "message_passing"};
inline constexpr std::array<std::string_view, 2> goals{"maximize", "minimize"};
inline constexpr std::array<std::string_view, 3> node_types{"decision", "chance", "end"};
inline constexpr std::array<std::string_view, 2> tree_values{"whole_path", "from_here"};
inline constexpr std::array<std::string_view, 3> separators{"1,234.5", "1.234,5", "1 234,5"};
inline constexpr std::array<std::string_view, 2> scales{"probability_scale", "severity_scale"};
inline constexpr std::array<std::string_view, 3> tiers{"low", "medium", "high"};
inline constexpr std::array<std::string_view, rating_count> ratings{
    "probability",    "likelihood", "severity", "controllability", "probability_after",
    "severity_after", "cost_low",   "cost",     "cost_high",       "delay_low",
    "delay",          "delay_high", "price",    "impact_after"};
inline constexpr std::array<std::string_view, 3> rules{"expected", "worst_case", "best_case"};
inline constexpr std::array<std::string_view, 3> experiment_forms{"likelihood", "counts", "success"};
}  // namespace spelling

}  // namespace forkwise

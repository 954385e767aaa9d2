// A risk register as project managers keep it in a spreadsheet.
#pragma once

#include "core/data/delimited.hpp"
#include "core/risks/solve.hpp"

namespace forkwise {

/// What a column holds. The first are the Ratings, in their order.
enum class ColumnUse : std::uint8_t {
  probability,
  likelihood,
  severity,
  controllability,
  probability_after,
  severity_after,
  cost_low,
  cost,
  cost_high,
  delay_low,
  delay,
  delay_high,
  price,
  impact_after,
  name,
  group,
  kept,
  left_out,
};

struct RegisterMapping {
  std::vector<ColumnUse> uses;  // by column; each but the last two at most once
  bool graded = false;          // probabilities are grades from 1 to 5

  /// Gives a column a use, and takes that use from any other.
  void assign(std::size_t column, ColumnUse use);

  [[nodiscard]] bool has(ColumnUse use) const { return std::ranges::contains(uses, use); }
  [[nodiscard]] bool is_complete() const {
    return has(ColumnUse::name) && has(ColumnUse::probability) && has(ColumnUse::severity);
  }
};

/// From the headings, and from the probabilities themselves.
[[nodiscard]] RegisterMapping guess_mapping(const Sheetful& sheet);

/// Whether the probabilities are all whole numbers from 1 to 5.
[[nodiscard]] bool looks_graded(const Sheetful& sheet, const RegisterMapping& mapping);

/// Whether the headings are a register's, rather than a payoff table's.
[[nodiscard]] bool looks_like_register(const Sheetful& sheet);

[[nodiscard]] Register read_register_sheet(const Sheetful& sheet, const RegisterMapping& mapping,
                                           DecimalMark mark);

/// The ratings as typed and the user's own columns, then the overall figure, rank and tier.
[[nodiscard]] Rows write_register_sheet(const Register& risks, const RegisterSolution& solution);

}  // namespace forkwise

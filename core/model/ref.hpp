// The address of anything that a user can type into. Problems and edits both use it.
#pragma once

#include <compare>
#include <cstdint>

namespace forkwise {

/// Names a model, a variable or a tree's node for as long as the workbook is open. Never saved.
using Id = std::uint32_t;
using Index = std::uint32_t;

inline constexpr Index none = ~Index{0};

/// The comments say which parts of a Ref each field uses, besides `owner`.
enum class Field : std::uint8_t {
  title,
  description,
  unit,
  decimals,
  separators,

  variable_name,  // owner: the variable
  variable_value,
  variable_low,
  variable_high,

  model_name,  // owner, here and below: the model
  goal,
  risk_attitude,

  optimism,
  state_name,  // column
  state_probability,
  action_name,      // row
  payoff,           // row, column
  experiment_name,  // part
  experiment_cost,
  experiment_counts,
  outcome_name,  // part, column
  likelihood,    // part, row: the state, column

  tree_values,
  discount_rate,
  node_name,  // row: the node's Id
  node_type,
  node_event,
  node_note,
  node_forced,
  node_probability,
  node_payoff,
  node_duration,
  node_branches,

  cause_name,  // row
  cause_group,
  cause_rating,  // row, column: a Rating
  cause_extra,   // row, column
  extra_name,    // column
  level_label,   // part: a ScaleKind, row
  level_value,
  level_meaning,
  tier_from,  // row
  tier_response,
};

struct Ref {
  Field field = Field::title;
  Id owner = 0;
  Index part = 0;
  Index row = 0;
  Index column = 0;  // `none` is the whole row

  auto operator<=>(const Ref&) const = default;

  [[nodiscard]] bool is_variable() const {
    return field >= Field::variable_name && field <= Field::variable_high;
  }

  [[nodiscard]] Ref with(Field other) const { return {other, owner, part, row, column}; }
  [[nodiscard]] Ref whole_row() const { return {field, owner, part, row, none}; }
};

}  // namespace forkwise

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
  scenario_name,   // row
  scenario_value,  // row, owner: the variable
  correlation,     // owner and row: the Ids of two variables

  variable_name,  // owner: the variable
  variable_value,
  variable_low,
  variable_high,
  variable_distribution,
  study_noise,
  study_cost,
  study_cost_each,

  model_name,  // owner, here and below: the model
  goal,
  risk_attitude,  // as an option, a ChanceRule
  risk_tolerance,
  utility,
  has_effects,
  willingness_to_pay,
  effect_unit,

  optimism,
  sequences,
  state_name,  // column
  state_probability,
  action_name,      // row
  payoff,           // row, column
  effect,           // row, column
  experiment_name,  // part
  experiment_cost,
  experiment_form,
  experiment_trials,
  experiment_cost_each,
  outcome_name,  // part, column
  likelihood,    // part, row: the state, column

  case_value,  // row: a classifier's attribute

  tree_values,
  discount_rate,
  node_name,  // row: the node's Id
  node_type,
  node_event,
  node_note,
  node_forced,
  node_probability,
  node_payoff,
  node_effect,
  node_duration,
  node_branches,

  net_method,
  net_draws,
  net_target,  // part: the node; as an option, the state
  net_node,    // part: the node. An Insert has a NodeKind as its row
  net_label,
  net_note,
  net_kind,
  net_state,       // part, column
  net_arc,         // part: the child, row: the parent
  net_entry,       // part, row, column
  net_finding,     // part; as an option, the state, or -1 for none
  net_likelihood,  // part, column

  markov_cycles,
  markov_cycle_length,
  markov_cohort,
  effect_discount_rate,
  markov_correction,  // as an option, a Correction
  markov_weight,
  markov_watched,   // as an option, the state
  markov_state,     // row
  markov_cell,      // row, column: a StateCell. With `none` as its row, the starting shares together
  markov_move,      // part: a MoveTable, row: from, column: to
  strategy_name,    // column
  strategy_cost,    // column
  strategy_effect,  // column
  parameter_name,   // row
  parameter_value,  // row, column: the strategy
  lookup_name,      // column
  lookup_key,       // row
  lookup_value,     // row, column
  symbol_name,      // column
  emission,         // row: the state, column
  markov_sequence,  // row

  budget,
  delay_cost,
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
    return field >= Field::variable_name && field < Field::model_name;
  }

  [[nodiscard]] Ref with(Field other) const { return {other, owner, part, row, column}; }
  [[nodiscard]] Ref whole_row() const { return {field, owner, part, row, none}; }
};

}  // namespace forkwise

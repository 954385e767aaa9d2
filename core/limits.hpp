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

/// Held-out probabilities that a classifier keeps for each method, to judge other losses by.
inline constexpr std::size_t kept_shares = 20'000;
/// Attributes of one case whose weight is worked out.
inline constexpr std::size_t case_reasons = 200;
/// Rows times classes in a file that is scored.
inline constexpr std::size_t scored_shares = 50'000'000;
/// The text of the records that a workbook holds.
inline constexpr std::size_t kept_record_bytes = std::size_t{32} << 20U;
/// A file of records, and what it unpacks to.
inline constexpr std::size_t records_bytes = std::size_t{2'000} << 20U;
inline constexpr std::size_t records_columns = 100'000;
inline constexpr std::size_t records_cells = 250'000'000;
/// A packed file may unpack to this much, and besides to `unpacked_ratio` times its size.
inline constexpr std::size_t unpacked_bytes = std::size_t{64} << 20U;
inline constexpr std::size_t unpacked_ratio = 500;
/// The most XML of an .xlsx file that is parsed at once: one row, or the list of its sheets or styles.
inline constexpr std::size_t xml_piece_bytes = std::size_t{64} << 20U;
inline constexpr std::size_t image_pixels = 64'000'000;

/// Small enough that no sum of amounts can overflow.
inline constexpr double amount = 1e100;

/// An experiment's decision rules are listed one by one up to this many.
inline constexpr std::size_t listed_rules = 100;

/// Combinations of outcomes among tree events that depend on each other.
inline constexpr std::size_t joint_outcomes = std::size_t{1} << 17U;

/// Branches rolled back to value a tree's events, each of which needs a rollback for every outcome.
inline constexpr std::size_t event_work = 30'000'000;

/// Beyond this, binomial coefficients overflow.
inline constexpr std::size_t trials = 1'000;
/// Payoffs weighed in the search for the best size of a sample.
inline constexpr double sample_size_work = 4e6;
/// The nodes of a table when it is laid out as a tree, as What if and Simulate do.
inline constexpr std::size_t analyzed_steps = 1'000'000;
/// A model's typed numbers that What if can vary without their being variables.
inline constexpr std::size_t varied_numbers = 500;
inline constexpr std::size_t scenarios = 100;
inline constexpr std::size_t correlated_variables = 500;
inline constexpr std::size_t draws = 1'000'000'000;
/// Options times uncertain variables, for each of which a simulation keeps a table.
inline constexpr std::size_t simulated_tables = 20'000;
/// Variables whose worth is found together.
inline constexpr std::size_t group_size = 20;
/// Sets of mitigations that are kept at once while the best is sought.
inline constexpr std::size_t mitigation_sets = 2'000'000;
/// The text of all formulas in a tree that is made from a table.
inline constexpr std::size_t converted_bytes = std::size_t{32} << 20U;

inline constexpr std::size_t classes = 1'000;
/// Of a category that a classifier learns from.
inline constexpr std::size_t attribute_labels = 60'000;
/// Classes times the labels of all attributes, a number counting as two and a missing value as one more.
inline constexpr std::size_t lesson_entries = 2'000'000;
/// The numbers that one classifier holds. Its tree stops growing there.
inline constexpr std::size_t predictor_entries = 3'000'000;
/// Numbers and labels that a discriminant weighs. Of more, it takes those that tell most by themselves.
inline constexpr std::size_t discriminant_terms = 200;
inline constexpr std::size_t cascade_stages = 6;
inline constexpr std::size_t folds = 100;
/// Rows times classes in the forecasts of one cross-validation.
inline constexpr std::size_t forecast_entries = 600'000;

inline constexpr std::size_t network_nodes = 100'000;
inline constexpr std::size_t node_states = 10'000;
inline constexpr std::size_t node_parents = 1'000;
/// In all the tables of one network. Its workbook must stay within `json_values`.
inline constexpr std::size_t network_entries = 4'000'000;
/// What exact inference may hold at once. Past this it conditions on a cutset.
inline constexpr double inference_bytes = 1e9;
/// Multiplications for one answer.
inline constexpr double inference_work = 1e11;
/// Likewise for each part of an explanation, and for the worth of observing every node.
inline constexpr double explanation_work = 3e9;
/// Likewise for one of the many answers that What if and Simulate need.
inline constexpr double analyzed_work = 3e6;
/// A network with no more entries than this has each of them open to What if.
inline constexpr std::size_t varied_entries = 1'000;
inline constexpr std::size_t network_draws = 10'000'000;
/// The nodes of a tree that is made from an influence diagram.
inline constexpr std::size_t unfolded_nodes = 20'000;

inline constexpr std::size_t markov_states = 1'000;
inline constexpr std::size_t markov_symbols = 10'000;
inline constexpr std::size_t strategies = 100;
inline constexpr std::size_t markov_parameters = 500;
inline constexpr std::size_t cycles = 100'000;
/// The numbers that a Markov model's formulas work out, over all cycles and strategies.
inline constexpr std::size_t markov_slots = 3'000'000;
/// Cycles times states over all strategies, a tunnel counting as one state for each of its cycles.
inline constexpr std::size_t trace_entries = 10'000'000;
/// Likewise, cycles times transitions.
inline constexpr std::size_t cohort_work = 200'000'000;
/// Past this many states, the long run is not worked out.
inline constexpr std::size_t long_run_states = 300;
/// Steps times states, in the sequences that a model itself holds.
inline constexpr std::size_t sequence_entries = 2'000'000;

/// Of links within links.
inline constexpr std::size_t link_depth = 50;
/// The models that are worked out for one link.
inline constexpr std::size_t link_runs = 2'000;

/// The nodes among which arcs are sought.
inline constexpr std::size_t searched_nodes = 2'000;
/// In one table that a search chooses.
inline constexpr std::size_t searched_entries = 65'536;
/// Of a node that is learned. A column's rarest labels past this share one state.
inline constexpr std::size_t learned_states = 250;
/// Rows times nodes.
inline constexpr std::size_t learned_cells = 500'000'000;
inline constexpr std::size_t hidden_nodes = 100;
inline constexpr std::size_t resamples = 10'000;
inline constexpr std::size_t prior_rows = 1'000'000'000;
/// Multiplications to infer what is missing from one row.
inline constexpr double row_inference_work = 1e8;

}  // namespace forkwise::limits

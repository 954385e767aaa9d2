// A Markov model: a cohort that moves among states, what that costs under each strategy, and what is seen of
// it.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/model/edit.hpp"
#include "core/text/words.hpp"

namespace forkwise {

/// Names that a Markov model's formulas know.
inline constexpr std::string_view cycle_name = "cycle";            // 1 for the first
inline constexpr std::string_view cycles_name = "cycles";          // how many there are
inline constexpr std::string_view state_time_name = "state_time";  // 1 in the first cycle of a stay

[[nodiscard]] inline bool is_markov_word(std::string_view name) {
  return name == cycle_name || name == cycles_name || name == state_time_name;
}

/// A state's own cells. Blank is 0.
enum class StateCell : std::uint8_t {
  start,  // its share of the cohort. If all are blank, everyone starts in the first state
  cost,   // for each cycle
  effect,
  entry_cost,  // once on each arrival, and at the start
  entry_effect,
  tunnel,  // the most that state_time counts to; if blank, as far as it gets
};
inline constexpr std::size_t state_cells = 6;

/// The tables with a row and a column for each state.
enum class MoveTable : std::uint8_t { chance, cost, effect };

struct MarkovState {
  std::string name;
  std::array<Cell, state_cells> cells;
  /// By MoveTable, then by the state moved to. Blank is 0, but a blank chance of staying takes the rest.
  std::array<std::vector<Cell>, 3> moves;
  std::vector<Cell> emissions;  // by symbol. Blank is 0

  [[nodiscard]] const Cell& operator[](StateCell cell) const { return cells.at(std::to_underlying(cell)); }
  [[nodiscard]] const std::vector<Cell>& operator[](MoveTable table) const {
    return moves.at(std::to_underlying(table));
  }

  bool operator==(const MarkovState&) const = default;
};

struct MarkovStrategy {
  std::string name;
  Cell cost;  // once for each member, at the start
  Cell effect;

  bool operator==(const MarkovStrategy&) const = default;
};

/// A name for the model's formulas, whose value may differ by strategy and by cycle.
struct MarkovParameter {
  std::string name;
  std::vector<Cell> values;  // by strategy. A blank one is as the first

  bool operator==(const MarkovParameter&) const = default;
};

/// Columns of numbers beside one column of keys. Each column is a table for lookup(), without its blank rows.
struct LookupTables {
  struct Column {
    std::string name;
    std::vector<Cell> values;  // by key

    bool operator==(const Column&) const = default;
  };

  std::vector<Cell> keys;
  std::vector<Column> columns;

  bool operator==(const LookupTables&) const = default;
};

/// When, within a cycle, the cohort is counted for its states' costs and effects.
enum class Correction : std::uint8_t { trapezoid, start, end, simpson, custom };
inline constexpr std::array<std::string_view, 5> correction_keys{"trapezoid", "start", "end", "simpson",
                                                                 "custom"};

/// Always has a state and a strategy.
struct Markov {
  Objective objective{.goal = Goal::minimize};
  Cell cycles = 20.0;
  Cell cycle_length;  // in the discount rate's unit of time; 1 if blank
  Cell cohort;        // its size; 1 if blank
  Cell discount_rate;
  Cell effect_discount_rate;  // as that of costs, if blank
  Correction correction = Correction::trapezoid;
  Cell weight;        // if the correction is custom: of the count after `cycle` cycles, from 0
  Index watched = 0;  // the state that analyses follow, where there are no costs or effects

  std::vector<Shared<MarkovState>> states;
  std::vector<MarkovStrategy> strategies{{}};
  std::vector<MarkovParameter> parameters;
  Shared<LookupTables> tables;

  std::vector<std::string> symbols;  // with any, the states are hidden
  /// Sequences of symbols, as typed: apart by commas, or else by spaces. "?" is a step at which nothing was
  /// seen.
  Shared<std::vector<std::string>> sequences;

  /// A state with cells for this model's tables, all blank.
  [[nodiscard]] MarkovState blank_state(std::string name) const;
  /// Whether any cost or effect is filled in.
  [[nodiscard]] bool has_rewards() const;

  bool operator==(const Markov&) const = default;
};

/// A chain with these states and blank tables.
[[nodiscard]] Markov markov_of(std::span<const std::string> states, std::vector<std::string> symbols = {});

[[nodiscard]] std::string state_name(const Words& words, const Markov& markov, std::size_t state);
[[nodiscard]] std::string strategy_name(const Words& words, const Markov& markov, std::size_t strategy);
[[nodiscard]] std::string symbol_name(const Words& words, const Markov& markov, std::size_t symbol);

/// Renaming a parameter, a look-up table or a symbol renames it wherever the model uses it.
void apply(Markov& markov, const ModelEdit& edit);
void change_cells(Markov& markov, const CellChange& changed);

/// The cell that a Ref addresses, or null.
[[nodiscard]] const Cell* cell_at(const Markov& markov, const Ref& at);

}  // namespace forkwise

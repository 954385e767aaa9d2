// Puts a Markov model's cells on a sheet, once for each strategy, cycle and length of stay that makes a
// difference.
#pragma once

#include <map>

#include "core/markov/markov.hpp"
#include "core/model/sheet.hpp"

namespace forkwise {

/// When a cell is worked out.
struct Occasion {
  Index strategy = 0;
  Index cycle = 1;
  Index state_time = 1;
};

/// What a cell's value changes with.
struct Dependence {
  bool strategy = false;
  bool cycle = false;
  bool state_time = false;

  Dependence& operator|=(Dependence other) {
    return *this = {strategy || other.strategy, cycle || other.cycle, state_time || other.state_time};
  }
};

/// The `part` of a Ref on a Markov model's sheet. It says which of a cell's occasions is meant.
struct DetailedPart {
  Index part = 0;
  Index strategy = none;
  Index cycle = none;

  [[nodiscard]] Index packed() const { return part | ((strategy + 1) << 2U) | ((cycle + 1) << 10U); }
  [[nodiscard]] static DetailedPart of(Index packed) {
    return {packed & 3U, ((packed >> 2U) & 255U) - 1, (packed >> 10U) - 1};
  }
};

class MarkovCells {
 public:
  /// All three must outlive it.
  MarkovCells(const Markov& markov, Id model, SheetBuilder& builder, Index cycles);

  [[nodiscard]] Dependence dependence(const Cell& cell, Index strategy);
  [[nodiscard]] Dependence parameter_dependence(Index place, Index strategy);
  /// A blank cell is 0.
  Slot slot(const Cell& cell, const Ref& at, Rule rule, Occasion when);
  /// Probabilities that add up to 1.
  Shares shares(std::vector<SheetBuilder::Entry> entries, const Ref& whole, Occasion when);
  Slot parameter(Index place, Occasion when);

  /// After which it makes no more slots, and gives 0 for each.
  [[nodiscard]] bool is_full() const;

 private:
  struct Known {
    enum class Mark : std::uint8_t { fresh, open, circular, done } mark = Mark::fresh;
    Dependence dependence;
  };

  [[nodiscard]] bool claim(const std::string& name, const Ref& at);
  void bind_table(Index column);
  [[nodiscard]] Index column_for(Index place, Index strategy) const;
  [[nodiscard]] Ref detailed(Ref at, Dependence dependence, Occasion when) const;
  Slot whole_number(Index number);

  const Markov& markov_;
  Id model_;
  SheetBuilder& builder_;
  std::unordered_map<std::string_view, Index> names_;  // a parameter's place, or `none` for a table
  std::vector<Known> known_;                           // by parameter and strategy
  std::vector<Index> path_;
  std::vector<Slot> whole_numbers_;
  Slot withheld_;
  /// By a cell, and the slots of the model's own names in it; or by a row, and the slots of its cells.
  std::map<std::pair<Ref, std::vector<Slot>>, Slot> compiled_;
  std::map<std::array<Index, 4>, Slot> parameters_;  // by place and occasion
};

}  // namespace forkwise

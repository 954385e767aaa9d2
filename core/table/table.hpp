// A payoff or loss table, with the experiments that could be bought before choosing.
#pragma once

#include <string>
#include <vector>

#include "core/model/edit.hpp"

namespace forkwise {

struct State {
  std::string name;
  Cell probability;

  bool operator==(const State&) const = default;
};

struct Action {
  std::string name;
  std::vector<Cell> payoffs;  // one per state

  bool operator==(const Action&) const = default;
};

struct Experiment {
  std::string name;
  Cell cost;
  std::vector<std::string> outcomes;
  std::vector<std::vector<Cell>> likelihood;  // one row per state, one column per outcome
  bool counts = false;                        // the rows are a track record, not probabilities

  bool operator==(const Experiment&) const = default;
};

/// Always has at least one state and one action, and each experiment at least one outcome.
struct Table {
  Objective objective;
  Cell optimism;  // Hurwicz's weight on the best case; a half if blank
  std::vector<State> states;
  std::vector<Shared<Action>> actions;
  std::vector<Shared<Experiment>> experiments;

  /// Without any, only the criteria for ignorance apply.
  [[nodiscard]] bool has_probabilities() const;

  bool operator==(const Table&) const = default;
};

void apply(Table& table, const ModelEdit& edit);
void change_cells(Table& table, const CellChange& changed);

}  // namespace forkwise

// A payoff or loss table, with the experiments that could be bought before choosing.
#pragma once

#include <string>
#include <vector>

#include "core/model/edit.hpp"
#include "core/text/words.hpp"

namespace forkwise {

struct State {
  std::string name;
  Cell probability;

  bool operator==(const State&) const = default;
};

struct Action {
  std::string name;
  std::vector<Cell> payoffs;  // one per state
  std::vector<Cell> effects;  // likewise, if the table has effects

  bool operator==(const Action&) const = default;
};

/// What an experiment's rows hold.
enum class ExperimentForm : std::uint8_t {
  likelihoods,
  counts,  // a track record
  trials,  // one cell: the chance that one trial succeeds. The outcome is the number of successes.
};

struct Experiment {
  std::string name;
  Cell cost;
  std::vector<std::string> outcomes;
  std::vector<std::vector<Cell>> likelihood;  // one row per state, one column per outcome
  ExperimentForm form = ExperimentForm::likelihoods;
  Cell trials;
  Cell cost_each;  // of a trial

  /// The number of trials, or 0 if it is not a whole number within the limit.
  [[nodiscard]] std::size_t trial_count() const;
  [[nodiscard]] std::size_t outcome_count() const {
    return form == ExperimentForm::trials ? trial_count() + 1 : outcomes.size();
  }

  bool operator==(const Experiment&) const = default;
};

/// Always has at least one state and one action, and each experiment at least one outcome.
struct Table {
  Objective objective;
  Cell optimism;  // Hurwicz's weight on the best case; a half if blank
  std::vector<State> states;
  std::vector<Shared<Action>> actions;
  std::vector<Shared<Experiment>> experiments;

  bool sequences = false;  // a second experiment may be bought after the outcome of a first

  /// Without any, only the criteria for ignorance apply.
  [[nodiscard]] bool has_probabilities() const;

  bool operator==(const Table&) const = default;
};

[[nodiscard]] std::string action_name(const Words& words, const Table& table, std::size_t action);
[[nodiscard]] std::string state_name(const Words& words, const Table& table, std::size_t state);
[[nodiscard]] std::string outcome_name(const Words& words, const Table& table, std::size_t experiment,
                                       std::size_t outcome);

/// The number of ways to have 0, 1 ... `trials` successes.
[[nodiscard]] std::vector<double> binomial_coefficients(std::size_t trials);

void apply(Table& table, const ModelEdit& edit);
void change_cells(Table& table, const CellChange& changed);

}  // namespace forkwise

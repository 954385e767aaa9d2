// A workbook is a value: copies share all that did not change.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "core/classify/classifier.hpp"
#include "core/markov/markov.hpp"
#include "core/network/network.hpp"
#include "core/risks/register.hpp"
#include "core/table/table.hpp"
#include "core/tree/tree.hpp"

namespace forkwise {

using ModelBody = std::variant<Shared<Table>, Shared<Tree>, Shared<Register>, Shared<Network>,
                               Shared<Classifier>, Shared<Markov>>;

// NOLINTNEXTLINE(bugprone-exception-escape): immer does not mark its moves noexcept, though they cannot throw
struct Model {
  Id id = 0;
  std::string name;
  ModelBody body;

  /// The body, if it is of this kind.
  template <class Kind>
  [[nodiscard]] const Kind* as() const {
    const auto* shared = std::get_if<Shared<Kind>>(&body);
    return shared != nullptr ? &shared->get() : nullptr;
  }

  /// Null for a kind that decides nothing.
  [[nodiscard]] const Objective* objective() const;

  /// Whether the two share one body, which is quick to tell and means that they are equal.
  [[nodiscard]] bool shares_body(const Model& other) const;

  bool operator==(const Model&) const = default;
};

/// How alike two uncertain variables' ranks are, from -1 to 1.
struct Correlation {
  Id first = 0;
  Id second = 0;
  Cell rank;

  bool operator==(const Correlation&) const = default;
};

/// Other values for some of the variables, saved under a name.
struct Scenario {
  std::string name;
  std::vector<std::pair<Id, Cell>> values;  // by rising Id

  [[nodiscard]] const Cell* find(Id variable) const;

  bool operator==(const Scenario&) const = default;
};

/// The rows that a model was learned from, which a workbook holds only if the user asks.
struct KeptRecords {
  std::string name;
  std::string text;  // as CSV; empty if there are none

  bool operator==(const KeptRecords&) const = default;
};

struct Workbook {
  std::string title;
  std::string description;
  NumberStyle style;
  Shared<std::vector<Variable>> variables;
  std::vector<Correlation> correlations;  // each pair at most once
  Shared<std::vector<Scenario>> scenarios;
  std::vector<Model> models;
  Shared<KeptRecords> records;
  Id next_id = 1;  // for a new model or variable

  [[nodiscard]] const Model* model(Id id) const;
  [[nodiscard]] const Variable* variable(Id id) const;

  bool operator==(const Workbook&) const = default;
};

/// Adds a model after the others. It takes the workbook's `next_id`, as a variable does from an Insert.
struct AddModel {
  std::string name;
  ModelBody body;
};

/// Puts the result of a larger change, such as a paste or a flip, in a model's place.
struct ReplaceModel {
  Id model = 0;
  ModelBody body;
};

using Edit =
    std::variant<SetText, SetOption, Insert, Remove, Move, AddModel, ReplaceModel, Shared<KeptRecords>>;

/// An edit whose target does not exist changes nothing. Renaming a variable renames it in every formula,
/// and removing one leaves its value there. Links follow the names of models and of their results.
[[nodiscard]] Workbook apply(Workbook workbook, const Edit& edit);

/// Changes every cell and every distribution. A model in which nothing changes keeps its body.
void change_formulas(Workbook& workbook, const CellChange& changed,
                     const std::function<std::string(const std::string&)>& changed_distribution);

[[nodiscard]] Workbook with_scenario(Workbook workbook, const Scenario& scenario);

/// Why a variable cannot take this name: formulas would lose track of it.
[[nodiscard]] std::optional<Message> fault_in_name(const Workbook& workbook, const Variable& variable,
                                                   const std::string& name);

}  // namespace forkwise

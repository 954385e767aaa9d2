// A Markov model's tables, as grids.
#pragma once

#include "core/scene/markov_diagram.hpp"
#include "ui/editors/grid.hpp"

namespace forkwise::ui {

/// A solved model at one moment. It owns what it reads.
struct MarkovView {
  std::shared_ptr<const Result> result;
  const Words& words;
  MarkovMoment moment;

  [[nodiscard]] const Markov& markov() const { return *result->model.as<Markov>(); }
  [[nodiscard]] Index states() const { return static_cast<Index>(markov().states.size()); }
  [[nodiscard]] Ref ref(Field field, std::size_t row = 0, std::size_t column = 0) const {
    return {field, result->model.id, 0, static_cast<Index>(row), static_cast<Index>(column)};
  }

  /// A number or a formula, with what it comes to.
  [[nodiscard]] GridCell input(const Ref& at) const;
};

[[nodiscard]] GridModel moves_grid(Session& session, const MarkovView& view, MoveTable table);
[[nodiscard]] GridModel states_grid(const MarkovView& view, std::vector<StateCell> columns);
[[nodiscard]] GridModel strategies_grid(const MarkovView& view, bool has_amounts);
[[nodiscard]] GridModel lookups_grid(Session& session, const MarkovView& view);
[[nodiscard]] GridModel emissions_grid(const MarkovView& view);
[[nodiscard]] GridModel sequences_grid(Session& session, const MarkovView& view);

// Each takes a pasted block as a whole if it has the shape for that, and then returns true.

/// A square with the same names along its top and side. They find their states, or make them.
bool take_matrix(Session& session, const MarkovView& view, MoveTable table, const std::string& text,
                 bool at_corner);

/// Columns under their names, beside keys such as 40, 40-44 or 85+. Other tables keep their rows.
bool take_lookups(Session& session, const MarkovView& view, const std::string& text);

/// Rows of symbols, or one column of them.
bool take_sequences(Session& session, const MarkovView& view, const std::string& text);

}  // namespace forkwise::ui

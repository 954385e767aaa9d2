// A Markov model as a state diagram: each state filled with its share of the cohort, and each arrow with its
// chance.
#pragma once

#include "core/scene/markov_layout.hpp"
#include "core/workbook/solver.hpp"

namespace forkwise {

/// The chances are those during the cycle, and the shares those after it. Cycle 0 is the start.
struct MarkovMoment {
  Index strategy = 0;
  Index cycle = 1;
};

/// A state, or with `to` one of its arrows.
struct DiagramPart {
  Index from = none;
  Index to = none;

  bool operator==(const DiagramPart&) const = default;
};

/// The part of a model that a diagram shows. The graph numbers the states by their places in `states`.
struct StateChart {
  std::vector<Index> states;  // rising
  StateGraph graph;

  [[nodiscard]] DiagramPart part(const StateArrow& arrow) const {
    return {states[arrow.from], states[arrow.to]};
  }
};

inline constexpr std::size_t most_drawn_states = 12;

/// Of a large model, the states nearest to `center`. The `typed` arrow, if any, is there even while it is
/// blank.
[[nodiscard]] StateChart chart_of(const Result& result, Index center, DiagramPart typed, float width,
                                  const Words& words, const Measure& measure);

/// Whether no arrow leaves it.
[[nodiscard]] bool is_absorbing(const Markov& markov, Index state);

/// The cell of an arrow's chance.
[[nodiscard]] Ref chance_ref(const Result& result, DiagramPart arrow);

/// What a cell comes to at that moment.
[[nodiscard]] double value_at(const Result& result, const Ref& at, MarkovMoment moment);

/// Withheld while there is no answer.
[[nodiscard]] double share_in(const Result& result, Index state, MarkovMoment moment);

/// In a crowd, only the selected state's arrows have labels.
[[nodiscard]] inline bool has_label(const StateChart& chart, const StateArrow& arrow, DiagramPart selected) {
  return !chart.graph.is_crowded() || chart.states[arrow.from] == selected.from;
}

[[nodiscard]] Polygon ellipse_in(const Box& box, Ink fill, Ink edge = Ink::none, float edge_width = 1);

[[nodiscard]] Scene draw_states(const Result& result, const StateChart& chart, const StateLayout& layout,
                                MarkovMoment moment, DiagramPart selected, const Words& words,
                                const Measure& measure);

/// In the first cycle of the first strategy, with a caption that says so.
[[nodiscard]] Scene whole_markov(const Result& result, float width, const Words& words,
                                 const Measure& measure);

}  // namespace forkwise

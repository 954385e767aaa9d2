#include "core/scene/markov_diagram.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/scene/network_diagram.hpp"
#include "core/scene/typeset.hpp"

namespace forkwise {
namespace {

constexpr Font state_font{13, true};

const Cell& chance_cell(const Markov& markov, Index from, Index to) {
  return (*markov.states[from])[MoveTable::chance][to];
}

bool is_filled_in(const Cell& chance) {
  return !chance.is_blank() && (chance.number() == nullptr || *chance.number() != 0);
}

/// Outward from one state, along arrows either way, but not on through a state that all may end in.
std::vector<Index> states_near(const Markov& markov, Index center, DiagramPart typed) {
  const auto count = static_cast<Index>(markov.states.size());
  std::vector<Index> near;
  const auto add = [&](Index state) {
    if (state < count && near.size() < most_drawn_states && !std::ranges::contains(near, state))
      near.push_back(state);
  };
  const auto each_from = [&](Index state, const auto& act) {
    for (Index step = 1; step < count && near.size() < most_drawn_states; ++step) {
      if (state + step < count) act(state + step);
      if (step <= state) act(state - step);
    }
  };
  for (const Index state : {center, typed.from, typed.to}) add(state);
  for (std::size_t i = 0; i < near.size(); ++i) {
    const Index state = near[i];
    if (i > 0 && is_absorbing(markov, state)) continue;
    each_from(state, [&](Index to) { add(is_filled_in(chance_cell(markov, state, to)) ? to : none); });
    each_from(state, [&](Index from) { add(is_filled_in(chance_cell(markov, from, state)) ? from : none); });
  }
  each_from(near.front(), add);
  std::ranges::sort(near);
  return near;
}

/// A blank chance of staying is the rest, of which plain numbers may leave none.
bool has_loop(const Result& result, Index state) {
  const std::vector<Cell>& row = (*result.model.as<Markov>()->states[state])[MoveTable::chance];
  if (!row[state].is_blank()) return is_filled_in(row[state]);
  if (std::ranges::any_of(row, &Cell::is_rest)) return false;
  return std::ranges::any_of(
             row, [](const Cell& cell) { return cell.formula() != nullptr && !cell.is_constant(); }) ||
         value_at(result, chance_ref(result, {state, state}), {}) != 0;
}

Point on_ellipse(const Box& box, float angle) {
  return {box.center().x + (box.width / 2 * std::cos(angle)),
          box.center().y + (box.height / 2 * std::sin(angle))};
}

/// The bottom of an ellipse, up to the level that takes this share of its area.
Polygon filled_to(const Box& box, double share, Ink fill) {
  constexpr int steps = 56;
  double low = 0;
  double high = std::numbers::pi;
  for (int i = 0; i < 20; ++i) {
    const double half = (low + high) / 2;
    (half - (std::sin(2 * half) / 2) < share * std::numbers::pi ? low : high) = half;
  }
  Polygon polygon{.fill = fill};
  const double spread = share >= 1 ? std::numbers::pi * steps / (steps + 1) : high;
  for (int i = 0; i <= steps; ++i)
    polygon.points.push_back(
        on_ellipse(box, static_cast<float>((std::numbers::pi / 2) + (spread * ((2.0 * i / steps) - 1)))));
  return polygon;
}

Ink ink_for(const Problem* problem, Ink usual) {
  if (problem == nullptr) return usual;
  return problem->kind == Problem::Kind::missing ? Ink::chance : Ink::danger;
}

class StatePainter {
 public:
  StatePainter(const Result& result, MarkovMoment moment, const Words& words, const Measure& measure)
      : result_(result),
        markov_(*result.model.as<Markov>()),
        moment_(moment),
        words_(words),
        measure_(measure) {}

  void add_state(Scene& scene, Index state, const Box& box) const {
    const double share = share_in(result_, state, moment_);
    const bool absorbs = is_absorbing(markov_, state);
    const Problem* problem = result_.problem_at(chance_ref(result_, {state, none}));
    if (problem == nullptr) problem = result_.problem_at({Field::markov_state, result_.model.id, 0, state});
    const Ink edge = ink_for(problem, absorbs ? Ink::muted : Ink::accent);
    const Box inside = absorbs ? box.inset(4, 4) : box;
    scene.add(ellipse_in(box, Ink::surface));
    if (share > 0.001) scene.add(filled_to(inside, share, absorbs ? Ink::area_6 : Ink::area_1));
    scene.add(ellipse_in(box, Ink::none, edge, 1.5F));
    if (absorbs) scene.add(ellipse_in(inside, Ink::none, edge));

    const float width = box.width - 22;
    const std::string name = state_name(words_, markov_, state);
    const Font font = measure_(name, state_font) <= width ? state_font : Font{11.5F, true};
    const std::vector<std::string> lines =
        widest_word(name, font, measure_) > width ? std::vector{name} : wrapped(name, width, font, measure_);
    const std::size_t shown = std::min<std::size_t>(lines.size(), 2);
    Point at{box.center().x, box.center().y - (7 * static_cast<float>(shown - (std::isnan(share) ? 1 : 0)))};
    for (std::size_t i = 0; i < shown; ++i, at.y += 14) {
      const std::string line = i + 1 < shown ? lines[i] : join(std::span(lines).subspan(i), " ");
      scene.add(Text{at, elided(line, width, font, measure_), font, Ink::text, Align::center});
    }
    if (!std::isnan(share))
      scene.add(Text{{at.x, at.y + 2},
                     share > 0 && share < 0.001 ? "< " + words_.percent(0.001) : words_.percent(share),
                     fonts::small,
                     Ink::text,
                     Align::center});
  }

  void add_line(Scene& scene, DiagramPart arrow, std::vector<Point> points, Ink ink) const {
    constexpr float head = 9;
    const Ref at = chance_ref(result_, arrow);
    const double chance = value_at(result_, at, moment_);
    // The head lies along the last stretch, which must be as long as it is.
    const Point tip = points.back();
    while (points.size() > 2 &&
           std::hypot(points[points.size() - 2].x - tip.x, points[points.size() - 2].y - tip.y) <= head)
      points.erase(points.end() - 2);
    const float weight = chance > 0 && arrow.from != arrow.to ? static_cast<float>(std::min(chance, 1.0)) : 0;
    add_arrow(scene, std::move(points), ink_for(result_.problem_at(at), ink), 1.3F + (1.4F * weight), head,
              chance == 0);
  }

  void add_label(Scene& scene, DiagramPart arrow, const Box& room, bool is_selected) const {
    const Ref at = chance_ref(result_, arrow);
    const double chance = value_at(result_, at, moment_);
    const Problem* problem = result_.problem_at(at);
    const Cell& cell = chance_cell(markov_, arrow.from, arrow.to);
    const std::string typed = cell.is_blank() ? words_(Msg::the_rest) : cell.text();
    const std::string text =
        std::isnan(chance) ? elided(typed, room.width, fonts::small, measure_) : words_.probability(chance);
    const Ink usual = cell.is_blank() || cell.is_rest() ? Ink::muted : Ink::text;
    const Ink ink = ink_for(problem, is_selected ? Ink::accent : usual);
    const Box pill = room.inset((room.width - measure_(text, fonts::small) - 10) / 2, 0);
    scene.add(Rect{pill, is_selected ? Ink::accent_soft : Ink::surface, 6,
                   is_selected || problem != nullptr ? ink : Ink::none});
    scene.add(Text{pill.center(), text, fonts::small, ink, Align::center});
  }

 private:
  const Result& result_;
  const Markov& markov_;
  MarkovMoment moment_;
  const Words& words_;
  const Measure& measure_;
};

}  // namespace

bool is_absorbing(const Markov& markov, Index state) {
  for (Index to = 0; to < markov.states.size(); ++to) {
    if (to != state && is_filled_in(chance_cell(markov, state, to))) return false;
  }
  return true;
}

Ref chance_ref(const Result& result, DiagramPart arrow) {
  return {Field::markov_move, result.model.id, std::to_underlying(MoveTable::chance), arrow.from, arrow.to};
}

double value_at(const Result& result, const Ref& at, MarkovMoment moment) {
  const auto& solved = std::get<SolvedMarkov>(result.solved);
  return solved.plan->value_at(at, solved.slots, moment.strategy, std::max<Index>(moment.cycle, 1));
}

double share_in(const Result& result, Index state, MarkovMoment moment) {
  const std::vector<StrategyCourse>& courses = std::get<SolvedMarkov>(result.solved).solution.courses;
  if (moment.strategy >= courses.size() || moment.cycle >= courses[moment.strategy].trace.rows())
    return withheld;
  const auto counts = courses[moment.strategy].trace[moment.cycle];
  return counts[state] / std::ranges::fold_left(counts, 0.0, std::plus());
}

StateChart chart_of(const Result& result, Index center, DiagramPart typed, float width, const Words& words,
                    const Measure& measure) {
  const Markov& markov = *result.model.as<Markov>();
  StateChart chart{states_near(markov, center, typed)};
  StateGraph& graph = chart.graph;
  graph.states = static_cast<Index>(chart.states.size());
  graph.width = width;
  float widest = 0;
  for (Index from = 0; from < graph.states; ++from) {
    widest = std::max(widest, measure(state_name(words, markov, chart.states[from]), state_font));
    for (Index to = 0; to < graph.states; ++to) {
      const DiagramPart part = chart.part({from, to});
      if (part == typed ||
          (from == to ? has_loop(result, part.from) : is_filled_in(chance_cell(markov, part.from, part.to))))
        graph.arrows.push_back({from, to});
    }
  }
  const bool is_tight = graph.states > 6 || width < 440;
  graph.radii = {
      std::clamp(4 * std::ceil((widest + 24) / 8), is_tight ? 40.0F : 48.0F, is_tight ? 52.0F : 64.0F),
      is_tight ? 30.0F : 34.0F};
  return chart;
}

Polygon ellipse_in(const Box& box, Ink fill, Ink edge, float edge_width) {
  return {filled_to(box, 1, fill).points, fill, edge, edge_width};
}

Scene draw_states(const Result& result, const StateChart& chart, const StateLayout& layout,
                  MarkovMoment moment, DiagramPart selected, const Words& words, const Measure& measure) {
  const StatePainter painter(result, moment, words, measure);
  Scene scene{chart.graph.width, layout.height};
  Scene front;
  Scene labels;
  for (std::size_t i = 0; i < layout.routes.size(); ++i) {
    const DiagramPart arrow = chart.part(chart.graph.arrows[i]);
    if (has_label(chart, chart.graph.arrows[i], selected)) {
      painter.add_line(front, arrow, layout.routes[i].points, arrow == selected ? Ink::accent : Ink::line);
      painter.add_label(labels, arrow, layout.routes[i].label, arrow == selected);
    } else {
      painter.add_line(scene, arrow, layout.routes[i].points, selected.from == none ? Ink::bar : Ink::border);
    }
  }
  scene.add(std::move(front), {});
  for (std::size_t i = 0; i < layout.states.size(); ++i)
    painter.add_state(scene, chart.states[i], layout.states[i]);
  scene.add(std::move(labels), {});
  return scene;
}

Scene whole_markov(const Result& result, float width, const Words& words, const Measure& measure) {
  const Markov& markov = *result.model.as<Markov>();
  const StateChart chart = chart_of(result, 0, {}, width, words, measure);
  Scene scene = draw_states(result, chart, lay_out(chart.graph), {}, {}, words, measure);
  std::string caption = markov.strategies.size() > 1 ? words(Msg::diagram_caption_under,
                                                             {{"strategy", strategy_name(words, markov, 0)}})
                                                     : words(Msg::diagram_caption);
  if (chart.states.size() < markov.states.size())
    caption += " " + words(Msg::diagram_is_partial, {{"shown", words.count(chart.states.size())},
                                                     {"count", words.count(markov.states.size())},
                                                     {"name", state_name(words, markov, 0)}});
  scene.height +=
      add_wrapped(scene, caption, {0, scene.height, width}, fonts::small, Ink::muted, measure, Align::center);
  return scene;
}

}  // namespace forkwise

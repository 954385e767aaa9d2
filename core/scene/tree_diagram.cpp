#include "core/scene/tree_diagram.hpp"

#include "core/model/cell_label.hpp"
#include "core/scene/typeset.hpp"

namespace forkwise {
namespace {

using namespace tree_metrics;  // NOLINT(google-build-using-namespace): this file's own constants

/// How much of a branch's level part is drawn with its slant, so that the corner is one stroke.
constexpr float bend = 4;

class Painter {
 public:
  Painter(const Result& result, const TreeLayout& layout, const Viewport& view, const Words& words,
          const Measure& measure)
      : result_(result),
        solved_(std::get<SolvedTree>(result.solved)),
        plan_(*solved_.plan),
        layout_(layout),
        view_(view),
        words_(words),
        measure_(measure),
        zoom_(static_cast<float>(view.zoom)) {}

  TreeDiagram paint() && {
    constexpr float margin = row;
    for (std::vector<Index> waiting{0}; !waiting.empty();) {
      const Index step = waiting.back();
      waiting.pop_back();
      const PlacedNode& placed = layout_.nodes[step];
      const float y = view_.y(placed.y);
      if (y > -margin * zoom_ && y < view_.height + (margin * zoom_)) add_node(step);
      if (placed.folded || view_.x(layout_.level_x[placed.level]) > view_.width) continue;
      if (placed.bottom > placed.top && (placed.bottom - placed.top) * view_.zoom < 5) {
        add_wedge(step);
        continue;
      }
      const auto first = static_cast<std::ptrdiff_t>(waiting.size());
      add_fan(step, waiting);
      std::reverse(waiting.begin() + first, waiting.end());
    }
    if (view_.shows_text()) add_headings();
    diagram_.scene.add(std::move(best_lines_), {});
    diagram_.scene.add(std::move(front_), {});
    diagram_.scene.width = view_.width;
    diagram_.scene.height = view_.height;
    return std::move(diagram_);
  }

 private:
  [[nodiscard]] const StepResult& outcome(Index step) const { return solved_.solution.steps[step]; }
  [[nodiscard]] Font scaled(Font font) const { return {font.size * zoom_, font.bold}; }

  /// A choice that ties with the policy's is as good as it, and is drawn so.
  [[nodiscard]] bool is_recommended(Index step) const {
    const Index parent = plan_.steps[step].parent;
    return outcome(step).on_policy ||
           (outcome(step).is_best && outcome(parent).on_policy && plan_.steps[parent].forced == none);
  }

  [[nodiscard]] const Problem* problem_at(Field field, Index step) const {
    return result_.problem_at({field, result_.model.id, 0, plan_.steps[step].id});
  }

  void add_line(Index step, std::vector<Point> points) {
    const bool best = is_recommended(step) && !plan_.is_blank();
    (best ? best_lines_ : diagram_.scene)
        .add(Line{std::move(points), best ? Ink::best : Ink::line,
                  std::max(1.0F, (best ? 2.4F : 1.1F) * std::min(zoom_, 1.5F))});
  }

  /// A subtree that is too small to make out.
  void add_wedge(Index step) {
    const PlacedNode& placed = layout_.nodes[step];
    const float end = view_.x(layout_.level_x.back());
    const Point start{view_.x(layout_.level_x[placed.level]), view_.y(placed.y)};
    diagram_.scene.add(
        Polygon{{start, {end, view_.y(placed.top) - 0.5F}, {end, view_.y(placed.bottom) + 0.5F}}, Ink::bar});
    if (is_recommended(step)) add_line(step, {start, {end, start.y}});
  }

  /// The slanted parts of a node's branches. Queues those whose subtrees may be in view.
  void add_fan(Index step, std::vector<Index>& waiting) {
    const PlacedNode& placed = layout_.nodes[step];
    const double left = layout_.level_x[placed.level];
    const double above = view_.top - row;
    const double below = view_.top + (view_.height / view_.zoom) + row;
    const bool fan_in_view = view_.x(left + elbow) > 0;
    double last_y = -std::numeric_limits<double>::infinity();
    for (const Index branch : plan_.branches(step)) {
      const PlacedNode& next = layout_.nodes[branch];
      // Lines that would fall on the last one add nothing; the further out of view, the closer they fall.
      const double distance = std::max({above - next.y, next.y - below, 0.0});
      const bool in_view = next.bottom >= above && next.top <= below;
      const double apart = next.y - last_y;
      const bool is_chosen = outcome(step).chosen == branch;
      if (!is_chosen && (apart * view_.zoom < 1.5 || (!in_view && apart < distance / 8))) continue;
      last_y = next.y;
      if (in_view) waiting.push_back(branch);
      if (!fan_in_view || std::max(placed.y, next.y) < above || std::min(placed.y, next.y) > below) continue;
      const auto clipped = [&](double y) {
        const double within = std::clamp(y, above, below);
        return Point{view_.x(left + (elbow * (within - placed.y) / (next.y - placed.y))), view_.y(within)};
      };
      const bool level = next.y == placed.y;
      std::vector<Point> points{level ? Point{view_.x(left), view_.y(next.y)} : clipped(placed.y),
                                level ? Point{view_.x(left + elbow), view_.y(next.y)} : clipped(next.y)};
      if (distance == 0 && view_.shows_text()) points.push_back({points.back().x + bend, points.back().y});
      add_line(branch, std::move(points));
    }
  }

  void add_node(Index step) {
    const NodeSpots spots = spots_of(plan_, layout_, view_, step);
    const Point center = spots.shape.center();
    if (center.x < -(layout_.width - layout_.level_x.back()) * view_.zoom_x() || spots.branch.x > view_.width)
      return;
    diagram_.shown.push_back(step);
    add_line(step,
             {{std::max(spots.branch.x + (step > 0 && view_.shows_text() ? bend : 0), -10.0F), center.y},
              {std::min(center.x, view_.width + 10), center.y}});
    if (zoom_ < 0.12F) return;
    add_shape(step, spots.shape);
    if (!view_.shows_text()) return;
    add_branch_labels(step, spots);
    if (plan_.is_blank()) return;
    if (plan_.steps[step].type == NodeType::end) {
      add_end_figures(step, center);
    } else {
      add_value(step, spots);
    }
    const Index parent = plan_.steps[step].parent;
    if (parent != none && outcome(parent).chosen != none && outcome(parent).chosen != step &&
        (!outcome(step).is_best || plan_.steps[parent].forced != none)) {
      for (const float x : {spots.name.x + (2 * zoom_), spots.name.x + (7 * zoom_)}) {
        front_.add(Line{
            {{x, center.y + (5 * zoom_)}, {x + (3 * zoom_), center.y - (3.5F * zoom_)}}, Ink::line, 1.1F});
      }
    }
  }

  void add_shape(Index step, const Box& box) {
    const NodeType type = plan_.is_blank() ? NodeType::decision : plan_.steps[step].type;
    const bool faulty = problem_at(Field::node_branches, step) != nullptr;
    const float edge = std::max(1.0F, 1.5F * std::min(zoom_, 1.5F));
    if (type == NodeType::decision) {
      front_.add(Rect{box, Ink::accent_soft, 3 * zoom_, Ink::accent, edge});
    } else if (type == NodeType::chance) {
      front_.add(Rect{box.inset(-zoom_, -zoom_), faulty ? Ink::danger_soft : Ink::chance_soft,
                      (box.width / 2) + zoom_, faulty ? Ink::danger : Ink::chance, faulty ? 2 * edge : edge});
    } else {
      const Box in = box.inset(2 * zoom_, zoom_);
      front_.add(Polygon{{{in.x, in.center().y}, {in.right(), in.y}, {in.right(), in.bottom()}},
                         Ink::hover,
                         Ink::muted,
                         edge});
    }
  }

  /// Returns the width used.
  float add_label(const Box& box, const std::string& text, Font font, Ink ink, Align align,
                  const Problem* problem = nullptr) {
    std::string line =
        elided(text.empty() && problem != nullptr ? "?" : text, box.width / zoom_, font, measure_);
    const float width = measure_(line, font) * zoom_;
    const float left = align == Align::right ? box.right() - width : box.x;
    if (problem != nullptr) {
      const bool missing = problem->kind == Problem::Kind::missing;
      ink = missing ? Ink::chance : Ink::danger;
      front_.add(Rect{Box{left, box.y, width, box.height}.inset(-3, 1),
                      missing ? Ink::chance_soft : Ink::danger_soft, 3, ink});
    }
    if (!line.empty())
      front_.add(Text{{align == Align::right ? box.right() : left, box.center().y},
                      std::move(line),
                      scaled(font),
                      ink,
                      align});
    return width;
  }

  void add_branch_labels(Index index, const NodeSpots& spots) {
    const Step& step = plan_.steps[index];
    const Node& node = plan_.node(index);
    const bool faded = outcome(0).on_policy && !is_recommended(index);
    Box name = spots.name;
    if (!node.note.empty()) name.width -= 12 * zoom_;
    const float name_width = add_label(name, node.name, {fonts::label.size, index == 0},
                                       faded ? Ink::muted : Ink::text, Align::left);
    if (!node.note.empty()) {
      front_.add(Rect{{name.x + name_width + (4 * zoom_), name.y + (4 * zoom_), 6 * zoom_, 6 * zoom_},
                      Ink::accent,
                      3 * zoom_});
    }
    if (!node.payoff.is_blank()) {
      const double payoff = solved_.slots[step.typed_payoff];
      const Problem* problem = problem_at(Field::node_payoff, index);
      add_label(spots.payoff, problem != nullptr ? node.payoff.text() : words_.amount(payoff), fonts::small,
                Ink::muted, Align::right, problem);
    }
    Box below = spots.probability;
    if (index > 0 && plan_.steps[step.parent].type == NodeType::chance) {
      const double probability = solved_.slots[step.probability];
      const Problem* problem = problem_at(Field::node_probability, index);
      if (problem == nullptr && !node.probability.is_rest())
        problem = problem_at(Field::node_branches, step.parent);
      std::string text = cell_label(node.probability, probability, words_.probability(probability), words_);
      if (!std::isnan(probability) && measure_(text, fonts::small) * zoom_ > below.width + 1)
        text = words_.probability(probability);
      const float used =
          add_label(below, text, fonts::small, Ink::muted, Align::left, problem) + (gap * zoom_);
      below = {below.x + used, below.y, below.width - used, below.height};
    }
    if (has_remark(node)) {
      const Problem* problem = problem_at(Field::node_effect, index);
      add_label(
          below,
          branch_remark(node,
                        problem == nullptr && !node.effect.is_blank() ? solved_.slots[step.effect] : withheld,
                        words_),
          fonts::small, Ink::accent, Align::left,
          problem != nullptr ? problem : problem_at(Field::node_duration, index));
    }
  }

  void add_value(Index step, const NodeSpots& spots) {
    const double value = shown_value(plan_, solved_.solution, solved_.slots, step);
    if (layout_.nodes[step].folded) {
      const std::size_t hidden = plan_.steps[step].end - step - 1;
      add_label(spots.unfold, words_(Msg::folded_nodes, {{"count", words_.count(hidden)}}), fonts::small,
                Ink::accent, Align::left);
    }
    if (std::isnan(value)) return;
    std::string text = words_.amount(value);
    const float width = (measure_(text, fonts::small_strong) + 12) * zoom_;
    // Below the branch's own labels, if it has any there.
    const bool is_crowded = has_remark(plan_.node(step)) ||
                            (step > 0 && plan_.steps[plan_.steps[step].parent].type == NodeType::chance);
    const Box pill{spots.shape.center().x - width - (2 * zoom_),
                   spots.shape.bottom() + ((is_crowded ? 11.0F : 5.0F) * zoom_), width, 18 * zoom_};
    const bool best = is_recommended(step);
    front_.add(Rect{pill, best ? Ink::best_soft : Ink::hover, pill.height / 2});
    front_.add(Text{pill.center(), std::move(text), scaled(fonts::small_strong),
                    best ? Ink::best : Ink::muted, Align::center});
  }

  [[nodiscard]] float payoff_column() const {
    return view_.x(layout_.level_x.back() + radius + gap + layout_.total_width);
  }

  void add_end_figures(Index step, Point center) {
    const bool reached = outcome(step).on_policy;
    front_.add(Text{{payoff_column(), center.y},
                    words_.amount(outcome(step).whole_path()),
                    scaled({fonts::label.size, reached}),
                    reached ? Ink::text : Ink::muted,
                    Align::right});
    if (!reached) return;
    front_.add(Text{{view_.x(layout_.width), center.y},
                    words_.percent(outcome(step).reach),
                    scaled(fonts::small),
                    Ink::muted,
                    Align::right});
  }

  void add_headings() {
    if (plan_.steps.size() == 1) return;
    const float y = view_.y(top - 34);
    const Msg total = plan_.preference.total_name();
    front_.add(Text{{payoff_column(), y}, words_(total), scaled(fonts::small), Ink::muted, Align::right});
    front_.add(Text{{view_.x(layout_.width), y},
                    words_(Msg::probability),
                    scaled(fonts::small),
                    Ink::muted,
                    Align::right});
  }

  const Result& result_;
  const SolvedTree& solved_;
  const TreePlan& plan_;
  const TreeLayout& layout_;
  const Viewport& view_;
  const Words& words_;
  const Measure& measure_;
  float zoom_;
  TreeDiagram diagram_;
  Scene best_lines_;
  Scene front_;
};

}  // namespace

NodeSpots spots_of(const TreePlan& plan, const TreeLayout& layout, const Viewport& view, Index step) {
  const PlacedNode& placed = layout.nodes[step];
  const bool is_end = plan.steps[step].type == NodeType::end;
  const double start = layout.branch_x(placed.level);
  const double column = layout.level_x[placed.level];
  const double x = is_end ? layout.level_x.back() : column;
  const auto box = [&](double from, double to, double rise, double height) {
    return Box{view.x(from), view.y(placed.y - rise), static_cast<float>((to - from) * view.zoom_x()),
               static_cast<float>(height * view.zoom)};
  };
  const double label_end = x - radius - 4;
  const double payoff_start = label_end - layout.value_width;
  const bool has_payoff = !plan.node(step).payoff.is_blank();
  const double half = radius * view.zoom / view.zoom_x();
  return {.shape = box(x - half, x + half, radius, 2 * radius),
          .branch = box(start, x + radius, 22, 44),
          .name = box(start + gap - 2, has_payoff ? payoff_start - gap + 2 : label_end, 21, 18),
          .payoff = box(payoff_start, label_end, 21, 18),
          .probability = box(start + gap - 2, label_end, -3, 18),
          .unfold = placed.folded ? box(x + radius + gap, x + radius + gap + 104, 9, 18) : Box{}};
}

TreeDiagram draw_tree(const Result& result, const TreeLayout& layout, const Viewport& view,
                      const Words& words, const Measure& measure) {
  return Painter(result, layout, view, words, measure).paint();
}

Scene whole_tree(const Result& result, const Words& words, const Measure& measure) {
  constexpr std::size_t most_rows = 2000;
  const auto& [plan, slots, solution] = std::get<SolvedTree>(result.solved);
  const TreeLayout layout = lay_out(*plan, folds_to_fit(*plan, solution, most_rows),
                                    room_for_values(*plan, solution, slots, words, measure), words, measure);
  const Viewport view{.width = static_cast<float>(layout.width) + 2,
                      .height = static_cast<float>(layout.height)};
  return draw_tree(result, layout, view, words, measure).scene;
}

}  // namespace forkwise

#include "core/scene/markov_layout.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <span>
#include <utility>

namespace forkwise {
namespace {

constexpr float full_turn = 2 * std::numbers::pi_v<float>;
constexpr Point chance_label{54, 18};
constexpr float least_between_states = 62;
constexpr float best_between_states = 112;

using Centers = std::vector<Point>;

Point toward(Point from, Point to, float share) {
  return {std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)};
}
float apart(Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y); }
Box box_around(Point center, Point radii) {
  return {center.x - radii.x, center.y - radii.y, 2 * radii.x, 2 * radii.y};
}
Box label_around(Point center) { return box_around(center, {chance_label.x / 2, chance_label.y / 2}); }

bool segments_cross(Point a, Point b, Point c, Point d) {
  const auto is_left = [](Point p, Point q, Point r) {
    return (q.x - p.x) * (r.y - p.y) > (q.y - p.y) * (r.x - p.x);
  };
  return is_left(a, b, c) != is_left(a, b, d) && is_left(c, d, a) != is_left(c, d, b);
}

/// How far from the middle a state's center may lie.
float reach_of(const StateGraph& graph) {
  return std::max(graph.radii.x + 8, (graph.width / 2) - graph.radii.x - 6);
}

/// The states that can be left in a row, with the others below; or in a column, with the others beside it.
/// Empty if there is no room.
Centers in_a_line(const StateGraph& graph, bool across) {
  std::vector<bool> is_end(graph.states, true);
  for (const StateArrow& arrow : graph.arrows)
    is_end[arrow.from] = is_end[arrow.from] && arrow.from == arrow.to;
  if (graph.states < 3) is_end.assign(graph.states, false);
  const auto ends = static_cast<float>(std::ranges::count(is_end, true));
  const float others = static_cast<float>(graph.states) - ends;
  const float longest = std::max(ends, others);
  if (graph.states > 2 && (ends == 0 || others < 2 || longest > 6)) return {};
  const float size = 2 * (across ? graph.radii.x : graph.radii.y);
  const float step =
      across ? std::min(size + best_between_states, 2 * reach_of(graph) / std::max(1.0F, longest - 1))
             : size + 76;
  if (step < size + least_between_states) return {};
  const float aside = across
                          ? (2 * graph.radii.y) + 60 + (12 * longest)
                          : std::min((2 * graph.radii.x) + best_between_states, (2 * reach_of(graph)) - 56);
  Centers centers;
  std::array next{(1 - others) / 2, (1 - ends) / 2};
  for (const bool end : is_end) {
    const float along = step * next.at(end ? 1 : 0)++;
    const float out = ends == 0 ? 0 : (end ? aside : -aside) / 2;
    centers.push_back(across ? Point{along, out} : Point{out + (ends == 0 ? 0 : 28), along});
  }
  return centers;
}

/// Evenly along an ellipse, clockwise, with the first two side by side at the top.
Centers along_ellipse(Index count, Point radii) {
  constexpr std::size_t steps = 240;
  const auto at = [&](std::size_t step) {
    const float angle = full_turn * ((static_cast<float>(step) / steps) - 0.25F);
    return Point{radii.x * std::cos(angle), radii.y * std::sin(angle)};
  };
  std::vector<float> lengths{0};
  for (std::size_t step = 0; step < steps; ++step)
    lengths.push_back(lengths.back() + apart(at(step), at(step + 1)));
  Centers centers;
  for (Index i = 0; i < count; ++i) {
    const float share = std::fmod(static_cast<float>(i + count) - 0.5F, static_cast<float>(count)) /
                        static_cast<float>(count);
    const auto by_length = std::ranges::lower_bound(lengths, share * lengths.back()) - lengths.begin();
    centers.push_back(at(static_cast<std::size_t>(count <= 4 ? std::lround(share * steps) : by_length)));
  }
  return centers;
}

/// As wide as it needs or the room allows, and then as tall as it takes. `hub` is in the middle, if any is.
Centers in_a_ring(const StateGraph& graph, Index hub) {
  const Index count = graph.states - (hub == none ? 0 : 1);
  // More arrows for each state need more room for their labels.
  const float density = static_cast<float>(graph.arrows.size()) / static_cast<float>(graph.states);
  const float more = count > 6 ? -20 : std::clamp(36 * (density - 2.3F), 0.0F, 80.0F);
  const Point pitch{(2 * graph.radii.x) + best_between_states + more,
                    (2 * graph.radii.y) + 72 + std::max(more, 0.0F)};
  const float sine = std::sin(full_turn / 2 / static_cast<float>(std::max<Index>(count, 2)));
  const float widest = reach_of(graph) / (count == 3 || count == 4 ? sine : 1);
  Point radii{std::min(widest, std::max(pitch.x / 2 / sine, hub == none ? 0 : pitch.x + 20)),
              hub == none ? pitch.y / 2 : pitch.y + 20};
  if (hub != none && radii.x < (2 * graph.radii.x) + least_between_states) return {};
  Centers centers;
  for (int tries = 0; tries < 80; ++tries, radii.y += 8) {
    centers = along_ellipse(count, radii);
    const float across = std::min(pitch.x, apart(centers[0], centers[1 % count])) * 0.95F;
    bool is_roomy = true;
    for (Index i = 1; i < count; ++i) {
      const Point next = centers[(i + 1) % count];
      is_roomy = is_roomy && radii_from(box_around(centers[i], {across, pitch.y}), next) >= 1;
    }
    if (is_roomy) break;
  }
  // Two that stand side by side at the top or the bottom of a tall ring need room for a label between them.
  for (Index i = 0; i < count && count > 2; ++i) {
    Point& a = centers[i];
    Point& b = centers[(i + 1) % count];
    if (std::abs(a.y - b.y) > graph.radii.y || std::abs(a.x + b.x) > graph.radii.x) continue;
    a.x = std::copysign(std::max(std::abs(a.x), graph.radii.x + 38), a.x);
    b = {-a.x, a.y};
  }
  if (hub != none) centers.insert(centers.begin() + hub, Point{});
  return centers;
}

/// Draws the arrows among states that have their places.
class ArrowRouter {
 public:
  ArrowRouter(const StateGraph& graph, const Centers& centers) : graph_(graph) {
    for (const Point center : centers) {
      layout_.states.push_back(box_around(center, graph.radii));
      middle_ = toward(middle_, center, 1 / static_cast<float>(layout_.states.size()));
    }
    for (const StateArrow& arrow : graph.arrows)
      layout_.routes.push_back({arrow.from == arrow.to ? std::vector<Point>() : clearest_curve(arrow)});
  }

  [[nodiscard]] float tangle() const {
    constexpr std::size_t stride = curve_steps / 4;
    float total = detours_;
    for (const ArrowRoute& a : layout_.routes) {
      for (const ArrowRoute& b : std::span(layout_.routes.data(), &a)) {
        for (std::size_t i = stride; i < a.points.size(); i += stride) {
          for (std::size_t j = stride; j < b.points.size(); j += stride)
            total +=
                segments_cross(a.points[i - stride], a.points[i], b.points[j - stride], b.points[j]) ? 1 : 0;
        }
      }
    }
    return total;
  }

  /// Adds the labels and the loops, and moves it all into the room.
  [[nodiscard]] StateLayout finished() && {
    for (std::size_t i = 0; i < graph_.arrows.size(); ++i) {
      if (graph_.arrows[i].from != graph_.arrows[i].to) place_label(i);
    }
    for (std::size_t i = 0; i < graph_.arrows.size(); ++i) {
      if (graph_.arrows[i].from == graph_.arrows[i].to) place_loop(i);
    }
    float top = 0;
    float bottom = 0;
    const auto cover = [&](const Box& box) {
      top = std::min(top, box.y);
      bottom = std::max(bottom, box.bottom());
    };
    std::ranges::for_each(layout_.states, cover);
    for (const ArrowRoute& route : layout_.routes) {
      cover(route.label);
      for (const Point point : route.points) cover({point.x, point.y});
    }
    const Point by{std::round(graph_.width / 2), std::round(10 - top)};
    for (Box& state : layout_.states) state = state.moved(by);
    for (ArrowRoute& route : layout_.routes) {
      route.label = route.label.moved(by);
      for (Point& point : route.points) point = {point.x + by.x, point.y + by.y};
    }
    layout_.height = std::ceil(bottom + by.y + 10);
    return std::move(layout_);
  }

 private:
  static constexpr std::size_t curve_steps = 24;

  [[nodiscard]] bool is_out(const Box& box) const {
    return box.x < -graph_.width / 2 || box.right() > graph_.width / 2;
  }

  /// A parabola whose middle lies `bend` to the left of the straight way.
  [[nodiscard]] std::vector<Point> curve(const StateArrow& arrow, float bend) const {
    const Point from = layout_.states[arrow.from].center();
    const Point to = layout_.states[arrow.to].center();
    const float scale = 2 * bend / apart(from, to);
    const Point half = toward(from, to, 0.5F);
    const Point pull{half.x + (scale * (to.y - from.y)), half.y - (scale * (to.x - from.x))};
    const auto at = [&](float t) { return toward(toward(from, pull, t), toward(pull, to, t), t); };
    const auto edge = [&](Index state, float inside) {
      float outside = 0.5F;
      for (int i = 0; i < 10; ++i) {
        const float t = (inside + outside) / 2;
        (radii_from(layout_.states[state].inset(-2, -2), at(t)) < 1 ? inside : outside) = t;
      }
      return outside;
    };
    const float first = edge(arrow.from, 0);
    const float last = edge(arrow.to, 1);
    std::vector<Point> points;
    for (std::size_t i = 0; i <= curve_steps; ++i)
      points.push_back(at(std::lerp(first, last, static_cast<float>(i) / curve_steps)));
    return points;
  }

  /// An arrow that has an opposite keeps to its own side. Another goes round a state on the outside.
  std::vector<Point> clearest_curve(const StateArrow& arrow) {
    const bool has_opposite = std::ranges::binary_search(graph_.arrows, StateArrow{arrow.to, arrow.from});
    std::vector<Point> best;
    float least = std::numeric_limits<float>::max();
    for (const float bend : {0.F, 20.F, -20.F, 40.F, -40.F, 60.F, -60.F, 84.F, -84.F, 112.F, -112.F}) {
      if ((has_opposite && bend <= 0) || (graph_.is_crowded() && std::abs(bend) > 20) ||
          std::abs(bend) / 100 > least + 0.2F)
        continue;
      std::vector<Point> points = curve(arrow, bend);
      const Point half = toward(points.front(), points.back(), 0.5F);
      float cost = (std::abs(bend) / 100) +
                   (apart(points[curve_steps / 2], middle_) < apart(half, middle_) - 8 ? 0.2F : 0);
      for (const Point point : points) {
        for (Index state = 0; state < graph_.states; ++state) {
          if (state != arrow.from && state != arrow.to &&
              radii_from(layout_.states[state].inset(-16, -16), point) < 1)
            ++cost;
        }
        if (is_out({point.x, point.y})) ++cost;
      }
      if (cost >= least) continue;
      least = cost;
      best = std::move(points);
    }
    detours_ += std::max(0.0F, least - 1.2F);
    return best;
  }

  /// How much a box would cover, but for one arrow.
  [[nodiscard]] float clash(const Box& box, std::size_t own) const {
    float cost = is_out(box) ? 60 : 0;
    for (const Box& state : layout_.states) {
      if (radii_from(state.inset(-box.width / 2, -box.height / 2), box.center()) < 1) cost += 20;
    }
    for (std::size_t i = 0; i < layout_.routes.size(); ++i) {
      const ArrowRoute& other = layout_.routes[i];
      // In a crowd, only one state's labels show at a time.
      if (i == own || (graph_.is_crowded() && graph_.arrows[i].from != graph_.arrows[own].from)) continue;
      if (other.label.width > 0 && other.label.overlaps(box)) cost += 30;
      cost += static_cast<float>(
          std::ranges::count_if(other.points, [&](Point point) { return box.contains(point); }));
    }
    return cost;
  }

  void place_label(std::size_t arrow) {
    ArrowRoute& route = layout_.routes[arrow];
    float least = std::numeric_limits<float>::max();
    for (const std::size_t step : {11, 9, 13, 7, 15, 5, 17, 4, 19}) {
      const Box box = label_around(route.points[step]);
      if (const float cost = clash(box, arrow); cost < least - 0.5F) {
        least = cost;
        route.label = box;
      }
    }
  }

  [[nodiscard]] static ArrowRoute loop(const Box& state, float angle) {
    constexpr float radius = 15;
    const Point out{std::cos(angle), std::sin(angle)};
    const float edge = 1 / std::hypot(2 * out.x / state.width, 2 * out.y / state.height);
    const auto at = [&](float distance) {
      return Point{state.center().x + (out.x * distance), state.center().y + (out.y * distance)};
    };
    const Point center = at(edge + 11);
    ArrowRoute route{.label = label_around(at(edge + 11 + radius + 11 + (17 * std::abs(out.x))))};
    for (int i = 0; i <= 40; ++i) {
      const float turn = angle + (full_turn * ((static_cast<float>(i) / 40) - 0.5F));
      const Point point{center.x + (radius * std::cos(turn)), center.y + (radius * std::sin(turn))};
      if (radii_from(state.inset(-1, -1), point) >= 1) route.points.push_back(point);
    }
    return route;
  }

  /// Upward or downward, away from the other states, where that is free.
  void place_loop(std::size_t arrow) {
    const Box& state = layout_.states[graph_.arrows[arrow].from];
    const float upward = state.center().y <= middle_.y + 1 ? 1 : -1;
    const float outward = state.center().x <= middle_.x ? -1 : 1;
    float least = std::numeric_limits<float>::max();
    for (int i = 0; i < 16; ++i) {
      const float angle = full_turn * static_cast<float>(i) / 16;
      ArrowRoute route = loop(state, angle);
      const float cost = clash(route.label, arrow) +
                         clash(box_around(route.points[route.points.size() / 2], {20, 20}), arrow) +
                         (upward * std::sin(angle)) - (0.1F * outward * std::cos(angle));
      if (cost >= least) continue;
      least = cost;
      layout_.routes[arrow] = std::move(route);
    }
  }

  const StateGraph& graph_;
  StateLayout layout_;
  Point middle_;
  float detours_ = 0;  // for arrows that found no clear way
};

}  // namespace

float radii_from(const Box& ellipse, Point point) {
  const float x = 2 * (point.x - ellipse.center().x) / ellipse.width;
  const float y = 2 * (point.y - ellipse.center().y) / ellipse.height;
  return std::sqrt((x * x) + (y * y));
}

StateLayout lay_out(const StateGraph& graph) {
  std::vector<int> degrees(graph.states);
  for (const StateArrow& arrow : graph.arrows) {
    if (arrow.from == arrow.to) continue;
    ++degrees[arrow.from];
    ++degrees[arrow.to];
  }
  const auto hub = static_cast<Index>(std::ranges::max_element(degrees) - degrees.begin());
  const int most = std::exchange(degrees[hub], 0);
  const bool has_hub = graph.states > 5 && most > std::ranges::max(degrees) + 1;
  if (graph.is_crowded()) return ArrowRouter(graph, in_a_ring(graph, none)).finished();
  const float worth_a_change = graph.states > 6 ? 2 : 0;  // in crossings
  Centers best;
  float least = std::numeric_limits<float>::max();
  for (const Centers& centers :
       {in_a_line(graph, true), has_hub ? in_a_ring(graph, hub) : Centers(),
        graph.states > 2 ? in_a_ring(graph, none) : Centers(), in_a_line(graph, false)}) {
    if (centers.empty()) continue;
    if (const float tangle = ArrowRouter(graph, centers).tangle(); tangle + worth_a_change < least) {
      least = tangle;
      best = centers;
    }
  }
  return ArrowRouter(graph, best).finished();
}

}  // namespace forkwise

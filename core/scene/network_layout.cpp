#include "core/scene/network_layout.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace forkwise {
namespace {

constexpr float card_pitch = card::width + 32;
constexpr float row_gap = 52;

float height_of(const NetworkNode& node) {
  return card::head + card::foot +
         (card::row * static_cast<float>(std::clamp<std::size_t>(node.states.size(), 1, card::most_rows)));
}

std::vector<std::vector<Index>> rows_of(const Nodes& nodes, const std::vector<std::vector<Index>>& children) {
  const std::vector<Index> order = parents_first(nodes);
  std::vector<Index> level(nodes.size());
  for (const Index node : order) {
    for (const Index child : children[node]) level[child] = std::max(level[child], level[node] + 1);
  }
  // A node with more arcs out than in shortens them by sinking.
  for (const Index node : std::views::reverse(order)) {
    if (children[node].size() <= nodes[node]->parents.size()) continue;
    level[node] = level[std::ranges::min(children[node], {}, [&](Index child) { return level[child]; })] - 1;
  }
  std::vector<std::vector<Index>> levels(nodes.size());
  for (const Index node : order) levels[level[node]].push_back(node);
  const auto widest =
      static_cast<std::size_t>(std::max(6.0, 2 * std::sqrt(static_cast<double>(nodes.size()))));
  std::vector<std::vector<Index>> rows;
  for (const std::vector<Index>& each : levels) {
    const std::size_t count = (each.size() + widest - 1) / widest;
    rows.resize(rows.size() + count);
    for (std::size_t i = 0; i < each.size(); ++i) rows[rows.size() - 1 - (i % count)].push_back(each[i]);
  }
  return rows;
}

/// As near to where each is wanted as keeping them apart allows: a run that collides moves as one.
void place_row(std::vector<std::pair<float, Index>>& wanted, std::vector<Position>& positions) {
  std::ranges::sort(wanted);
  struct Run {
    float sum;  // of where each would have the row's first place
    std::size_t count;

    [[nodiscard]] float start() const { return sum / static_cast<float>(count); }
  };
  std::vector<Run> runs;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    Run run{wanted[i].first - (card_pitch * static_cast<float>(i)), 1};
    for (; !runs.empty() && runs.back().start() > run.start(); runs.pop_back())
      run = {run.sum + runs.back().sum, run.count + runs.back().count};
    runs.push_back(run);
  }
  std::size_t i = 0;
  for (const Run& run : runs) {
    for (const std::size_t end = i + run.count; i < end; ++i)
      positions[wanted[i].second].x = std::round(run.start() + (card_pitch * static_cast<float>(i)));
  }
}

Point between(Point a, Point b, float share) {
  return {std::lerp(a.x, b.x, share), std::lerp(a.y, b.y, share)};
}

/// From the edge of one card to that of the other, bowed to one side by `bend`.
std::vector<Point> curve(const Box& from, const Box& to, float bend) {
  Point start = from.center();
  Point end = to.center();
  // Downward, it leaves by the bottom and arrives by the top, which keeps it clear of the two cards'
  // neighbors.
  if (to.y > from.bottom() + 20) {
    const float aside = std::clamp((end.x - start.x) / 5, -0.4F * card::width, 0.4F * card::width);
    start = {start.x + aside, from.bottom() - 3};
    end = {end.x - aside, to.y + 3};
  }
  const float length = std::max(std::hypot(end.x - start.x, end.y - start.y), 1.0F);
  const Point middle = between(start, end, 0.5F);
  const Point pull{middle.x + (2 * bend * (start.y - end.y) / length),
                   middle.y + (2 * bend * (end.x - start.x) / length)};
  const auto at = [&](float share) {
    return between(between(start, pull, share), between(pull, end, share), share);
  };
  const auto edge = [&](const Box& box, float inside, float outside) {
    for (int i = 0; i < 16; ++i)
      (box.contains(at((inside + outside) / 2)) ? inside : outside) = (inside + outside) / 2;
    return outside;
  };
  const float first = edge(from, 0, 1);
  const float last = edge(to.inset(-2, -2), 1, 0);
  const int pieces = bend == 0 ? 1 : 20;
  std::vector<Point> points;
  for (int i = 0; i <= pieces; ++i)
    points.push_back(at(std::lerp(first, last, static_cast<float>(i) / static_cast<float>(pieces))));
  return points;
}

/// Passing close to a card counts a little, and passing behind one much.
int obstruction_of(const NetworkLayout& layout, const Arc& arc) {
  const int steps = arc.points.size() == 2 ? 60 : 3;
  std::vector<Point> samples;
  for (std::size_t i = 1; i < arc.points.size(); ++i) {
    for (int step = 0; step < steps; ++step)
      samples.push_back(
          between(arc.points[i - 1], arc.points[i], static_cast<float>(step) / static_cast<float>(steps)));
  }
  int total = 0;
  for (Index node = 0; node < layout.cards.size(); ++node) {
    const auto comes_within = [&](float margin) {
      const Box box = layout.cards[node].inset(-margin, -margin);
      return std::ranges::any_of(samples, [&](Point point) { return box.contains(point); });
    };
    if (node != arc.from && node != arc.to && comes_within(8)) total += comes_within(1) ? 4 : 1;
  }
  return total;
}

Arc routed(const NetworkLayout& layout, Index from, Index to) {
  constexpr std::size_t most_cards = 60;
  Arc best{from, to, curve(layout.cards[from], layout.cards[to], 0)};
  int fewest = layout.cards.size() <= most_cards ? obstruction_of(layout, best) : 0;
  for (const float bend : {12.0F, -12.0F, 24.0F, -24.0F, 40.0F, -40.0F, 70.0F, -70.0F, 100.0F, -100.0F,
                           130.0F, -130.0F, 170.0F, -170.0F}) {
    if (fewest == 0) break;
    Arc bent{from, to, curve(layout.cards[from], layout.cards[to], bend)};
    if (const int crossed = obstruction_of(layout, bent); crossed < fewest) {
      fewest = crossed;
      best = std::move(bent);
    }
  }
  return best;
}

}  // namespace

std::vector<Position> layered(const Nodes& nodes) {
  const std::vector<std::vector<Index>> children = children_of(nodes);
  const std::vector<std::vector<Index>> rows = rows_of(nodes, children);
  std::vector<Position> positions(nodes.size());
  float top = 0;
  for (const std::vector<Index>& row : rows) {
    float tallest = 0;
    for (float x = -card_pitch * static_cast<float>(row.size()) / 2; const Index node : row) {
      positions[node] = {x += card_pitch, top + std::round(height_of(*nodes[node]) / 2)};
      tallest = std::max(tallest, height_of(*nodes[node]));
    }
    top += tallest + row_gap + std::min(static_cast<float>(nodes.size()) / 4, 120.0F);
  }
  // Down by the parents and up by the children untangles; then both together even it out.
  constexpr int sweeps = 24;
  std::vector<std::pair<float, Index>> wanted;
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    const bool is_down = sweep % 2 == 0;
    const bool uses_both = sweep >= sweeps / 2;
    for (std::size_t r = 0; r < rows.size(); ++r) {
      wanted.clear();
      for (const Index node : rows[is_down ? r : rows.size() - 1 - r]) {
        float weight = 0.01F;
        float sum = weight * positions[node].x;
        for (const std::vector<Index>* side : {&nodes[node]->parents, &children[node]}) {
          if (!uses_both && is_down == (side == &children[node])) continue;
          for (const Index other : *side) sum += positions[other].x;
          weight += static_cast<float>(side->size());
        }
        wanted.emplace_back(sum / weight, node);
      }
      place_row(wanted, positions);
    }
  }
  return positions;
}

std::vector<Position> spread_out(const Nodes& nodes, std::vector<Position> positions) {
  constexpr float most = 4;
  constexpr std::size_t most_nodes = 5'000;
  if (positions.size() > most_nodes) return {};
  float scale = 1;
  for (Index a = 0; a < positions.size(); ++a) {
    for (Index b = 0; b < a; ++b) {
      const float across = (card::width + 20) / std::abs(positions[a].x - positions[b].x);
      if (across <= scale) continue;
      const float down = (((height_of(*nodes[a]) + height_of(*nodes[b])) / 2) + 24) /
                         std::abs(positions[a].y - positions[b].y);
      scale = std::max(scale, std::min(across, down));
    }
  }
  if (!(scale <= most)) return {};
  for (Position& position : positions) {
    position = {std::round(position.x * scale), std::round(position.y * scale)};
    if (!(std::max(std::abs(position.x), std::abs(position.y)) < 1e6F)) return {};
  }
  return positions;
}

NetworkLayout lay_out(const Nodes& nodes, std::vector<Position> positions) {
  NetworkLayout layout{positions.empty() ? layered(nodes) : std::move(positions)};
  auto widen = [&, is_first = true](Point point) mutable {
    Box& all = layout.bounds;
    if (std::exchange(is_first, false)) all = {point.x, point.y};
    const Point least{std::min(all.x, point.x), std::min(all.y, point.y)};
    all = {least.x, least.y, std::max(all.right(), point.x) - least.x,
           std::max(all.bottom(), point.y) - least.y};
  };
  for (const auto& [node, at] : std::views::zip(nodes, layout.positions)) {
    const float height = height_of(*node);
    const Box& box = layout.cards.emplace_back(at.x - (card::width / 2), at.y - std::round(height / 2),
                                               card::width, height);
    widen({box.x, box.y});
    widen({box.right(), box.bottom()});
  }
  for (Index node = 0; node < nodes.size(); ++node) {
    for (const Index parent : nodes[node]->parents) {
      for (const Point point : layout.arcs.emplace_back(routed(layout, parent, node)).points) widen(point);
    }
  }
  return layout;
}

}  // namespace forkwise

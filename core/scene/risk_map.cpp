#include <ranges>
#include <set>

#include "core/scene/charts.hpp"
#include "core/scene/typeset.hpp"

namespace forkwise {
namespace {

constexpr int severities = 5;
constexpr float marker_size = 18;
constexpr Font marker_font{11, true};
constexpr std::size_t most_marked = 300;

struct MapFrame {
  Box plot;

  [[nodiscard]] float column() const { return plot.width / severities; }
  [[nodiscard]] float x_of(double severity) const {
    return plot.x + (column() * static_cast<float>(severity - 0.5));
  }
  [[nodiscard]] float y_of(double chance) const {
    return plot.bottom() - (plot.height * static_cast<float>(std::clamp(chance, 0.0, 1.0)));
  }
};

void add_ground(Scene& scene, const MapFrame& frame, const RegisterSolution& solution, const Words& words) {
  const Box& plot = frame.plot;
  for (int severity = 1; severity <= severities; ++severity) {
    const float x = frame.x_of(severity);
    for (std::size_t tier = 0; tier < tier_grounds.size(); ++tier) {
      const float bottom = frame.y_of(solution.tier_from.at(tier) / severity);
      if (bottom > plot.y)
        scene.add(Rect{{x - (frame.column() / 2) + 1, plot.y, frame.column() - 2, bottom - plot.y},
                       tier_grounds.at(tier)});
    }
    scene.add(Text{{x, plot.bottom() + 14}, words.number(severity), fonts::small, Ink::muted, Align::center});
  }
  for (const double chance : {0.0, 0.25, 0.5, 0.75, 1.0}) {
    scene.add(Text{
        {plot.x - 6, frame.y_of(chance)}, words.percent(chance), fonts::small, Ink::muted, Align::right});
  }
  scene.add(Text{{0, 8}, words(Msg::probability), fonts::small, Ink::muted});
  scene.add(Text{
      {plot.center().x, plot.bottom() + 31}, words(Msg::severity), fonts::small, Ink::muted, Align::center});
}

/// The causes that stand at one place, before or after their responses.
struct Marker {
  double severity;
  double chance;
  bool is_after;
  Index tier;
  std::vector<Index> ranks;
  std::optional<Box> box;

  [[nodiscard]] std::string label() const {
    std::string first = std::to_string(ranks.front());
    const std::string count = "×" + std::to_string(ranks.size());
    if (ranks.size() == 1) return first;
    if (!is_after) return first + " " + count;
    return ranks.size() == 2 ? first + ", " + std::to_string(ranks.back()) : count;
  }
};

std::size_t add_to(std::vector<Marker>& markers, Marker one) {
  const auto same = std::ranges::find_if(markers, [&](const Marker& other) {
    return other.is_after == one.is_after && other.severity == one.severity &&
           ties(Sum::of(other.chance), Sum::of(one.chance));
  });
  const auto place = static_cast<std::size_t>(same - markers.begin());
  same == markers.end() ? markers.push_back(std::move(one)) : same->ranks.push_back(one.ranks.front());
  return place;
}

/// At the marker's own place, or as near it as there is room.
void place(Marker& marker, const MapFrame& frame, std::span<const Marker> all) {
  const float width = std::max(marker_size, estimate_width(marker.label(), marker_font) + 9);
  const Box own{frame.x_of(marker.severity) - (width / 2), frame.y_of(marker.chance) - (marker_size / 2),
                width, marker_size};
  for (const Point shift : {Point{0, 0}, {-1, 0}, {1, 0}, {0, 1}, {0, -1}}) {
    const Box box = own.moved({shift.x * (marker_size + 1), shift.y * (marker_size + 1)});
    const bool fits = std::abs(shift.x) * marker_size + (width / 2) <= (frame.column() / 2) + 2 &&
                      frame.plot.inset(-2, -2).contains(box.center());
    const auto is_covered = [&](const Marker& other) { return other.box && other.box->overlaps(box); };
    if ((shift != Point{} && !fits) || std::ranges::any_of(all, is_covered)) continue;
    marker.box = box;
    return;
  }
}

}  // namespace

Scene risk_map(const RegisterSolution& solution, const Words& words, float width) {
  const MapFrame frame{{40, 28, width - 40, 200}};
  Scene scene{.width = width, .height = frame.plot.bottom() + 42};
  add_ground(scene, frame, solution, words);

  std::vector<Marker> markers;
  std::set<std::pair<std::size_t, std::size_t>> moves;
  for (const Index row : solution.ranking | std::views::take(most_marked)) {
    const RankedCause& cause = solution.causes[row];
    const std::size_t before =
        add_to(markers, {cause.severity, cause.chance, false, cause.tier, {cause.rank}});
    if (cause.tier_after == none ||
        (cause.chance_after == cause.chance && cause.severity_after == cause.severity))
      continue;
    moves.emplace(
        before,
        add_to(markers, {cause.severity_after, cause.chance_after, true, cause.tier_after, {cause.rank}}));
  }
  for (const bool after : {false, true}) {
    for (Marker& marker : markers) {
      if (marker.is_after == after) place(marker, frame, markers);
    }
  }
  for (const auto& [from, to] : moves) {
    const std::optional<Box>& start = markers[from].box;
    const std::optional<Box>& end = markers[to].box;
    if (start && end) scene.add(Line{{start->center(), end->center()}, Ink::line, 1, true});
  }
  std::size_t left_out = solution.ranking.size();
  for (const Marker& marker : markers) {
    if (!marker.box) continue;
    const Ink ink = tier_inks.at(marker.tier);
    scene.add(Rect{*marker.box, marker.is_after ? Ink::surface : ink, marker_size / 2, ink, 1.25F});
    scene.add(Text{marker.box->center(), marker.label(), marker_font, marker.is_after ? ink : Ink::surface,
                   Align::center});
    left_out -= marker.is_after ? 0 : marker.ranks.size();
  }
  const auto add_note = [&](std::string note) {
    scene.add(Text{{0, scene.height + 8}, std::move(note), fonts::small, Ink::muted});
    scene.height += 18;
  };
  add_note(words(Msg::map_key));
  if (!moves.empty()) add_note(words(Msg::map_key_after));
  if (left_out > 0) add_note(words(Msg::map_left_out, {{"count", words.count(left_out)}}));
  return scene;
}

}  // namespace forkwise

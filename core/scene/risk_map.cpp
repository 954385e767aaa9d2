#include <ranges>

#include "core/scene/charts.hpp"

namespace forkwise {
namespace {

constexpr int severities = 5;
constexpr float marker = 9;
constexpr std::size_t most_markers = 60;

Box around(Point center, float radius) {
  return {center.x - radius, center.y - radius, 2 * radius, 2 * radius};
}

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

/// The nearest free place to `wanted` within its column, or none.
std::optional<Point> free_place(Point wanted, const MapFrame& frame, std::vector<Box>& taken) {
  constexpr float step = (2 * marker) + 1;
  const int aside = static_cast<int>((frame.column() - step) / 2 / step + 0.2F);
  for (const float rise : {0.0F, -1.0F, 1.0F}) {
    for (int i = 0; i <= 2 * aside; ++i) {
      const int steps = i % 2 == 0 ? -i / 2 : (i + 1) / 2;
      const Point place{wanted.x + (step * static_cast<float>(steps)), wanted.y + (step * rise)};
      const Box box = around(place, marker - 1);
      if (place.y < frame.plot.y - 1 || place.y > frame.plot.bottom() + 1) continue;
      if (std::ranges::any_of(taken, [&](const Box& other) { return other.overlaps(box); })) continue;
      taken.push_back(box);
      return place;
    }
  }
  return std::nullopt;
}

}  // namespace

Scene risk_map(const RegisterSolution& solution, const Words& words, float width) {
  const MapFrame frame{{40, 28, width - 40, 200}};
  Scene scene{.width = width, .height = frame.plot.bottom() + 42};
  add_ground(scene, frame, solution, words);

  Scene markers;
  std::vector<Box> taken;
  std::size_t left_out = solution.ranking.size();
  bool any_after = false;
  const auto add_marker = [&](Point at, Ink fill, Ink edge, Ink digits, Index rank) {
    markers.add(Rect{around(at, marker), fill, marker, edge, 1.25F});
    markers.add(Text{at, std::to_string(rank), {11, true}, digits, Align::center});
  };
  for (const Index row : solution.ranking | std::views::take(most_markers)) {
    const RankedCause& cause = solution.causes[row];
    const auto before = free_place({frame.x_of(cause.severity), frame.y_of(cause.chance)}, frame, taken);
    if (!before || cause.tier == none) continue;
    --left_out;
    add_marker(*before, tier_inks.at(cause.tier), Ink::none, Ink::surface, cause.rank);
    if (cause.tier_after == none ||
        (cause.chance_after == cause.chance && cause.severity_after == cause.severity))
      continue;
    const auto after =
        free_place({frame.x_of(cause.severity_after), frame.y_of(cause.chance_after)}, frame, taken);
    if (!after) continue;
    any_after = true;
    scene.add(Line{{*before, *after}, Ink::line, 1, true});
    add_marker(*after, Ink::surface, tier_inks.at(cause.tier_after), tier_inks.at(cause.tier_after),
               cause.rank);
  }
  scene.add(std::move(markers), {});
  const auto add_note = [&](std::string note) {
    scene.add(Text{{0, scene.height + 8}, std::move(note), fonts::small, Ink::muted});
    scene.height += 18;
  };
  add_note(words(any_after ? Msg::map_key_after : Msg::map_key));
  if (left_out > 0) add_note(words(Msg::map_left_out, {{"count", words.count(left_out)}}));
  return scene;
}

}  // namespace forkwise

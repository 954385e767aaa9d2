#include "core/scene/what_if_charts.hpp"

#include <algorithm>

#include "core/scene/typeset.hpp"

namespace forkwise {
namespace {

void add_diamond(Scene& scene, Point at) {
  constexpr float reach = 6;
  scene.add(Polygon{{{at.x, at.y - reach}, {at.x + reach, at.y}, {at.x, at.y + reach}, {at.x - reach, at.y}},
                    Ink::text,
                    Ink::surface,
                    1.2F});
}

std::size_t square_at(const VariedInput& input, double value) {
  return std::min(static_cast<std::size_t>((value - input.low) / (input.high - input.low) * OptionMap::side),
                  OptionMap::side - 1);
}

}  // namespace

Scene tornado_chart(std::span<const TornadoBar> bars, Axis values, double now, const Words& words,
                    float width, const Measure& measure) {
  constexpr float row = 38;
  float label_width = 0;
  values.low = values.high = now;
  for (const TornadoBar& bar : bars) {
    label_width =
        std::min(0.45F * width,
                 std::max({label_width, measure(bar.name, fonts::label), measure(bar.range, fonts::small)}));
    values.low = std::min({values.low, bar.when_lower.first, bar.when_higher.first});
    values.high = std::max({values.high, bar.when_lower.second, bar.when_higher.second});
  }
  Plot plot(values.rounded(), {.is_hidden = true}, words, width, row * static_cast<float>(bars.size()),
            measure, label_width + 14);
  for (float top = plot.area.y; const TornadoBar& bar : bars) {
    plot.scene.add(Text{{0, top + 11}, elided(bar.name, label_width, fonts::label, measure), fonts::label});
    plot.scene.add(
        Text{{0, top + 27}, elided(bar.range, label_width, fonts::small, measure), fonts::small, Ink::muted});
    // Where both sides move the value the same way, they share the bar's height.
    const bool overlap = plot.x(std::min(bar.when_lower.second, bar.when_higher.second)) -
                             plot.x(std::max(bar.when_lower.first, bar.when_higher.first)) >
                         1;
    const auto add_side = [&](std::pair<double, double> side, float y, Ink ink) {
      if (side.first < side.second)
        plot.scene.add(Rect{{plot.x(side.first), y, std::max(1.0F, plot.x(side.second) - plot.x(side.first)),
                             overlap ? 10.0F : 20.0F},
                            ink});
    };
    add_side(bar.when_lower, top + 9, Ink::area_1);
    add_side(bar.when_higher, top + (overlap ? 19.0F : 9.0F), Ink::area_2);
    plot.scene.probes.push_back(
        {{0, top, width, row}, [lines = bar.reading](Point /*anywhere*/) { return lines; }});
    top += row;
  }
  plot.mark(now, values.text(words, now), Ink::accent);
  for (float middle = plot.area.y + (row / 2); const TornadoBar& bar : bars) {
    for (const double change : bar.changes) add_diamond(plot.scene, {plot.x(change), middle});
    middle += row;
  }
  std::vector<LegendKey> keys{{words(Msg::input_lower), Ink::area_1},
                              {words(Msg::input_higher), Ink::area_2}};
  const bool has_changes =
      std::ranges::any_of(bars, [](const TornadoBar& bar) { return !bar.changes.empty(); });
  if (has_changes) keys.push_back({words(Msg::choice_changes), Ink::none});
  Scene scene = std::move(plot).finish(keys);
  if (has_changes) add_diamond(scene, std::get<Rect>(*(scene.shapes.end() - 2)).box.center());
  return scene;
}

Scene option_map(const std::shared_ptr<const OptionMap>& map, const std::map<Index, std::string>& names,
                 const std::array<Axis, 3>& across_up_values, const Words& words, float width,
                 const Measure& measure) {
  constexpr std::size_t side = OptionMap::side;
  Plot plot(across_up_values[0], across_up_values[1], words, width,
            std::round(std::min(0.75F * width, 340.0F)), measure);
  const auto ink_of = [&](Index option) {
    return option == none
               ? Ink::panel
               : series_ink(static_cast<std::size_t>(std::distance(names.begin(), names.find(option))),
                            Ink::area_1);
  };
  const float step_x = plot.area.width / side;
  const float step_y = plot.area.height / side;
  for (std::size_t row = 0; row < side; ++row) {
    const std::span<const Index> best = std::span(map->best).subspan(row * side, side);
    for (std::size_t first = 0, end = 1; first < side; first = end++) {
      while (end < side && best[end] == best[first]) ++end;
      plot.scene.add(Rect{{plot.area.x + (step_x * static_cast<float>(first)),
                           plot.area.bottom() - (step_y * static_cast<float>(row + 1)),
                           step_x * static_cast<float>(end - first), step_y},
                          ink_of(best[first])});
    }
  }
  const auto is_within = [](const VariedInput& input) {
    return input.value >= input.low && input.value <= input.high;
  };
  if (const Point now = plot.place(map->across.value, map->up.value);
      is_within(map->across) && is_within(map->up)) {
    plot.scene.add(Rect{{now.x - 5, now.y - 5, 10, 10}, Ink::text, 5, Ink::surface, 1.5F});
    plot.labels.add({{now.x, now.y + (now.y < plot.area.y + 24 ? 15.0F : -15.0F)},
                     words(Msg::now),
                     fonts::small_strong,
                     Ink::text,
                     Align::center});
  }

  const auto lines = [map, names, axes = across_up_values, words, read = plot.reader()](Point point) {
    const auto [x, y] = read(point);
    const std::size_t square = (square_at(map->up, y) * side) + square_at(map->across, x);
    const auto line = [&](std::size_t axis, double value) { return axes.at(axis).reading(words, value); };
    return std::vector{map->best[square] == none ? words(Msg::model_invalid) : names.at(map->best[square]),
                       line(0, x), line(1, y), line(2, map->values[square])};
  };
  plot.scene.probes.push_back({plot.area, lines});
  std::vector<LegendKey> keys;
  for (const auto& [option, name] : names) keys.push_back({name, ink_of(option)});
  if (std::ranges::contains(map->best, none)) keys.push_back({words(Msg::model_invalid), Ink::hover});
  return std::move(plot).finish(keys);
}

}  // namespace forkwise

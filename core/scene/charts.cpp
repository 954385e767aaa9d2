#include "core/scene/charts.hpp"

#include "core/scene/plot.hpp"
#include "core/scene/typeset.hpp"

namespace forkwise {
namespace {

/// A stretch of probability over which one line is the best.
struct Reign {
  std::size_t line;
  double from;
  double to;
};

std::vector<Reign> upper_envelope(std::span<const ActionLine> lines, double sign) {
  const auto slope = [&](std::size_t i) { return sign * (lines[i].at_one - lines[i].at_zero); };
  std::size_t current = 0;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    if (std::pair(sign * lines[i].at_zero, slope(i)) >
        std::pair(sign * lines[current].at_zero, slope(current)))
      current = i;
  }
  std::vector<Reign> reigns;
  for (double from = 0; from < 1;) {
    Reign reign{current, from, 1};
    for (std::size_t i = 0; i < lines.size(); ++i) {
      if (slope(i) <= slope(reign.line)) continue;
      const double meet =
          sign * (lines[reign.line].at_zero - lines[i].at_zero) / (slope(i) - slope(reign.line));
      if (meet >= reign.to) continue;
      reign.to = std::max(meet, from);
      current = i;
    }
    if (reign.to - reign.from > 1e-9) reigns.push_back(reign);
    from = reign.to;
  }
  return reigns;
}

}  // namespace

Scene bar_chart(std::span<const Bar> bars, float width, const Measure& measure) {
  constexpr float row = 27;
  constexpr float gap = 10;
  float label_width = 0;
  float value_width = 0;
  double low = 0;
  double high = 0;
  for (const Bar& bar : bars) {
    label_width = std::max(label_width, std::min(measure(bar.label, fonts::body), 0.42F * width));
    value_width = std::max(value_width, measure(bar.value_text, fonts::body));
    low = std::min(low, bar.value);
    high = std::max({high, bar.whole, bar.value});
  }
  const float room = std::max(10.0F, width - label_width - value_width - (2 * gap));
  const auto x_of = [&](double value) {
    return label_width + gap + (high > low ? room * static_cast<float>((value - low) / (high - low)) : 0);
  };
  Scene scene{.width = width, .height = row * static_cast<float>(bars.size())};
  if (low < 0) scene.add(Line{{{x_of(0), 0}, {x_of(0), scene.height}}, Ink::border});
  for (float y = row / 2; const Bar& bar : bars) {
    const double value = std::isnan(bar.value) ? 0 : bar.value;
    const float left = x_of(std::min(value, 0.0));
    const float length = std::max(2.0F, x_of(std::max(value, 0.0)) - left);
    scene.add(Text{{0, y}, elided(bar.label, label_width, fonts::body, measure), fonts::body});
    scene.add(Rect{{left, y - 8, length, 16}, bar.ink, 3});
    scene.add(Text{{left + length + gap - 2, y}, bar.value_text, fonts::body});
    y += row;
  }
  return scene;
}

Scene best_action_chart(std::span<const ActionLine> lines, Goal goal, double probability, const Words& words,
                        float width, const Measure& measure) {
  double low = lines.front().at_zero;
  double high = low;
  for (const ActionLine& line : lines) {
    low = std::min({low, line.at_zero, line.at_one});
    high = std::max({high, line.at_zero, line.at_one});
  }
  const float margin =
      std::max(measure(words.amount(low), fonts::small), measure(words.amount(high), fonts::small)) + 8;
  const Box plot{margin, 20, width - margin - 2, 160};
  const auto place = [&](double p, double value) {
    return Point{plot.x + (plot.width * static_cast<float>(p)),
                 plot.bottom() -
                     (plot.height * (high > low ? static_cast<float>((value - low) / (high - low)) : 0.5F))};
  };
  const auto on = [&](const ActionLine& line, double p) {
    return place(p, std::lerp(line.at_zero, line.at_one, p));
  };
  const float axis = plot.bottom() + (goal == Goal::minimize ? 20.0F : 4.0F);

  Scene scene{.width = width, .height = axis + 22};
  scene.add(Line{{{plot.x, plot.y - 4}, {plot.x, axis}, {plot.right(), axis}}, Ink::bar});
  for (const ActionLine& line : lines) scene.add(Line{{on(line, 0), on(line, 1)}});
  const float now = place(probability, 0).x;
  scene.add(Line{{{now, plot.y - 4}, {now, axis}}, Ink::accent, 1, true});

  Labels labels(scene, measure);
  const auto tick = [&](double p, Ink ink) {
    labels.add({{place(p, 0).x, axis + 12}, words.number(p, 3), fonts::small, ink, Align::center});
  };
  tick(probability, Ink::accent);
  const auto sign = static_cast<float>(sign_of(goal));
  for (const Reign& reign : upper_envelope(lines, sign)) {
    const ActionLine& line = lines[reign.line];
    scene.add(Line{{on(line, reign.from), on(line, reign.to)}, Ink::best, 2.5F});
    if (reign.from > 0) tick(reign.from, Ink::muted);
    // Beside the end of its stretch that is furthest out, where no other line can be.
    const bool right_is_outer = sign * line.at_one > sign * line.at_zero;
    const Point end = on(line, right_is_outer ? reign.to : reign.from);
    labels.add({{end.x + (right_is_outer ? -4.0F : 4.0F), end.y - (sign * 11)},
                elided(line.name, plot.width / 2, fonts::small_strong, measure),
                fonts::small_strong,
                Ink::best,
                right_is_outer ? Align::right : Align::left});
  }
  tick(0, Ink::muted);
  tick(1, Ink::muted);
  for (const double value : {high, low, std::clamp(0.0, low, high)}) {
    labels.add(
        {{plot.x - 6, place(0, value).y}, words.amount(value), fonts::small, Ink::muted, Align::right});
  }
  return scene;
}

}  // namespace forkwise

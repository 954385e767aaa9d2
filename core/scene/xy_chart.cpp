#include "core/scene/xy_chart.hpp"

#include <algorithm>
#include <cmath>

#include "core/math/compare.hpp"
#include "core/scene/typeset.hpp"

namespace forkwise {
namespace {

void add_line(Plot& plot, const Series& series) {
  Line line{.ink = series.ink, .width = series.width, .dashed = series.is_dashed};
  const auto go_to = [&](Point next) {
    // Steps too small to see would only make the joints ragged.
    if (line.points.empty() ||
        std::abs(next.x - line.points.back().x) + std::abs(next.y - line.points.back().y) > 0.7F)
      line.points.push_back(next);
  };
  for (std::size_t i = 0; i <= series.xs.size(); ++i) {
    if (i == series.xs.size() || std::isnan(series.ys[i]) ||
        std::abs(plot.y(series.ys[i]) - plot.area.center().y) > (plot.area.height / 2) + 1) {
      if (line.points.size() > 1) plot.scene.add(line);
      line.points.clear();
      continue;
    }
    if (series.look == Series::Look::steps && i > 0) go_to(plot.place(series.xs[i], series.ys[i - 1]));
    go_to(plot.place(series.xs[i], series.ys[i]));
  }
}

/// In convex pieces, whose edges hide the seams.
void add_band(Plot& plot, const Series& band) {
  for (std::size_t i = 1; i < band.xs.size(); ++i) {
    Polygon piece{{plot.place(band.xs[i - 1], band.ys[i - 1]), plot.place(band.xs[i], band.ys[i]),
                   plot.place(band.xs[i], band.lows[i]), plot.place(band.xs[i - 1], band.lows[i - 1])},
                  band.ink,
                  band.ink};
    piece.points.erase(std::ranges::unique(piece.points).begin(), piece.points.end());
    if (piece.points.back() == piece.points.front()) piece.points.pop_back();
    if (piece.points.size() > 2) plot.scene.add(std::move(piece));
  }
}

void add_series(Plot& plot, const Series& series) {
  if (series.look == Series::Look::band) return add_band(plot, series);
  if (series.look == Series::Look::line || series.look == Series::Look::steps) return add_line(plot, series);
  for (std::size_t i = 0; i < series.ys.size(); ++i) {
    const Point at = plot.place(series.xs[i], series.ys[i]);
    if (series.look == Series::Look::bars) {
      if (series.ys[i] > 0)
        plot.scene.add(Rect{{at.x + 0.5F, at.y, std::max(1.0F, plot.x(series.xs[i + 1]) - at.x - 1),
                             plot.area.bottom() - at.y},
                            series.ink});
      continue;
    }
    const float radius = series.look == Series::Look::dot ? 5 : 1.6F;
    plot.scene.add(Rect{{at.x - radius, at.y - radius, 2 * radius, 2 * radius},
                        series.ink,
                        radius,
                        series.look == Series::Look::dot ? Ink::surface : Ink::none});
  }
}

void name_dot(Plot& plot, const Series& dot, const Measure& measure) {
  const Point at = plot.place(dot.xs[0], dot.ys[0]);
  const bool is_left = at.x < plot.area.center().x;
  const std::string name = elided(dot.name, plot.area.width / 2, fonts::small_strong, measure);
  // A frontier rises to the right, so the room beside a dot is below on its right and above on its left.
  const float clear = is_left ? -11.0F : 11.0F;
  for (const float rise : {clear, -clear, 25.0F}) {
    if (at.y - rise > plot.area.bottom() - 6) continue;
    if (plot.labels.add({{at.x + (is_left ? 7.0F : -7.0F), at.y - rise},
                         name,
                         fonts::small_strong,
                         Ink::text,
                         is_left ? Align::left : Align::right}))
      return;
  }
}

double value_at(const Series& series, double x) {
  const auto after = static_cast<std::size_t>(std::ranges::upper_bound(series.xs, x) - series.xs.begin());
  if (after == 0 || after > series.ys.size()) return withheld;
  if (series.look != Series::Look::line || after == series.xs.size()) return series.ys[after - 1];
  return std::lerp(series.ys[after - 1], series.ys[after],
                   (x - series.xs[after - 1]) / (series.xs[after] - series.xs[after - 1]));
}

std::vector<std::string> reading_across(const XyChart& chart, const Words& words, double x) {
  if (chart.across.is_whole) x = std::round(x);
  std::vector<std::string> lines{chart.across.reading(words, x)};
  for (const Series& series : chart.series) {
    const auto after = std::ranges::upper_bound(series.xs, x);
    if (series.look == Series::Look::bars && after != series.xs.begin() && after != series.xs.end())
      lines[0] = words(Msg::from_to, {{"from", chart.across.text(words, *(after - 1))},
                                      {"to", chart.across.text(words, *after)}});
    if (series.name.empty() || (!chart.across.names.empty() && after == series.xs.begin())) continue;
    const double y = value_at(series, x);
    if (series.look == Series::Look::band && after != series.xs.begin()) {
      const std::string low = chart.up.text(words, series.lows[after - series.xs.begin() - 1]);
      lines.push_back(series.name + ": " +
                      words(Msg::from_to, {{"from", low}, {"to", chart.up.text(words, y)}}));
      continue;
    }
    lines.push_back(series.name == chart.up.title ? chart.up.reading(words, y)
                                                  : series.name + ": " + chart.up.text(words, y));
  }
  return lines;
}

/// A dot that is near stands in for the point.
std::vector<std::string> reading_at(const XyChart& chart, const Words& words, double x, double y) {
  std::vector<std::string> lines;
  for (const Series& series : chart.series) {
    if (series.look != Series::Look::dot || !lines.empty()) continue;
    if (std::hypot((series.xs[0] - x) / (chart.across.high - chart.across.low),
                   (series.ys[0] - y) / (chart.up.high - chart.up.low)) > 0.05)
      continue;
    lines.push_back(series.name);
    std::tie(x, y) = std::pair(series.xs[0], series.ys[0]);
  }
  lines.push_back(chart.across.reading(words, x));
  lines.push_back(chart.up.reading(words, y));
  return lines;
}

}  // namespace

void XyChart::fit(Axis XyChart::* axis, double also) {
  Axis& fitted = this->*axis;
  fitted.low = fitted.high = also;
  for (const Series& each : series) {
    for (const double value : axis == &XyChart::across ? each.xs : each.ys) {
      fitted.low = std::fmin(fitted.low, value);
      fitted.high = std::fmax(fitted.high, value);
    }
  }
  fitted = fitted.rounded();
}

Scene xy_chart(const XyChart& chart, const Words& words, float width, const Measure& measure) {
  Plot plot(chart.across, chart.up, words, width, chart.height, measure);
  plot.add_grid();
  std::vector<LegendKey> keys;
  bool has_dots = false;
  for (const Series& series : chart.series) {
    add_series(plot, series);
    has_dots = has_dots || series.look == Series::Look::dot;
    if (!series.name.empty() && series.look != Series::Look::dot) keys.push_back({series.name, series.ink});
  }
  for (const XyChart::Mark& mark : chart.marks) plot.mark(mark.at, mark.label, mark.ink);
  for (const Series& series : chart.series) {
    if (series.look == Series::Look::dot) name_dot(plot, series, measure);
  }
  if (keys.size() == 1 && !has_dots) keys.clear();
  const auto lines = [chart, words, has_dots, read = plot.reader()](Point point) {
    const auto [x, y] = read(point);
    return has_dots ? reading_at(chart, words, x, y) : reading_across(chart, words, x);
  };
  plot.scene.probes.push_back({plot.area, lines, !has_dots});
  return std::move(plot).finish(keys);
}

}  // namespace forkwise

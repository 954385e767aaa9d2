#include "core/scene/plot.hpp"

#include <algorithm>
#include <cmath>

#include "core/math/steps.hpp"
#include "core/scene/typeset.hpp"

namespace forkwise {
namespace {

double share_of(const Axis& axis, double value) {
  return std::clamp((value - axis.low) / (axis.high - axis.low), -0.01, 1.01);
}

bool is_empty(const Axis& axis) {
  return !(axis.high - axis.low > 1e-11 * std::max(std::abs(axis.low), 1e-280));
}

}  // namespace

bool Labels::add(Text text) {
  const float width = measure_(text.text, text.font);
  const float left = std::clamp(text.at.x - (width * static_cast<float>(text.align) / 2), 0.0F,
                                std::max(0.0F, scene_.width - width));
  const Box box{left - 3, text.at.y - 7, width + 6, 14};
  if (std::ranges::any_of(taken_, [&](const Box& other) { return other.overlaps(box); })) return false;
  taken_.push_back(box);
  scene_.add(Text{{left, text.at.y}, std::move(text.text), text.font, text.ink});
  return true;
}

std::string Axis::text(const Words& words, double value) const {
  if (!names.empty())
    return names[std::min(static_cast<std::size_t>(std::max(value + 0.5, 0.0)), names.size() - 1)];
  if (is_percent) return words.percent(value);
  return is_amount ? words.amount(value) : words.number(value);
}

std::string Axis::reading(Words words, double value) const {
  words.style.unit.clear();
  return title + ": " + text(words, value);
}

Axis Axis::rounded() const {
  Axis axis = *this;
  if (is_empty(axis)) {
    const double middle = std::isfinite(low) ? low : 0;
    const double reach = middle == 0 ? 1 : std::abs(middle) / 10;
    std::tie(axis.low, axis.high) = std::pair(middle - reach, middle + reach);
  }
  const double step = round_step((axis.high - axis.low) / 10);
  axis.low = std::floor((axis.low / step) + 1e-6) * step;
  axis.high = std::ceil((axis.high / step) - 1e-6) * step;
  return axis;
}

Plot::Plot(Axis across, Axis up, Words words, float width, float height, const Measure& measure,
           float least_margin)
    : scene{.width = width},
      labels(scene, measure),
      across_(is_empty(across) ? across.rounded() : std::move(across)),
      up_(is_empty(up) ? up.rounded() : std::move(up)),
      words_(std::move(words)),
      measure_(measure) {
  if (!up_.is_hidden) up_ticks_ = ticks(up_, height / 32);
  float margin = std::max(least_margin, 4.0F);
  for (const auto& [value, text] : up_ticks_) margin = std::max(margin, measure(text, fonts::small) + 8);
  area = {std::round(margin), up_.title.empty() ? 20.0F : 38.0F, std::round(width - margin) - 6, height};
  if (!up_.title.empty())
    scene.add(Text{{0, 8}, elided(up_.title, width, fonts::small, measure), fonts::small, Ink::muted});
}

float Plot::x(double value) const {
  return area.x + (area.width * static_cast<float>(share_of(across_, value)));
}

float Plot::y(double value) const {
  return area.bottom() - (area.height * static_cast<float>(share_of(up_, value)));
}

std::function<std::pair<double, double>(Point)> Plot::reader() const {
  return [across = across_, up = up_, box = area](Point point) {
    // Rounded to about a pixel, so that it reads as a number that someone might type.
    const auto read = [](const Axis& axis, float share, float pixels) {
      const double step = round_step((axis.high - axis.low) / pixels);
      return std::clamp(round_to_digits(std::round(std::lerp(axis.low, axis.high, share) / step) * step, 13),
                        axis.low, axis.high);
    };
    return std::pair(read(across, point.x / box.width, box.width),
                     read(up, 1 - (point.y / box.height), box.height));
  };
}

std::vector<std::pair<double, std::string>> Plot::ticks(const Axis& axis, double most) const {
  const double step = std::max(round_step((axis.high - axis.low) / most), axis.names.empty() ? 0.0 : 1.0);
  const double first = std::ceil((axis.low / step) - 1e-6);
  std::vector<std::pair<double, std::string>> found;
  for (int i = 0; i <= most && (first + i - 1e-6) * step <= axis.high; ++i) {
    const double value = 0 + ((first + i) * step);
    found.emplace_back(
        value, axis.is_percent || !axis.names.empty() ? axis.text(words_, value) : words_.number(value, 12));
  }
  return found;
}

void Plot::add_grid() {
  for (const auto& [value, text] : up_ticks_)
    scene.add(Rect{{area.x, std::round(y(value)), area.width, 1},
                   value == 0 && up_.low < 0 ? Ink::bar : Ink::hover});
}

void Plot::mark(double at, const std::string& label, Ink ink) {
  if (at < across_.low || at > across_.high) return;
  scene.add(Line{{{x(at), area.y - 3}, {x(at), area.bottom()}}, ink, 1, true});
  labels.add({{x(at), area.y - 11}, label, fonts::small, ink, Align::center});
}

Scene Plot::finish(std::span<const LegendKey> keys) && {
  for (const auto& [value, text] : up_ticks_)
    scene.add(Text{{area.x - 6, y(value)}, text, fonts::small, Ink::muted, Align::right});
  scene.add(Rect{{area.x, area.bottom(), area.width, 1}, Ink::bar});
  float widest = 0;
  for (const auto& [value, text] : ticks(across_, 10))
    widest = std::max(widest, measure_(text, fonts::small));
  for (const auto& [value, text] : ticks(across_, std::clamp(area.width / (widest + 14), 2.0F, 10.0F))) {
    scene.add(Rect{{std::round(x(value)), area.bottom(), 1, 5}, Ink::bar});
    labels.add({{x(value), area.bottom() + 14}, text, fonts::small, Ink::muted, Align::center});
  }
  float line = area.bottom() + 14;
  if (!across_.title.empty())
    scene.add(Text{{area.center().x, line += 18},
                   elided(across_.title, area.width, fonts::small, measure_),
                   fonts::small,
                   Ink::muted,
                   Align::center});
  for (float left = scene.width; const LegendKey& key : keys) {
    std::string name = elided(key.name, scene.width - 20, fonts::small, measure_);
    const float width = measure_(name, fonts::small) + 16;
    if (left + width > scene.width) {
      left = 0;
      line += &key == keys.data() ? 24 : 19;
    }
    scene.add(Rect{{left, line - 5, 10, 10}, key.ink, 2});
    scene.add(Text{{left + 15, line}, std::move(name), fonts::small});
    left += width + 14;
  }
  scene.height = line + 10;
  return std::move(scene);
}

}  // namespace forkwise

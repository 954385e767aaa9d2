#include "core/scene/scene.hpp"

#include <algorithm>

namespace forkwise {

void Scene::add(Shape shape) { shapes.push_back(std::move(shape)); }

void Scene::add(Scene other, Point offset) {
  const auto shift = [&](Point& point) { point = {point.x + offset.x, point.y + offset.y}; };
  for (Shape& shape : other.shapes) {
    if (auto* line = std::get_if<Line>(&shape)) std::ranges::for_each(line->points, shift);
    if (auto* polygon = std::get_if<Polygon>(&shape)) std::ranges::for_each(polygon->points, shift);
    if (auto* rect = std::get_if<Rect>(&shape)) rect->box = rect->box.moved(offset);
    if (auto* text = std::get_if<Text>(&shape)) shift(text->at);
    add(std::move(shape));
  }
  for (Probe& probe : other.probes)
    probes.push_back({probe.box.moved(offset), std::move(probe.lines), probe.reads_across});
  width = std::max(width, other.width + offset.x);
  height = std::max(height, other.height + offset.y);
}

}  // namespace forkwise

#pragma once

#include <algorithm>

namespace forkwise {

/// A window on a layout. Doubles, since a large tree is taller than a float can place a pixel in.
struct Viewport {
  double left = 0;  // in the layout's units
  double top = 0;
  double zoom = 1;
  double least_zoom_x = 0;  // lets a very tall tree keep its width when it is zoomed far out
  float width = 0;          // in pixels
  float height = 0;

  [[nodiscard]] double zoom_x() const { return std::max(zoom, least_zoom_x); }
  [[nodiscard]] float x(double layout_x) const { return static_cast<float>((layout_x - left) * zoom_x()); }
  [[nodiscard]] float y(double layout_y) const { return static_cast<float>((layout_y - top) * zoom); }

  /// Labels are left out when they would be too small to read.
  [[nodiscard]] bool shows_text() const { return zoom >= 0.5; }

  /// Keeps the pixel (x, y) where it is.
  void zoom_to(double wanted, float x, float y) {
    left += x / zoom_x();
    top += y / zoom;
    zoom = wanted;
    left -= x / zoom_x();
    top -= y / zoom;
  }
};

}  // namespace forkwise

// A picture as a list of shapes, which ImGui and SVG each only draw. Units are CSS pixels; y runs down.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/scene/ink.hpp"

namespace forkwise {

struct Point {
  float x = 0;
  float y = 0;

  bool operator==(const Point&) const = default;
};

struct Box {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;

  [[nodiscard]] float right() const { return x + width; }
  [[nodiscard]] float bottom() const { return y + height; }
  [[nodiscard]] Point center() const { return {x + (width / 2), y + (height / 2)}; }
  [[nodiscard]] bool contains(Point p) const {
    return p.x >= x && p.x < right() && p.y >= y && p.y < bottom();
  }
  [[nodiscard]] bool overlaps(const Box& other) const {
    return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
  }
  [[nodiscard]] Box inset(float dx, float dy) const {
    return {x + dx, y + dy, width - (2 * dx), height - (2 * dy)};
  }
  [[nodiscard]] Box moved(Point by) const { return {x + by.x, y + by.y, width, height}; }

  bool operator==(const Box&) const = default;
};

struct Font {
  float size = 14;
  bool bold = false;

  [[nodiscard]] float line_height() const { return size + 6; }
};

namespace fonts {
inline constexpr Font body{14};
inline constexpr Font strong{14, true};
inline constexpr Font label{13};
inline constexpr Font small{12};
inline constexpr Font small_strong{12, true};
inline constexpr Font heading{16, true};
inline constexpr Font headline{18, true};
}  // namespace fonts

/// The width of one line of text.
using Measure = std::function<float(std::string_view, Font)>;

enum class Align : std::uint8_t { left, center, right };

struct Line {
  std::vector<Point> points;
  Ink ink = Ink::line;
  float width = 1;
  bool dashed = false;
};

/// With a radius of half its size, a circle.
struct Rect {
  Box box;
  Ink fill = Ink::none;
  float radius = 0;
  Ink edge = Ink::none;
  float edge_width = 1;
};

/// Convex, with its points clockwise.
struct Polygon {
  std::vector<Point> points;
  Ink fill = Ink::none;
  Ink edge = Ink::none;
  float edge_width = 1;
};

struct Text {
  Point at;  // y is the middle of the line
  std::string text;
  Font font;
  Ink ink = Ink::text;
  Align align = Align::left;
};

using Shape = std::variant<Line, Rect, Polygon, Text>;

/// Lines of text for a point within a box, which is given from the box's corner.
struct Probe {
  Box box;
  std::function<std::vector<std::string>(Point)> lines;
  bool reads_across = false;  // only x matters
};

struct Scene {
  float width = 0;
  float height = 0;
  std::vector<Shape> shapes;
  std::vector<Probe> probes;

  void add(Shape shape);
  void add(Scene other, Point offset);
};

}  // namespace forkwise

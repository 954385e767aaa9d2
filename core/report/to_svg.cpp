#include <cmath>

#include "core/report/render.hpp"
#include "core/text/numbers.hpp"
#include "core/text/unicode.hpp"

namespace forkwise {
namespace {

std::string length(float value) { return format_exact(std::round(static_cast<double>(value) * 100) / 100); }

std::string attribute(std::string_view name, std::string_view value) {
  return std::string(" ").append(name).append("=\"").append(value).append("\"");
}

std::string attribute(std::string_view name, float value) { return attribute(name, length(value)); }

std::string paint(Ink fill, Ink edge, float edge_width) {
  std::string text = attribute("fill", css_color(fill));
  if (edge != Ink::none) text += attribute("stroke", css_color(edge)) + attribute("stroke-width", edge_width);
  return text;
}

std::string points_of(const std::vector<Point>& points) {
  std::string text;
  for (const Point& point : points)
    text += (text.empty() ? "" : " ") + length(point.x) + "," + length(point.y);
  return attribute("points", text);
}

struct SvgOf {
  std::string operator()(const Line& line) const {
    return "<polyline" + points_of(line.points) + paint(Ink::none, line.ink, line.width) +
           (line.dashed ? attribute("stroke-dasharray", "3 3") : "") + "/>";
  }

  std::string operator()(const Rect& rect) const {
    return "<rect" + attribute("x", rect.box.x) + attribute("y", rect.box.y) +
           attribute("width", rect.box.width) + attribute("height", rect.box.height) +
           (rect.radius > 0 ? attribute("rx", rect.radius) : attribute("shape-rendering", "crispEdges")) +
           paint(rect.fill, rect.edge, rect.edge_width) + "/>";
  }

  std::string operator()(const Polygon& polygon) const {
    return "<polygon" + points_of(polygon.points) + paint(polygon.fill, polygon.edge, polygon.edge_width) +
           "/>";
  }

  // Office programs ignore dominant-baseline, so the baseline is placed by hand.
  std::string operator()(const Text& text) const {
    constexpr float middle_to_baseline = 0.364F;
    std::string svg = "<text" + attribute("x", text.at.x) +
                      attribute("y", text.at.y + (middle_to_baseline * text.font.size)) +
                      attribute("font-size", text.font.size) + attribute("fill", css_color(text.ink));
    if (text.font.bold) svg += attribute("font-weight", "600");
    if (text.align != Align::left)
      svg += attribute("text-anchor", text.align == Align::right ? "end" : "middle");
    return svg + ">" + escaped(text.text) + "</text>";
  }
};

}  // namespace

std::string escaped(std::string_view text) {
  std::u32string result;
  for (const char32_t c : decode(on_one_line(text))) {
    switch (c) {
      case '&': result += U"&amp;"; break;
      case '<': result += U"&lt;"; break;
      case '>': result += U"&gt;"; break;
      case '"': result += U"&quot;"; break;
      case 0xFFFE:  // XML forbids these two
      case 0xFFFF: break;
      default: result += c;
    }
  }
  return encode(result);
}

std::string css_color(Ink ink) {
  if (ink == Ink::none) return "none";
  std::string text = "#";
  for (int shift = 20; shift >= 0; shift -= 4)
    text += "0123456789abcdef"[(color_of(ink, Theme::light) >> shift) & 15U];
  return text;
}

Scene framed(Scene scene) {
  constexpr float margin = 20;
  Scene frame{.width = std::ceil(scene.width) + (2 * margin),
              .height = std::ceil(scene.height) + (2 * margin)};
  frame.add(Rect{{0, 0, frame.width, frame.height}, Ink::surface});
  frame.add(std::move(scene), {margin, margin});
  return frame;
}

std::string to_svg(const Scene& scene, std::string_view title) {
  std::string svg = "<svg" + attribute("xmlns", "http://www.w3.org/2000/svg") +
                    attribute("width", scene.width) + attribute("height", scene.height) +
                    attribute("viewBox", "0 0 " + length(scene.width) + " " + length(scene.height)) +
                    attribute("role", "img") + attribute("stroke-linejoin", "round") +
                    attribute("font-family", "Inter, 'Segoe UI', Helvetica, Arial, sans-serif") +
                    ">\n<title>" + escaped(title) + "</title>\n";
  for (const Shape& shape : scene.shapes) svg += std::visit(SvgOf{}, shape) + "\n";
  return svg + "</svg>\n";
}

}  // namespace forkwise

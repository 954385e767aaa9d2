#include "ui/widgets/canvas.hpp"

#include <algorithm>
#include <cmath>

#include "core/scene/typeset.hpp"
#include "core/text/unicode.hpp"
#include "core/text/words.hpp"

namespace forkwise::ui {
namespace {

ImFont* add_font(Typeface typeface, Platform& platform) {
  const std::span<const unsigned char> file = font_file(typeface);
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  ImFont* font = ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<unsigned char*>(file.data()),
                                                            static_cast<int>(file.size()),
                                                            imgui_size(fonts::body), &config);
  if (typeface != Typeface::icons) platform.add_fallback_font(typeface == Typeface::bold);
  return font;
}

float snapped(float position) {
  const float density = ImGui::GetIO().DisplayFramebufferScale.x;
  return std::round(position * density) / density;
}

/// On whole device pixels, so that edges are sharp at any pixel ratio.
Box snapped(const Box& box) {
  const float x = snapped(box.x);
  const float y = snapped(box.y);
  const float least = 1 / ImGui::GetIO().DisplayFramebufferScale.x;
  return {x, y, std::max(least, snapped(box.right()) - x), std::max(least, snapped(box.bottom()) - y)};
}

void add_outline(ImDrawList& list, const Box& box, ImU32 color, float radius, float width) {
  const Box path = snapped(box).inset(width / 2, width / 2);
  list.PathRect(top_left(path), bottom_right(path), std::max(0.0F, radius - (width / 2)));
  list.PathStroke(color, ImDrawFlags_Closed, width);
}

/// ImGui's rounded rectangles stop a pixel short of a full circle.
void add_rect(ImDrawList& list, const Box& box, ImU32 fill, float radius, ImU32 edge, float edge_width) {
  if (2 * radius >= std::max(box.width, box.height) - 1) {
    list.AddCircleFilled({box.center().x, box.center().y}, radius - (edge_width / 4), fill);
    list.AddCircle({box.center().x, box.center().y}, radius + 0.5F - (edge_width / 2), edge, 0, edge_width);
    return;
  }
  const Box sharp = snapped(box);
  list.AddRectFilled(top_left(sharp), bottom_right(sharp), fill, radius);
  if ((edge & IM_COL32_A_MASK) != 0) add_outline(list, box, edge, radius, edge_width);
}

/// `along` is how much of the line came before, so that the dashes carry on round its corners.
void add_dashes(ImDrawList& list, ImVec2 from, ImVec2 to, ImU32 color, float width, float& along) {
  const float length = std::hypot(to.x - from.x, to.y - from.y);
  const float dash = 3 * width;
  for (int i = 0; length > 0 && (static_cast<float>(i) * dash) - along < length; i += 2) {
    const float start = (static_cast<float>(i) * dash) - along;
    if (start + dash <= 0) continue;
    list.PathLineTo(from + (to - from) * std::max(0.0F, start / length));
    list.PathLineTo(from + (to - from) * std::min(1.0F, (start + dash) / length));
    list.PathStroke(color, ImDrawFlags_None, width);
  }
  along = std::fmod(along + length, 2 * dash);
}

}  // namespace

Box clipped(const Box& box, const Box& bounds) {
  if (!box.overlaps(bounds)) return {};
  const float x = std::max(box.x, bounds.x);
  const float y = std::max(box.y, bounds.y);
  return {x, y, std::min(box.right(), bounds.right()) - x, std::min(box.bottom(), bounds.bottom()) - y};
}

Box cut_left(Box& box, float width) {
  box = {box.x + width, box.y, box.width - width, box.height};
  return {box.x - width, box.y, width, box.height};
}

Box cut_right(Box& box, float width) {
  box.width -= width;
  return {box.right(), box.y, width, box.height};
}

Box cut_top(Box& box, float height) {
  box = {box.x, box.y + height, box.width, box.height - height};
  return {box.x, box.y - height, box.width, height};
}

Box cut_bottom(Box& box, float height) {
  box.height -= height;
  return {box.x, box.bottom(), box.width, height};
}

float imgui_size(Font font) { return std::max(1.0F, std::round(font.size * line_per_em)); }

Canvas::Canvas(Platform& platform)
    : measure([this](std::string_view text, Font font) { return width_of(text, font); }),
      regular_(add_font(Typeface::regular, platform)),
      bold_(add_font(Typeface::bold, platform)),
      icons_(add_font(Typeface::icons, platform)) {}

ImU32 Canvas::color(Ink ink, float opacity) const {
  const std::uint32_t rgb = color_of(ink, theme);
  return IM_COL32(rgb >> 16U, (rgb >> 8U) & 255U, rgb & 255U,
                  ink == Ink::none ? 0 : std::lround(255 * opacity));
}

float Canvas::width_of(std::string_view text, Font font) const {
  if (text.empty()) return 0;
  return (font.bold ? bold_ : regular_)
      ->CalcTextSizeA(imgui_size(font), FLT_MAX, 0, std::to_address(text.begin()),
                      std::to_address(text.end()))
      .x;
}

Box Canvas::visible() {
  const ImVec2 low = ImGui::GetWindowDrawList()->GetClipRectMin();
  const ImVec2 high = ImGui::GetWindowDrawList()->GetClipRectMax();
  return {low.x, low.y, high.x - low.x, high.y - low.y};
}

void Canvas::fill(const Box& box, Ink ink, float radius, float opacity) const {
  add_rect(*ImGui::GetWindowDrawList(), box, color(ink, opacity), radius, 0, 0);
}

void Canvas::outline(const Box& box, Ink ink, float radius, float width) const {
  add_outline(*ImGui::GetWindowDrawList(), box, color(ink), radius, width);
}

void Canvas::card(const Box& box, float radius, bool shadow) const {
  for (int spread = shadow ? 10 : 0; spread > 0; spread -= 2) {
    const auto by = static_cast<float>(spread);
    const Box blur = box.inset(-by, -by).moved({0, 4});
    ImGui::GetWindowDrawList()->AddRectFilled(top_left(blur), bottom_right(blur), IM_COL32(0, 0, 0, 5),
                                              radius + by);
  }
  fill(box, Ink::surface, radius);
  outline(box, Ink::border, radius);
}

void Canvas::add_text(ImDrawList& list, const Text& text) const {
  const float size = imgui_size(text.font);
  const float shift =
      text.align == Align::left ? 0 : width_of(text.text, text.font) * static_cast<float>(text.align) / 2;
  list.AddText(text.font.bold ? bold_ : regular_, size,
               {std::round(text.at.x - shift), std::floor(text.at.y - (size / 2))}, color(text.ink),
               text.text.data(), text.text.data() + text.text.size());
}

void Canvas::label(const Box& box, std::string_view text, Font font, Ink ink, Align align) const {
  if (text.empty() || !box.overlaps(visible())) return;
  add_text(*ImGui::GetWindowDrawList(),
           {{box.x + (box.width * static_cast<float>(align) / 2), box.center().y},
            elided(text, box.width, font, measure),
            font,
            ink,
            align});
}

float Canvas::paragraph(const Box& box, std::string_view text, Font font, Ink ink,
                        std::size_t most_lines) const {
  const std::vector<std::string> lines = wrapped(text, box.width, font, measure);
  Box line{box.x, box.y, box.width, font.line_height()};
  for (std::size_t i = 0; i < std::min(lines.size(), most_lines); ++i, line.y += line.height) {
    label(line, i + 1 < most_lines ? lines[i] : join(std::span(lines).subspan(i), " "), font, ink);
  }
  return line.y - box.y;
}

float Canvas::height_of(std::string_view text, float width, Font font) const {
  return static_cast<float>(wrapped(text, width, font, measure).size()) * font.line_height();
}

void Canvas::icon(Icon icon, Point center, Ink ink, float size) const {
  if (icon == Icon::none) return;
  const std::string glyph = encode(std::u32string(1, static_cast<char32_t>(icon)));
  ImGui::GetWindowDrawList()->AddText(icons_, size,
                                      {std::round(center.x - (size / 2)), std::round(center.y - (size / 2))},
                                      color(ink), glyph.c_str());
}

void Canvas::paint(ImDrawList& list, const Scene& scene, Point origin, float scale) const {
  const auto place = [&](Point point) {
    return ImVec2(origin.x + (point.x * scale), origin.y + (point.y * scale));
  };
  const float top = list.GetClipRectMin().y - (40 * scale);
  const float bottom = list.GetClipRectMax().y + (40 * scale);
  for (const Shape& shape : scene.shapes) {
    if (const auto* text = std::get_if<Text>(&shape)) {
      const ImVec2 at = place(text->at);
      if (at.y < top || at.y > bottom) continue;
      add_text(
          list,
          {{at.x, at.y}, text->text, {text->font.size * scale, text->font.bold}, text->ink, text->align});
    } else if (const auto* rect = std::get_if<Rect>(&shape)) {
      const ImVec2 at = place({rect->box.x, rect->box.y});
      const Box box{at.x, at.y, rect->box.width * scale, rect->box.height * scale};
      if (box.bottom() < top || box.y > bottom) continue;
      add_rect(list, box, color(rect->fill), rect->radius * scale, color(rect->edge),
               rect->edge_width * scale);
    } else if (const auto* polygon = std::get_if<Polygon>(&shape)) {
      for (const Point& point : polygon->points) list.PathLineTo(place(point));
      list.AddConvexPolyFilled(list._Path.Data, list._Path.Size, color(polygon->fill));
      list.PathStroke(color(polygon->edge), ImDrawFlags_Closed, polygon->edge_width * scale);
    } else if (const Line& line = std::get<Line>(shape); line.dashed) {
      float along = 0;
      for (std::size_t i = 1; i < line.points.size(); ++i)
        add_dashes(list, place(line.points[i - 1]), place(line.points[i]), color(line.ink),
                   line.width * scale, along);
    } else {
      for (const Point& point : line.points) list.PathLineTo(place(point));
      list.PathStroke(color(line.ink), ImDrawFlags_None, line.width * scale);
    }
  }
}

}  // namespace forkwise::ui

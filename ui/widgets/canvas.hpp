// Painting with the workbench's fonts and inks, into the current ImGui window.
#pragma once

#include <imgui.h>

#include "core/scene/scene.hpp"
#include "ui/assets.hpp"
#include "ui/platform.hpp"

namespace forkwise::ui {

[[nodiscard]] inline ImVec2 top_left(const Box& box) { return {box.x, box.y}; }
[[nodiscard]] inline ImVec2 bottom_right(const Box& box) { return {box.right(), box.bottom()}; }

/// The part of `box` that is within `bounds`; empty if there is none.
[[nodiscard]] Box clipped(const Box& box, const Box& bounds);

// Each takes a strip off one side of `box`, and returns it.
Box cut_left(Box& box, float width);
Box cut_right(Box& box, float width);
Box cut_top(Box& box, float height);
Box cut_bottom(Box& box, float height);

/// ImGui sizes a font by its line, in whole pixels. Inter's is 1.21 times the size that CSS gives.
inline constexpr float line_per_em = 1.21F;
[[nodiscard]] float imgui_size(Font font);

class Canvas {
 public:
  explicit Canvas(Platform& platform);
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;
  ~Canvas() = default;

  [[nodiscard]] ImU32 color(Ink ink, float opacity = 1) const;
  [[nodiscard]] float width_of(std::string_view text, Font font) const;

  /// What can be seen of the current window.
  [[nodiscard]] static Box visible();

  void fill(const Box& box, Ink ink, float radius = 0, float opacity = 1) const;

  /// Just inside the box.
  void outline(const Box& box, Ink ink, float radius = 0, float width = 1) const;

  /// A raised surface, for what floats over the rest.
  void card(const Box& box, float radius, bool shadow) const;

  /// On one line in the middle of the box's height, cut short if need be.
  void label(const Box& box, std::string_view text, Font font, Ink ink, Align align = Align::left) const;

  /// Wrapped from the top of the box. Returns the height used.
  // NOLINTNEXTLINE(modernize-use-nodiscard): most callers only want it drawn
  float paragraph(const Box& box, std::string_view text, Font font, Ink ink,
                  std::size_t most_lines = 100) const;
  [[nodiscard]] float height_of(std::string_view text, float width, Font font) const;

  void icon(Icon icon, Point center, Ink ink, float size = 16) const;

  void paint(const Scene& scene, Point origin) const { paint(*ImGui::GetWindowDrawList(), scene, origin, 1); }
  void paint(ImDrawList& list, const Scene& scene, Point origin, float scale) const;

  Theme theme = Theme::light;
  const Measure measure;

 private:
  void add_text(ImDrawList& list, const Text& text) const;

  ImFont* regular_;
  ImFont* bold_;
  ImFont* icons_;
};

/// Keeps painting, and the pointer, within a box for as long as it lives.
class Clip {
 public:
  explicit Clip(const Box& box) { ImGui::PushClipRect(top_left(box), bottom_right(box), true); }
  Clip(const Clip&) = delete;
  Clip& operator=(const Clip&) = delete;
  ~Clip() { ImGui::PopClipRect(); }
};

}  // namespace forkwise::ui

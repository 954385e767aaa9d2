#include "ui/widgets/slider.hpp"

#include <algorithm>
#include <cmath>

namespace forkwise::ui {

SliderResponse slider(Ui& ui, const SliderSpec& spec, const Box& box, float& grab_offset) {
  constexpr float knob = 7;
  SliderResponse response{ui.control({.id = spec.id,
                                      .role = Role::slider,
                                      .name = spec.name,
                                      .box = box,
                                      .value = spec.text,
                                      .low = spec.low,
                                      .now = spec.now,
                                      .high = spec.high})};
  const double span = spec.high - spec.low;
  const Box track = box.inset(knob, 0);
  const auto x_of = [&](double value) {
    return track.x +
           (span > 0 ? track.width * static_cast<float>(std::clamp((value - spec.low) / span, 0.0, 1.0)) : 0);
  };
  ui.canvas.fill({box.x, box.center().y - 2, box.width, 4}, Ink::border, 2);
  for (const double mark : spec.marks)
    ui.canvas.fill({x_of(mark) - 1, box.center().y - 7, 2, 14}, Ink::chance, 0,
                   spec.marks_are_stale ? 0.35F : 1);
  const float radius = response.held || response.hovered ? knob + 1 : knob;
  ui.canvas.fill({x_of(spec.now) - radius, box.center().y - radius, 2 * radius, 2 * radius}, Ink::accent,
                 radius);
  if (response.hovered) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (!(span > 0)) return response;

  std::optional<double> wanted;
  if (response.pressed) {
    const float from_knob = Ui::pointer().x - x_of(spec.now);
    grab_offset = std::abs(from_knob) <= knob + 2 ? from_knob : 0;
  }
  if (response.held && (grab_offset == 0 || !response.pressed) &&
      (response.pressed || ImGui::GetIO().MouseDelta.x != 0))
    wanted = spec.low + (span * (Ui::pointer().x - grab_offset - track.x) / track.width);
  if (response.held) ui.claim_drag();
  for (const auto& [code, steps] : {std::pair(ImGuiKey_LeftArrow, -1),
                                    {ImGuiKey_DownArrow, -1},
                                    {ImGuiKey_RightArrow, 1},
                                    {ImGuiKey_UpArrow, 1},
                                    {ImGuiKey_PageDown, -10},
                                    {ImGuiKey_PageUp, 10},
                                    {ImGuiKey_Home, -1'000'000},
                                    {ImGuiKey_End, 1'000'000}}) {
    if (response.focused && ui.input.take(code)) wanted = spec.now + (steps * spec.step);
  }
  if (!wanted) return response;
  const double value =
      std::clamp(round_to_digits(std::round(*wanted / spec.step) * spec.step, 14), spec.low, spec.high);
  if (value != spec.now) response.moved_to = value;
  return response;
}

}  // namespace forkwise::ui

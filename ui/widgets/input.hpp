// What the user did in this frame, besides moving the pointer. A host gives one event to each frame.
#pragma once

#include <imgui.h>

#include <optional>
#include <string>

namespace forkwise::ui {

/// `ctrl` is Command on a Mac.
struct Key {
  ImGuiKey code = ImGuiKey_None;
  bool ctrl = false;
  bool shift = false;
  bool alt = false;

  bool operator==(const Key&) const = default;
};

[[nodiscard]] constexpr Key ctrl(ImGuiKey code) { return {.code = code, .ctrl = true}; }
[[nodiscard]] constexpr Key shift(ImGuiKey code) { return {.code = code, .shift = true}; }
[[nodiscard]] constexpr Key alt(ImGuiKey code) { return {.code = code, .alt = true}; }

/// How far one notch of the wheel scrolls.
inline constexpr float pixels_per_notch = 80;

struct Input {
  std::optional<Key> key;
  std::string typed;  // while no text is being edited
  std::optional<std::string> pasted;
  ImGuiID activated = 0;  // by assistive technology
  ImGuiID focused = 0;    // likewise, or by tabbing in from the browser
  float pinch = 1;

  /// Whether this key was pressed. If so, nothing else will see it.
  bool take(Key wanted) {
    if (key != wanted) return false;
    key.reset();
    return true;
  }
  bool take(ImGuiKey code) { return take(Key{code}); }
};

}  // namespace forkwise::ui

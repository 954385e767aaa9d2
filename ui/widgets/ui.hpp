// What every widget works with: the canvas, the input, the focus, and the description of the frame.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "ui/widgets/canvas.hpp"
#include "ui/widgets/command.hpp"
#include "ui/widgets/control.hpp"
#include "ui/widgets/menu.hpp"
#include "ui/widgets/text_entry.hpp"

namespace forkwise::ui {

/// An id for a part of `whole`. ImGui's own hash is linear, so that small numbers under related ids collide.
[[nodiscard]] ImGuiID id_within(ImGuiID whole, std::initializer_list<std::uint32_t> parts);

/// Within the current Group. Never made from the user's text.
[[nodiscard]] ImGuiID id_of(std::size_t number);
[[nodiscard]] ImGuiID id_of(Msg name);

struct Response {
  bool hovered = false;
  bool pressed = false;  // the button went down in this frame
  bool held = false;
  bool clicked = false;  // by pointer, key or assistive technology
  bool double_clicked = false;
  bool wants_menu = false;
  bool focused = false;
};

class Ui {
 public:
  explicit Ui(Platform& host);

  void begin_frame();
  void end_frame();

  /// Something that can be seen but not used. Without an id, it is known by its place in its Group.
  void describe(Control control);

  /// Something that takes the pointer and the focus. A later one covers an earlier one.
  Response control(Control control);

  /// Takes the pointer only, as the items of a list that has the focus do.
  Response pointer_control(Control control);

  /// Scrolls the current window, if need be, to show the box.
  static void reveal(const Box& box);

  /// A line break starts a new line.
  void tooltip(const Box& beside, std::string text);

  /// Opens a menu at the pointer, or below the control if it was asked for by key.
  void context_menu(const Response& response, const Box& control, Commands items);

  /// Runs after the frame, when the edits that it asked for have been applied.
  void later(std::function<void()> action);

  void move_focus(int direction) { focus_move_ = direction; }

  /// Only controls that are described after this call can be tabbed to, as in a dialog.
  void trap_focus() { first_reachable_ = controls_.size(); }

  /// Lets the held control follow a finger, which would otherwise scroll.
  void claim_drag() { drag_claimed_ = true; }

  [[nodiscard]] bool is_drag_claimed() const { return drag_claimed_; }
  [[nodiscard]] static bool is_touch() { return ImGui::GetIO().MouseSource == ImGuiMouseSource_TouchScreen; }
  [[nodiscard]] static Point pointer() { return {ImGui::GetIO().MousePos.x, ImGui::GetIO().MousePos.y}; }
  [[nodiscard]] static Box screen() {
    return {0, 0, ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y};
  }

  /// A box of this size below the anchor, or above it where there is no room, and always on the screen.
  [[nodiscard]] static Box beside(const Box& anchor, float width, float height);

  [[nodiscard]] std::span<const Control> controls() const { return controls_; }

  /// For a list that learns only while it is drawn which of its items has the focus.
  void set_active_child(ImGuiID list, ImGuiID child);

  [[nodiscard]] std::vector<std::function<void()>> take_deferred() { return std::exchange(deferred_, {}); }

  Platform& platform;
  Canvas canvas;
  Words words;
  Input input;
  TextEntry entry;
  Menu menu;
  ImGuiID focus = 0;
  bool will_be_seen = true;  // only such frames do work that can wait
  bool has_more_work = false;

 private:
  friend class Group;

  struct OpenGroup {
    ImGuiID id;
    std::uint32_t children;
  };

  Response interact(const Control& control);
  void draw_tooltip();

  std::vector<Control> controls_;
  std::vector<OpenGroup> groups_;
  std::vector<std::function<void()>> deferred_;
  std::size_t first_reachable_ = 0;
  int focus_move_ = 0;
  ImGuiID revealed_ = 0;
  bool focus_ring_ = false;
  bool pointer_rests_ = false;  // since the last key, so that a tooltip would be in the way
  bool drag_claimed_ = false;
  Box tooltip_anchor_;
  std::string tooltip_;
};

/// Describes a control, and makes it the parent of those that follow for as long as it lives.
class Group {
 public:
  Group(Ui& ui, Control control);

  /// For a control that is already described.
  Group(Ui& ui, ImGuiID id);
  Group(const Group&) = delete;
  Group& operator=(const Group&) = delete;
  ~Group();

 private:
  void open(ImGuiID id);

  Ui& ui_;
};

/// A window over all that was drawn before it, which takes the pointer within its box.
class Layer {
 public:
  Layer(const char* name, const Box& box);
  Layer(const Layer&) = delete;
  Layer& operator=(const Layer&) = delete;
  ~Layer();
};

/// A region that scrolls up and down, by wheel, bar or finger. Content is laid out by cutting from `rest`.
class ScrollArea {
 public:
  ScrollArea(Ui& ui, ImGuiID id, const Box& box, float side_margin, float end_margin);
  ScrollArea(const ScrollArea&) = delete;
  ScrollArea& operator=(const ScrollArea&) = delete;
  ~ScrollArea();

  /// For an area that has the focus itself.
  void scroll_by_keys() const;

  Box rest;

 private:
  Ui& ui_;
  float top_ = 0;
  float end_margin_;
};

}  // namespace forkwise::ui

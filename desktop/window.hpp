#pragma once

#include <deque>
#include <functional>

#include "desktop/desktop_platform.hpp"
#include "ui/frames.hpp"

struct GLFWwindow;

namespace forkwise::desktop {

/// The workbench in a GLFW window, whose context must be current and known to ImGui.
class Window {
 public:
  explicit Window(GLFWwindow* window);

  /// Opens the file, or else the workbook last edited, and runs until the window is closed.
  void run(const std::string& file);

 private:
  void listen();
  void prepare_frame();
  void on_key(int key, int scancode, int action, int mods);
  void on_character(unsigned codepoint);
  void paste();
  [[nodiscard]] float pixels_per_point() const;

  GLFWwindow* window_;
  DesktopPlatform platform_;
  ui::Workbench workbench_;
  ui::Frames frames_;
  std::deque<std::function<void()>> events_;  // each waits for the frames of the one before
  bool ignores_character_ = false;            // its key was a command
  bool needs_drawing_ = true;
  bool is_closed_ = false;
};

}  // namespace forkwise::desktop

// When to run a frame. Each key and button gets frames of its own at once, unseen, so that fast typing
// cannot outrun the interface; and nothing is drawn while nothing changes.
#pragma once

#include "ui/workbench.hpp"

namespace forkwise::ui {

class Frames {
 public:
  /// `prepare` does the host's part before each of ImGui's frames.
  Frames(Workbench& workbench, std::function<void()> prepare)
      : workbench_(workbench), prepare_(std::move(prepare)) {}

  /// Returns whether the workbench used the key.
  bool send(Input input);
  void press(int button, bool down);

  /// The host has given ImGui an event that can wait for the next frame, such as a move of the pointer.
  void note_input() { has_input_ = true; }

  /// Draws into the current OpenGL context. Returns the milliseconds until it should be called again.
  std::optional<double> draw();

 private:
  FrameResult run(Input input, bool is_seen);

  Workbench& workbench_;
  std::function<void()> prepare_;
  bool has_input_ = true;
  int frames_owed_ = 0;  // ImGui shows a scroll or a hover a frame late
};

}  // namespace forkwise::ui

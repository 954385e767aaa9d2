#include "ui/frames.hpp"

#include <imgui_impl_opengl3.h>

namespace forkwise::ui {

FrameResult Frames::run(Input input, bool is_seen) {
  ImGui_ImplOpenGL3_NewFrame();
  prepare_();
  ImGui::NewFrame();
  const FrameResult result = workbench_.frame(std::move(input), is_seen);
  is_seen ? ImGui::Render() : ImGui::EndFrame();
  if (std::exchange(has_input_, false) || result.is_unsettled) frames_owed_ = 2;
  return result;
}

bool Frames::send(Input input) {
  constexpr int most_frames = 6;
  if (has_input_ && input.key) run({}, false);  // the key must find the text that was typed before it
  has_input_ = true;
  FrameResult result = run(std::move(input), false);
  const bool took_key = result.took_key;
  for (int i = 0; i < most_frames && result.is_unsettled; ++i) result = run({}, false);
  return took_key;
}

void Frames::press(int button, bool down) {
  run({}, false);  // ImGui must first learn what is under the pointer
  ImGui::GetIO().AddMouseButtonEvent(button, down);
  send({});
}

std::optional<double> Frames::draw() {
  // What an event changes is applied at the end of its frame, so showing it takes a second one.
  if (has_input_) run({}, false);
  const FrameResult result = run({}, true);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  frames_owed_ = std::max(0, frames_owed_ - 1);
  return frames_owed_ > 0 ? 0 : result.wake_in;
}

}  // namespace forkwise::ui

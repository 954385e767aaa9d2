#include "desktop/window.hpp"

#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>

#include "core/text/unicode.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): the backend exports this, but its header leaves it out
ImGuiKey ImGui_ImplGlfw_KeyToImGuiKey(int keycode, int scancode);

namespace forkwise::desktop {
namespace {

/// By the letter on the key where that is Latin, and otherwise by its place.
ImGuiKey key_of(int key, int scancode) {
  if (key == GLFW_KEY_KP_ENTER) return ImGuiKey_Enter;
  const char* name = glfwGetKeyName(key, scancode);
  const bool is_letter = name != nullptr && name[0] >= 'a' && name[0] <= 'z';
  return ImGui_ImplGlfw_KeyToImGuiKey(is_letter ? GLFW_KEY_A + (name[0] - 'a') : key, scancode);
}

void set_modifiers(int mods) {
  ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, (mods & GLFW_MOD_CONTROL) != 0);
  ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, (mods & GLFW_MOD_SHIFT) != 0);
}

Window& owner_of(GLFWwindow* window) { return *static_cast<Window*>(glfwGetWindowUserPointer(window)); }

}  // namespace

Window::Window(GLFWwindow* window)
    : window_(window), workbench_(platform_), frames_(workbench_, [this] { prepare_frame(); }) {
  listen();
}

/// X11 counts in pixels and leaves the scaling to us; Wayland has done it already.
float Window::pixels_per_point() const {
  return glfwGetPlatform() == GLFW_PLATFORM_X11
             ? std::max(1.0F, ImGui_ImplGlfw_GetContentScaleForWindow(window_))
             : 1;
}

void Window::prepare_frame() {
  ImGui_ImplGlfw_NewFrame();
  ImGuiIO& io = ImGui::GetIO();
  const float scale = pixels_per_point();
  io.DisplaySize /= scale;
  io.DisplayFramebufferScale *= scale;
}

void Window::paste() {
  const char* text = glfwGetClipboardString(window_);
  frames_.send({.pasted = text != nullptr ? text : ""});
}

void Window::on_key(int key, int scancode, int action, int mods) {
  const ui::Key pressed{key_of(key, scancode), (mods & GLFW_MOD_CONTROL) != 0, (mods & GLFW_MOD_SHIFT) != 0,
                        (mods & GLFW_MOD_ALT) != 0};
  set_modifiers(mods);
  if (action == GLFW_RELEASE || pressed.code == ImGuiKey_None ||
      (pressed.code >= ImGuiKey_LeftCtrl && pressed.code <= ImGuiKey_RightSuper))
    return;
  const bool is_editing = workbench_.ui().entry.is_open();
  if (!is_editing && pressed == ui::ctrl(ImGuiKey_V)) return paste();
  ignores_character_ = frames_.send({.key = pressed}) || (!is_editing && pressed.code == ImGuiKey_Space);
  if (ignores_character_ || !is_editing) return;
  // What the workbench leaves is the text box's.
  for (const bool down : {true, false}) {
    ImGui::GetIO().AddKeyEvent(pressed.code, down);
    frames_.send({});
  }
}

void Window::on_character(unsigned codepoint) {
  if (std::exchange(ignores_character_, false)) return;
  if (workbench_.ui().entry.is_open()) {
    ImGui::GetIO().AddInputCharacter(codepoint);
    frames_.send({});
  } else {
    frames_.send({.typed = encode(std::u32string(1, codepoint))});
  }
}

void Window::listen() {
  static constexpr auto queue = [](GLFWwindow* window, std::function<void(Window&)> event) {
    Window& self = owner_of(window);
    self.events_.emplace_back([&self, event = std::move(event)] { event(self); });
  };
  glfwSetWindowUserPointer(window_, this);
  glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int scancode, int action, int mods) {
    queue(window, [=](Window& self) { self.on_key(key, scancode, action, mods); });
  });
  glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned codepoint) {
    queue(window, [=](Window& self) { self.on_character(codepoint); });
  });
  glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
    queue(window, [=](Window& self) {
      const float scale = self.pixels_per_point();
      ImGui_ImplGlfw_CursorPosCallback(window, x / scale, y / scale);
    });
  });
  glfwSetCursorEnterCallback(window_, [](GLFWwindow* window, int entered) {
    queue(window, [=](Window& /*self*/) { ImGui_ImplGlfw_CursorEnterCallback(window, entered); });
  });
  glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int mods) {
    queue(window, [=](Window& self) {
      set_modifiers(mods);
      if (button <= GLFW_MOUSE_BUTTON_RIGHT) self.frames_.press(button, action == GLFW_PRESS);
    });
  });
  glfwSetScrollCallback(window_, [](GLFWwindow* window, double x, double y) {
    const bool ctrl = glfwGetKey(window, GLFW_KEY_LEFT_CONTROL) == GLFW_PRESS ||
                      glfwGetKey(window, GLFW_KEY_RIGHT_CONTROL) == GLFW_PRESS;
    const bool shift = glfwGetKey(window, GLFW_KEY_LEFT_SHIFT) == GLFW_PRESS ||
                       glfwGetKey(window, GLFW_KEY_RIGHT_SHIFT) == GLFW_PRESS;
    queue(window, [=](Window& /*self*/) {
      set_modifiers((ctrl ? GLFW_MOD_CONTROL : 0) | (shift ? GLFW_MOD_SHIFT : 0));
      ImGui_ImplGlfw_ScrollCallback(window, x, y);
    });
  });
  glfwSetDropCallback(window_, [](GLFWwindow* window, int /*count*/, const char** paths) {
    owner_of(window).platform_.open_path(paths[0]);
  });
  glfwSetWindowRefreshCallback(window_, [](GLFWwindow* window) { owner_of(window).needs_drawing_ = true; });
  glfwSetFramebufferSizeCallback(window_, [](GLFWwindow* window, int /*width*/, int /*height*/) {
    owner_of(window).needs_drawing_ = true;
  });
  glfwSetWindowCloseCallback(window_, [](GLFWwindow* window) {
    queue(window, [](Window& self) { self.workbench_.leave([&self] { self.is_closed_ = true; }); });
  });
}

void Window::run(const std::string& file) {
  constexpr double never = std::numeric_limits<double>::infinity();
  constexpr double poll_interval = 50;
  if (!file.empty()) {
    platform_.open_path(file);
  } else if (!platform_.kept().empty()) {
    platform_.reopen(platform_.kept().front().id);
  }
  std::string title;
  for (double next_frame = 0; !is_closed_;) {
    const double wait =
        std::min(next_frame - platform_.milliseconds(), platform_.needs_polling() ? poll_interval : never);
    wait == never ? glfwWaitEvents() : glfwWaitEventsTimeout(std::max(0.0, wait) / 1000);
    if (platform_.deliver(workbench_) || !events_.empty() || std::exchange(needs_drawing_, false)) {
      frames_.note_input();
      next_frame = 0;
    }
    for (; !events_.empty(); events_.pop_front()) {
      events_.front()();
      if (platform_.take_paste_request()) paste();
    }
    if (platform_.milliseconds() < next_frame) continue;
    next_frame = frames_.draw().value_or(never) + platform_.milliseconds();
    glfwSwapBuffers(window_);
    if (std::exchange(title, workbench_.title()) != workbench_.title())
      glfwSetWindowTitle(window_, title.c_str());
  }
}

}  // namespace forkwise::desktop

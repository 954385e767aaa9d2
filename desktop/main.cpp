#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <iostream>

#include "core/api/book.hpp"
#include "desktop/window.hpp"

namespace {

GLFWwindow* open_window() {
  if (glfwInit() == GLFW_FALSE) return nullptr;
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 0);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  return glfwCreateWindow(1440, 860, "Forkwise", nullptr, nullptr);
}

int run(const std::string& argument) {
  using forkwise::Msg;
  const forkwise::Words words;
  if (argument.starts_with('-')) {
    std::cout << (argument == "--version" ? "forkwise-desktop " + std::string(forkwise::version())
                                          : words(Msg::desktop_usage))
              << '\n';
    return argument == "--version" || argument == "--help" || argument == "-h" ? 0 : 2;
  }
  GLFWwindow* window = open_window();
  if (window == nullptr) {
    const char* cause = "";
    glfwGetError(&cause);
    std::cerr << words(Msg::desktop_no_window, {{"cause", cause != nullptr ? cause : ""}}) << '\n';
    return 1;
  }
  glfwSetWindowSizeLimits(window, 360, 420, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwMakeContextCurrent(window);
  glfwSwapInterval(1);
  ImGui::CreateContext();
  ImGui_ImplGlfw_InitForOpenGL(window, false);
  ImGui_ImplOpenGL3_Init("#version 130");
  {
    forkwise::desktop::Window workbench(window);
    workbench.run(argument);
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
  }
  glfwTerminate();
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run(argc > 1 ? argv[1] : "");
  } catch (const std::exception& error) {
    std::cerr << "forkwise-desktop: " << error.what() << '\n';
    return 1;
  }
}

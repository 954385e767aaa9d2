#include "ui/gl/renderer.hpp"

#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include FORKWISE_GL_HEADER

namespace forkwise::ui {
namespace {

/// Every implementation can draw a square this large.
constexpr int tile = 2048;

void copy_tile(Image& image, int left, int top, std::span<const unsigned char> pixels) {
  const auto width = static_cast<std::size_t>(std::min(tile, image.width - left)) * 4;
  for (int y = 0; y < std::min(tile, image.height - top); ++y) {
    // OpenGL's rows run upward.
    const auto row = pixels.subspan(static_cast<std::size_t>(tile - 1 - y) * tile * 4, width);
    std::ranges::copy(row, image.rgba.begin() + (((std::ptrdiff_t{top} + y) * image.width) + left) * 4);
  }
}

}  // namespace

Image rasterize(Canvas& canvas, const Scene& scene) {
  constexpr float longest_side = 16'000;
  constexpr float most_pixels = 40e6;
  const float scale = std::min({2.0F, longest_side / std::max(scene.width, scene.height),
                                std::sqrt(most_pixels / (scene.width * scene.height))});
  Image image{std::max(1, static_cast<int>(scene.width * scale)),
              std::max(1, static_cast<int>(scene.height * scale))};
  image.rgba.resize(static_cast<std::size_t>(image.width) * image.height * 4);

  ImDrawList list(ImGui::GetDrawListSharedData());
  list._ResetForNewFrame();
  list.PushClipRect({0, 0}, {static_cast<float>(image.width), static_cast<float>(image.height)});
  list.PushTexture(ImGui::GetIO().Fonts->TexRef);
  const Theme theme = std::exchange(canvas.theme, Theme::light);
  canvas.paint(list, scene, {}, scale);
  canvas.theme = theme;

  ImDrawData data;
  data.Valid = true;
  data.DisplaySize = {tile, tile};
  data.FramebufferScale = {1, 1};
  data.Textures = &ImGui::GetIO().Fonts->TexList;
  data.AddDrawList(&list);

  GLuint frame_buffer = 0;
  GLuint color_buffer = 0;
  glGenFramebuffers(1, &frame_buffer);
  glGenRenderbuffers(1, &color_buffer);
  glBindRenderbuffer(GL_RENDERBUFFER, color_buffer);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, tile, tile);
  glBindFramebuffer(GL_FRAMEBUFFER, frame_buffer);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color_buffer);
  std::vector<unsigned char> pixels(std::size_t{tile} * tile * 4);
  for (int top = 0; top < image.height; top += tile) {
    for (int left = 0; left < image.width; left += tile) {
      data.DisplayPos = {static_cast<float>(left), static_cast<float>(top)};
      glClearColor(1, 1, 1, 1);
      glClear(GL_COLOR_BUFFER_BIT);
      ImGui_ImplOpenGL3_RenderDrawData(&data);
      glReadPixels(0, 0, tile, tile, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
      copy_tile(image, left, top, pixels);
    }
  }
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glDeleteFramebuffers(1, &frame_buffer);
  glDeleteRenderbuffers(1, &color_buffer);
  return image;
}

}  // namespace forkwise::ui

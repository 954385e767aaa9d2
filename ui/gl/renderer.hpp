// Drawing with OpenGL or WebGL, in the context that the host has made current.
#pragma once

#include "ui/widgets/canvas.hpp"

namespace forkwise::ui {

/// In the light theme, at twice its size; or smaller, where that would be too large an image. Call it
/// within a frame, since it may have to make glyphs.
[[nodiscard]] Image rasterize(Canvas& canvas, const Scene& scene);

}  // namespace forkwise::ui

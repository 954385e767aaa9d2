// Fitting text into a width.
#pragma once

#include <string>
#include <vector>

#include "core/scene/scene.hpp"

namespace forkwise {

/// Close to Inter's widths, and a little over, for where there is no font to ask.
[[nodiscard]] float estimate_width(std::string_view text, Font font);

/// On one line, cut short with an ellipsis if need be.
[[nodiscard]] std::string elided(std::string_view text, float width, Font font, const Measure& measure);

/// At least one line. A word that is too long is broken.
[[nodiscard]] std::vector<std::string> wrapped(std::string_view text, float width, Font font,
                                               const Measure& measure);

/// The narrowest that the text can be wrapped to without breaking a word.
[[nodiscard]] float widest_word(std::string_view text, Font font, const Measure& measure);

/// Adds wrapped text from the top of `box`, whose height is ignored, and returns the height used.
float add_wrapped(Scene& scene, std::string_view text, Box box, Font font, Ink ink, const Measure& measure,
                  Align align = Align::left);

}  // namespace forkwise

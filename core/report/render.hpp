// A report as a file. In each format, the user's text stays text.
#pragma once

#include <string>

#include "core/report/report.hpp"

namespace forkwise {

/// For a terminal. A figure is given as its table.
[[nodiscard]] std::string to_text(const Report& report);

/// The place, the cause, and the formula with a caret under the character at fault.
[[nodiscard]] std::string to_text(const Notice& notice);

/// One page that needs no other file, and prints well.
[[nodiscard]] std::string to_html(const Report& report, const Measure& measure);

[[nodiscard]] std::string to_svg(const Scene& scene, std::string_view title);

/// On a white ground with a margin, to stand alone.
[[nodiscard]] Scene framed(Scene scene);

/// Every table, under its heading, with numbers at full precision.
[[nodiscard]] std::string to_csv(const Report& report);

/// For HTML and SVG, in text or in an attribute.
[[nodiscard]] std::string escaped(std::string_view text);

/// "#1c2430", in the light theme that files use.
[[nodiscard]] std::string css_color(Ink ink);

}  // namespace forkwise

#include "core/api/reply.hpp"

#include "core/io/xlsx.hpp"
#include "core/report/layout.hpp"
#include "core/report/render.hpp"
#include "core/scene/typeset.hpp"

namespace forkwise {

std::string rendered(const Report& report, Format format, std::string_view title) {
  constexpr float svg_width = 640;
  switch (format) {
    case Format::html: return to_html(report, estimate_width);
    case Format::svg: return to_svg(framed(lay_out(report, svg_width, estimate_width).scene), title);
    case Format::csv: return to_csv(report);
    case Format::xlsx: return to_xlsx(report);
    default: return to_text(report);
  }
}

}  // namespace forkwise

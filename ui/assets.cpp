#include "ui/assets.hpp"

namespace forkwise::ui {
namespace {

// NOLINTBEGIN(modernize-avoid-c-arrays): sized by their files
constexpr unsigned char regular[] = {
#embed "regular.ttf"
};
constexpr unsigned char bold[] = {
#embed "bold.ttf"
};
constexpr unsigned char icons[] = {
#embed "icons.ttf"
};
// NOLINTEND(modernize-avoid-c-arrays)

}  // namespace

std::span<const unsigned char> font_file(Typeface typeface) {
  if (typeface == Typeface::icons) return icons;
  return typeface == Typeface::bold ? std::span<const unsigned char>(bold) : regular;
}

std::vector<Example> examples() {
  return {
#include "examples.def"
  };
}

}  // namespace forkwise::ui

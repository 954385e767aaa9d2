#include "core/scene/typeset.hpp"

#include <algorithm>

#include "core/text/unicode.hpp"

namespace forkwise {
namespace {

/// No screen shows more on one line, and measuring a huge name would be slow.
constexpr std::size_t longest_line = 400;

/// How many characters fit before `suffix`.
std::size_t fitting(std::u32string_view text, std::string_view suffix, float width, Font font,
                    const Measure& measure) {
  std::size_t fits = 0;
  for (std::size_t too_many = std::min(text.size(), longest_line) + 1; too_many - fits > 1;) {
    const std::size_t middle = (fits + too_many) / 2;
    (measure(encode(text.substr(0, middle)).append(suffix), font) <= width ? fits : too_many) = middle;
  }
  return fits;
}

bool can_break_before(std::u32string_view text, std::size_t at) {
  return text[at] == ' ' || is_wide(text[at - 1]) || (is_wide(text[at]) && is_letter(text[at]));
}

}  // namespace

float estimate_width(std::string_view text, Font font) {
  float ems = 0;
  for (const char32_t c : decode(text)) {
    if (is_wide(c) || std::u32string_view(U"MWm%…@").contains(c)) {
      ems += 1;
    } else if (std::u32string_view(U" \u00a0ijlI.,:;!|'’").contains(c)) {
      ems += 0.28F;
    } else if (std::u32string_view(U"frt()/").contains(c)) {
      ems += 0.38F;
    } else {
      ems += (c >= 'A' && c <= 'Z') || c == 'w' || c > 0x7F ? 0.71F : 0.61F;
    }
  }
  return ems * font.size * (font.bold ? 1.04F : 1);
}

std::string elided(std::string_view text, float width, Font font, const Measure& measure) {
  std::string line = on_one_line(text.substr(0, 4 * longest_line));
  if (measure(line, font) <= width + 0.5F) return line;
  const std::u32string characters = decode(line);
  return encode(characters.substr(0, fitting(characters, "…", width, font, measure))) + "…";
}

std::vector<std::string> wrapped(std::string_view text, float width, Font font, const Measure& measure) {
  std::string line = on_one_line(text);
  if (line.size() <= longest_line && measure(line, font) <= width + 0.5F) return {std::move(line)};
  const std::u32string characters = decode(line);
  std::vector<std::string> lines;
  for (std::u32string_view rest = characters; !rest.empty();) {
    std::size_t length = std::max<std::size_t>(1, fitting(rest, "", width + 0.5F, font, measure));
    for (std::size_t at = length; length < rest.size() && at > 0; --at) {
      if (!can_break_before(rest, at)) continue;
      length = at;
      break;
    }
    lines.push_back(encode(rest.substr(0, length)));
    rest.remove_prefix(std::min(rest.find_first_not_of(' ', length), rest.size()));
  }
  return lines;
}

float widest_word(std::string_view text, Font font, const Measure& measure) {
  float widest = 0;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find(' ', start), text.size());
    widest = std::max(widest, measure(text.substr(start, end - start), font));
    start = end + 1;
  }
  return widest;
}

float add_wrapped(Scene& scene, std::string_view text, Box box, Font font, Ink ink, const Measure& measure,
                  Align align) {
  const float x = box.x + (box.width * static_cast<float>(align) / 2);
  float height = 0;
  for (std::string& line : wrapped(text, box.width, font, measure)) {
    scene.add(Text{{x, box.y + height + (font.line_height() / 2)}, std::move(line), font, ink, align});
    height += font.line_height();
  }
  return height;
}

}  // namespace forkwise

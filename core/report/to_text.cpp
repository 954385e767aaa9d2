#include <algorithm>

#include "core/report/render.hpp"
#include "core/scene/typeset.hpp"
#include "core/text/unicode.hpp"

namespace forkwise {
namespace {

std::string paragraph(std::string_view text, std::string_view indent = "") {
  constexpr float terminal_width = 96;
  const Measure by_columns = [](std::string_view line, Font /*font*/) {
    return static_cast<float>(columns_of(line));
  };
  std::string result;
  for (const std::string& line : wrapped(text, terminal_width, {}, by_columns))
    result.append(indent).append(line).append("\n");
  return result;
}

struct TextOf {
  std::string operator()(const Verdict& verdict) const {
    return "\n" + paragraph("► " + verdict.title) + paragraph(verdict.text, "  ");
  }

  std::string operator()(const Heading& heading) const {
    const std::string text = on_one_line(heading.text);
    if (heading.level > 2) return "\n" + text + "\n";
    return "\n" + text + "\n" + std::string(columns_of(text), heading.level == 1 ? '=' : '-') + "\n";
  }

  std::string operator()(const Paragraph& block) const { return paragraph(block.text, "  "); }

  std::string operator()(const Steps& steps) const {
    std::string text;
    for (const std::string& line : steps.lines) text += "    " + on_one_line(line) + "\n";
    return text;
  }

  std::string operator()(const Listing& listing) const {
    if (listing.rows.empty()) return "";
    std::vector<std::vector<Entry>> rows = listing.rows;
    if (!listing.header.empty()) {
      auto& header = *rows.insert(rows.begin(), rows.front());
      for (std::size_t c = 0; c < header.size(); ++c) header[c] = {listing.header[c], header[c].number};
    }
    std::vector<std::size_t> widths(rows.front().size());
    for (const auto& row : rows) {
      for (std::size_t c = 0; c < row.size(); ++c)
        widths[c] = std::max(widths[c], std::min<std::size_t>(columns_of(row[c].text), 80));
    }
    std::string text;
    for (const auto& row : rows) {
      std::string line = row.front().ink == Ink::best ? "* " : "  ";
      for (std::size_t c = 0; c < row.size(); ++c) {
        const std::string padding(widths[c] - std::min(widths[c], columns_of(row[c].text)), ' ');
        line += (row[c].number ? padding + row[c].text : row[c].text + padding) + "   ";
      }
      line.erase(line.find_last_not_of(' ') + 1);
      text += on_one_line(line) + "\n";
    }
    return text;
  }

  std::string operator()(const Figure& figure) const { return (*this)(figure.data); }
  std::string operator()(const Notice& notice) const { return to_text(notice) + "\n"; }
};

}  // namespace

std::string to_text(const Notice& notice) {
  std::string text = on_one_line(notice.place + ": " + notice.cause);
  if (notice.problem.formula.empty()) return text;
  const Excerpt shown = excerpt_at(notice.problem.formula, notice.problem.character, 30);
  return text + "\n    " + shown.before + shown.from + "\n    " + std::string(columns_of(shown.before), ' ') +
         "^";
}

std::string to_text(const Report& report) {
  std::string text;
  for (const Block& block : report.blocks) text += std::visit(TextOf{}, block);
  std::u32string characters = decode(text);
  std::ranges::replace(characters, U'\u00a0', U' ');  // so that a search of the output finds what it shows
  text = encode(characters);
  return text.erase(0, text.find_first_not_of('\n'));
}

}  // namespace forkwise

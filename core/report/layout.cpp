#include "core/report/layout.hpp"

#include <algorithm>

#include "core/formula/formula.hpp"
#include "core/scene/typeset.hpp"
#include "core/text/unicode.hpp"

namespace forkwise {
namespace {

constexpr float cell_gap = 14;

/// The name that a text starts with, or else its first character.
std::string first_word(std::string_view text) {
  const std::u32string characters = decode(text);
  std::size_t length = std::min<std::size_t>(characters.size(), 60);
  while (length > 1 && !is_valid_name(encode(characters.substr(0, length)))) --length;
  return encode(characters.substr(0, length));
}

/// Sets each block from the top left of a scene of its own.
class Setter {
 public:
  Setter(float width, const Measure& measure) : width_(width), measure_(measure) {}

  Scene operator()(const Verdict& verdict) const {
    Scene text;
    float y = 13;
    y += add_wrapped(text, verdict.title, {14, y, width_ - 28}, fonts::headline,
                     verdict.recommends ? Ink::best : Ink::text, measure_) +
         3;
    y += add_wrapped(text, verdict.text, {14, y, width_ - 28}, fonts::body, Ink::text, measure_) + 13;
    return on_card(std::move(text), y, verdict.recommends ? Ink::best_soft : Ink::hover);
  }

  Scene operator()(const Heading& heading) const {
    const std::array sizes{Font{22, true}, fonts::headline, fonts::strong};
    constexpr float menu_room = 28;
    return Setter(width_ - menu_room, measure_)
        .plain(heading.text, sizes.at(static_cast<std::size_t>(heading.level - 1)), Ink::text);
  }

  Scene operator()(const Paragraph& paragraph) const {
    return paragraph.is_aside ? plain(paragraph.text, fonts::small, Ink::muted)
                              : plain(paragraph.text, fonts::label, Ink::text);
  }

  Scene operator()(const Steps& steps) const {
    Scene text;
    float y = 8;
    // If one line is too long, each breaks after its subject, which then stands over the arithmetic.
    const bool stacks = std::ranges::any_of(
        steps.lines, [&](const std::string& line) { return measure_(line, fonts::label) > width_ - 20; });
    for (std::string line : steps.lines) {
      if (const std::size_t colon = line.rfind(": "); stacks && colon != std::string::npos) {
        y += add_wrapped(text, line.substr(0, colon), {10, y, width_ - 20}, fonts::small, Ink::muted,
                         measure_) -
             1;
        line.erase(0, colon + 2);
      }
      if (const std::size_t equals = line.rfind("= "); equals != std::string::npos)
        line.replace(equals + 1, 1, "\u00a0");
      y += add_wrapped(text, line, {10, y, width_ - 20}, fonts::label, Ink::text, measure_) + 6;
    }
    return on_card(std::move(text), y + 2, Ink::panel);
  }

  Scene operator()(const Figure& figure) const { return figure.draw(width_, measure_); }

  Scene operator()(const Notice& notice) const {
    const bool missing = notice.problem.kind == Problem::Kind::missing;
    const Ink ink = missing ? Ink::chance : Ink::danger;
    Scene text;
    float y = 8;
    y += add_wrapped(text, notice.place, {12, y, width_ - 24}, {fonts::label.size, true}, ink, measure_);
    y += add_wrapped(text, notice.cause, {12, y, width_ - 24}, fonts::label, Ink::text, measure_);
    if (!notice.problem.formula.empty()) {
      const Excerpt shown = excerpt_at(notice.problem.formula, notice.problem.character, 14);
      const float x = 18 + measure_(shown.before, fonts::label);
      text.add(Rect{{12, y + 4, width_ - 24, 24}, Ink::surface, 4});
      text.add(Text{{18, y + 15},
                    elided(shown.before + shown.from, width_ - 36, fonts::label, measure_),
                    fonts::label});
      const float length = measure_(first_word(shown.from), fonts::label) + 2;
      text.add(Rect{{x - 1, y + 23, std::max(8.0F, std::min(length, width_ - 18 - x)), 2}, ink});
      y += 30;
    }
    return on_card(std::move(text), y + 8, missing ? Ink::chance_soft : Ink::danger_soft);
  }

  Scene operator()(const Listing& listing) const {
    const std::vector<Column> columns = measure_columns(listing);
    Scene scene{.width = width_};
    for (std::size_t first = 1; first < std::max<std::size_t>(columns.size(), 2) && !columns.empty();) {
      std::vector<Column> part{columns.front()};
      for (float used = columns.front().least; first < columns.size(); ++first) {
        used += cell_gap + columns[first].least;
        if (used > width_ && part.size() > 1) break;
        part.push_back(columns[first]);
      }
      if (scene.height > 0) scene.height += 10;
      add_columns(scene, listing, std::move(part));
      if (columns.size() == 1) break;
    }
    return scene;
  }

 private:
  struct Column {
    std::size_t index = 0;
    float least = 0;  // with its text wrapped
    float most = 0;
    Align align = Align::left;
    Box box;
  };

  static Font font_of(const Entry& entry) { return {fonts::label.size, entry.ink != Ink::text}; }

  [[nodiscard]] Scene plain(std::string_view text, Font font, Ink ink) const {
    Scene scene{.width = width_};
    scene.height = add_wrapped(scene, text, {0, 0, width_}, font, ink, measure_);
    return scene;
  }

  [[nodiscard]] Scene on_card(Scene content, float height, Ink ground) const {
    Scene scene{.width = width_, .height = height};
    scene.add(Rect{{0, 0, width_, height}, ground, 8});
    scene.add(std::move(content), {});
    return scene;
  }

  [[nodiscard]] std::vector<Column> measure_columns(const Listing& listing) const {
    std::vector<Column> columns(listing.rows.empty() ? listing.header.size() : listing.rows.front().size());
    for (std::size_t c = 0; c < columns.size(); ++c) {
      Column& column = columns[c];
      column.index = c;
      const auto include = [&](std::string_view text, Font font) {
        const float whole = measure_(text, font) + 1;
        column.most = std::max(column.most, whole);
        column.least = std::max(
            {column.least, std::min(whole, c == 0 ? 80.0F : 0.0F), widest_word(text, font, measure_) + 1});
      };
      if (!listing.header.empty()) include(listing.header[c], fonts::small);
      for (const auto& row : listing.rows) {
        include(row[c].text, font_of(row[c]));
        if (row[c].number) column.align = Align::right;
      }
      column.least = std::min(column.least, 0.45F * width_);
    }
    return columns;
  }

  void add_columns(Scene& scene, const Listing& listing, std::vector<Column> columns) const {
    const auto count = static_cast<float>(columns.size());
    float spare = width_ - (cell_gap * (count - 1));
    float wanted = 0;
    for (const Column& column : columns) {
      spare -= column.least;
      wanted += column.most - column.least;
    }
    // Short columns get all that they want first, so that only long text wraps.
    std::vector<Column*> by_want;
    for (Column& column : columns) by_want.push_back(&column);
    std::ranges::sort(by_want, {}, [](const Column* column) { return column->most - column->least; });
    const float gap = cell_gap + (std::max(0.0F, spare - wanted) / std::max(1.0F, count - 1));
    for (float left = count; Column* column : by_want) {
      const float share = std::clamp(spare / left--, 0.0F, column->most - column->least);
      spare -= share;
      column->box.width = column->least + share;
    }
    for (float x = 0; Column& column : columns) {
      column.box.x = x;
      x += column.box.width + gap;
    }
    const auto add_row = [&](const auto& add_cell) {
      float height = 0;
      for (Column& column : columns) {
        column.box.y = scene.height + 5;
        height = std::max(height, add_cell(column));
      }
      scene.height += height + 11;
      scene.add(Rect{{0, scene.height - 1, width_, 1}, Ink::border});
    };
    if (!listing.header.empty()) {
      add_row([&](const Column& c) {
        return add_wrapped(scene, listing.header[c.index], c.box, fonts::small, Ink::muted, measure_,
                           c.align);
      });
    }
    for (const auto& row : listing.rows) {
      add_row([&](const Column& c) {
        return add_wrapped(scene, row[c.index].text, c.box, font_of(row[c.index]), row[c.index].ink, measure_,
                           c.align);
      });
    }
  }

  float width_;
  const Measure& measure_;
};

float gap_between(const Block& above, const Block& below) {
  if (const auto* heading = std::get_if<Heading>(&below)) return heading->level < 3 ? 26 : 20;
  return std::holds_alternative<Heading>(above) ? 5 : 8;
}

}  // namespace

Page lay_out(const Report& report, float width, const Measure& measure) {
  Page page{.scene = {.width = width}};
  const Setter setter(width, measure);
  for (std::size_t i = 0; i < report.blocks.size(); ++i) {
    const float y = i == 0 ? 0 : page.scene.height + gap_between(report.blocks[i - 1], report.blocks[i]);
    Scene block = std::visit(setter, report.blocks[i]);
    page.blocks.push_back({0, y, block.width, block.height});
    page.scene.add(std::move(block), {0, y});
  }
  return page;
}

}  // namespace forkwise

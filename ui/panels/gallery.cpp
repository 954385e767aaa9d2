#include "ui/panels/gallery.hpp"

#include "core/io/workbook_file.hpp"
#include "ui/widgets/buttons.hpp"

namespace forkwise::ui {
namespace {

constexpr float gap = 14;

struct Card {
  std::string title;
  std::string text;
  Icon icon;
  std::function<void()> run;
};

void draw_cards(Ui& ui, Box& rest, Msg name, std::span<const Card> cards, Ink ink, Ink ground) {
  constexpr float padding = 16;
  constexpr float badge = 36;
  const Group group(ui, {.id = id_of(name), .role = Role::group, .name = ui.words(name)});
  auto across = static_cast<std::size_t>(std::clamp((rest.width + gap) / (270 + gap), 1.0F, 3.0F));
  const float width = std::floor(((rest.width + gap) / static_cast<float>(across)) - gap);
  const float text_width = width - (2 * padding) - badge - 12;
  for (std::size_t first = 0; first < cards.size(); first += across) {
    const auto line = cards.subspan(first, std::min(across, cards.size() - first));
    float height = 0;
    for (const Card& card : line) {
      height = std::max(height, ui.canvas.height_of(card.title, text_width, fonts::strong) +
                                    ui.canvas.height_of(card.text, text_width, fonts::label));
    }
    Box row = cut_top(rest, height + (2 * padding) + 2);
    cut_top(rest, gap);
    for (std::size_t i = 0; i < line.size(); ++i) {
      const Box box = cut_left(row, width);
      cut_left(row, gap);
      const Response response = ui.control(
          {.id = id_of(first + i), .name = line[i].title, .box = box, .description = line[i].text});
      ui.canvas.card(box, 10, response.hovered);
      if (response.hovered) ui.canvas.outline(box, Ink::accent, 10);
      if (response.hovered) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
      if (response.clicked) ui.later(line[i].run);
      const Box tile{box.x + padding, box.y + padding, badge, badge};
      ui.canvas.fill(tile, ground, 8);
      ui.canvas.icon(line[i].icon, tile.center(), ink, 18);
      Box text{tile.right() + 12, tile.y - 2, text_width, 0};
      text.y += ui.canvas.paragraph(text, line[i].title, fonts::strong, Ink::text) + 3;
      ui.canvas.paragraph(text, line[i].text, fonts::label, Ink::muted);
    }
  }
}

void section(Ui& ui, Box& rest, Msg title) {
  cut_top(rest, 12);
  heading(ui, cut_top(rest, 38), ui.words(title), fonts::heading);
}

}  // namespace

void draw_kinds(Ui& ui, Box& rest, const std::function<void(const Kind&)>& chosen) {
  std::vector<Card> cards;
  for (const Kind& kind : kinds())
    cards.push_back(
        {ui.words(kind.create), ui.words(kind.purpose), kind.icon, [chosen, &kind] { chosen(kind); }});
  draw_cards(ui, rest, Msg::add_model, cards, Ink::on_accent, Ink::accent);
}

void Gallery::draw_recent(Ui& ui, Box& rest) {
  constexpr std::size_t at_first = 4;
  const std::span<const KeptWorkbook> kept = ui.platform.kept();
  if (kept.empty()) return;
  section(ui, rest, Msg::recent);
  const Group list(ui, {.id = id_of(Msg::recent), .role = Role::group, .name = ui.words(Msg::recent)});
  const std::size_t shown = shows_all_recent_ ? kept.size() : std::min(kept.size(), at_first);
  for (std::size_t i = 0; i < shown; ++i) {
    const std::string title = kept[i].title.empty() ? ui.words(Msg::untitled) : kept[i].title;
    const Group item(ui, {.id = id_of(i), .role = Role::group});
    Box row = cut_top(rest, 40);
    ui.canvas.fill({row.x, row.bottom() - 1, row.width, 1}, Ink::border);
    const Box more = cut_right(row, 36);
    const Response response = ui.control(
        {.id = id_of(Msg::open), .name = title, .box = row.inset(0, 2), .description = kept[i].when});
    if (response.hovered) ui.canvas.fill(row.inset(0, 2), Ink::hover, 6);
    if (response.hovered) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (response.clicked) ui.later([&ui, id = kept[i].id] { ui.platform.reopen(id); });
    ui.canvas.icon(Icon::file_text, cut_left(row, 34).center(), Ink::muted);
    ui.canvas.label(cut_right(row, ui.canvas.width_of(kept[i].when, fonts::small) + 16).inset(8, 0),
                    kept[i].when, fonts::small, Ink::muted, Align::right);
    ui.canvas.label(row, title, fonts::body, Ink::text);
    menu_button(ui, {Msg::more, Icon::ellipsis}, more.inset(2, 0), Look::icon, [&] {
      return Commands{
          {Msg::discard_kept, Icon::trash_2, {}, [&ui, id = kept[i].id] { ui.platform.discard(id); }}};
    });
  }
  if (shown < kept.size())
    button_rows(ui, Commands{{.id = Msg::show_all, .run = [this] { shows_all_recent_ = true; }}}, rest);
  cut_top(rest, 8);
}

void Gallery::draw(Ui& ui, const Box& area, const std::function<void(const Kind&)>& create) {
  constexpr float widest = 1020;
  const bool is_narrow = area.width < 600;
  ui.canvas.fill(area, Ink::panel);
  const Group main(ui, {.id = id_of(Msg::gallery), .role = Role::main, .box = area});
  ScrollArea page(ui, id_of(Msg::gallery), area,
                  std::floor(std::max(is_narrow ? 14.0F : 32.0F, (area.width - widest) / 2)),
                  is_narrow ? 20 : 36);
  note(ui, page.rest, ui.words(Msg::gallery_title), {is_narrow ? 22.0F : 28.0F, true}, Ink::text);
  cut_top(page.rest, 6);
  note(ui, page.rest, ui.words(Msg::gallery_text), {is_narrow ? 14.0F : 16.0F}, Ink::muted);
  cut_top(page.rest, 22);
  draw_kinds(ui, page.rest, create);
  draw_recent(ui, page.rest);

  section(ui, page.rest, Msg::examples);
  std::vector<Card> cards;
  for (const Example& example : examples()) {
    const auto kind = std::ranges::find(spelling::kinds, example.kind) - spelling::kinds.begin();
    cards.push_back({example.title, example.description, kinds()[kind].icon,
                     [&ui, file = example.file] { ui.platform.open_example(file); }});
  }
  draw_cards(ui, page.rest, Msg::examples, cards, Ink::accent, Ink::accent_soft);
}

}  // namespace forkwise::ui

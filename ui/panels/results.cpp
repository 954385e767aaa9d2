#include "ui/panels/results.hpp"

#include "core/report/reports.hpp"
#include "ui/widgets/buttons.hpp"

namespace forkwise::ui {
namespace {

constexpr std::array tab_names{Msg::answer, Msg::working};
constexpr std::array tab_parts{Part::answer, Part::working};

std::function<Report()> writer(const Session& session, Part part) {
  return [&session, part] {
    return report_on(session.book(), *session.result(), part, session.ui.words, on_screen);
  };
}

}  // namespace

Commands ResultsView::commands() {
  return {{.id = Msg::show_answer, .run = [this] { tab_ = 0; }},
          {.id = Msg::show_working, .run = [this] { tab_ = 1; }}};
}

void ResultsView::draw(Session& session, Box area) {
  constexpr float margin = 16;
  Ui& ui = session.ui;
  const Group region(
      ui, {.id = id_of(Msg::results), .role = Role::region, .name = ui.words(Msg::results), .box = area});
  const Box row = cut_top(area, 42).inset(margin, 0);
  ui.canvas.fill({row.x, row.bottom() - 1, row.width, 1}, Ink::border);
  tab_ = tabs(ui, Msg::results, tab_names, tab_, row);
  const ImGuiID id = id_of(tab_names.at(tab_));
  const Response response =
      ui.control({.id = id, .role = Role::tabpanel, .name = ui.words(tab_names.at(tab_)), .box = area});
  const Group panel(ui, id);
  ScrollArea scroll(ui, id_of(session.result()->model.id), area, margin, 14);
  if (response.focused) scroll.scroll_by_keys();
  panel_.draw(session, scroll.rest, tab_, writer(session, tab_parts.at(tab_)));
}

bool ResultsView::draw_strip(Session& session, const Box& strip) {
  Ui& ui = session.ui;
  const Report& report = strip_.report(session, 0, writer(session, Part::answer));
  Verdict verdict = std::get<Verdict>(report.blocks.front());
  if (const auto* notice = report.blocks.size() > 1 ? std::get_if<Notice>(&report.blocks[1]) : nullptr)
    verdict.text = notice->place + ": " + notice->cause;
  describe_verdict(ui, verdict, strip);
  const Response response =
      ui.control({.id = id_of(Msg::show_answer), .name = ui.words(Msg::show_answer), .box = strip});
  ui.canvas.fill(strip, verdict.recommends ? Ink::best_soft : Ink::hover);
  Box rest = strip.inset(12, 6);
  ui.canvas.label(cut_top(rest, 20), verdict.title, fonts::strong,
                  verdict.recommends ? Ink::best : Ink::text);
  ui.canvas.paragraph(rest, verdict.text, fonts::small, Ink::text, 2);
  if (response.clicked) tab_ = 0;
  return response.clicked;
}

}  // namespace forkwise::ui
